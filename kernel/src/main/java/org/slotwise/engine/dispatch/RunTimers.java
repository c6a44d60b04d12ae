package org.slotwise.engine.dispatch;

import static org.slotwise.engine.base.Ticks.NEVER;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.jobs.Stage;
import org.slotwise.engine.lifecycle.Endings;
import org.slotwise.engine.lifecycle.Lifecycle;
import org.slotwise.engine.lifecycle.Outbox;
import org.slotwise.engine.lifecycle.Repair;
import org.slotwise.engine.plan.Part;
import org.slotwise.engine.room.Evictions;
import org.slotwise.engine.room.Preemptor;
import org.slotwise.job.Eviction;

/** Does at a dispatch what the passing of time has made due for the running jobs, on time or late. */
public final class RunTimers extends Part {
    private final Lifecycle lifecycle;
    private final BringForward bringForward;
    private final Repair repair;
    private final Outbox outbox;
    private final Endings endings;
    private final Evictions evictions;

    /** The runs that have just overrun. */
    private final IntArrayList overrunning = new IntArrayList(0);
    /** Whether a run has been stretched over time that was not its own. */
    private boolean stretched;

    public RunTimers(
            Part shared,
            Lifecycle lifecycle,
            BringForward bringForward,
            Repair repair,
            Outbox outbox,
            Endings endings,
            Evictions evictions) {
        super(shared);
        this.evictions = evictions;
        this.lifecycle = lifecycle;
        this.bringForward = bringForward;
        this.repair = repair;
        this.outbox = outbox;
        this.endings = endings;
    }

    /** Makes the plan agree with what happened while the host slept: missed orders, overruns and missed starts. */
    public void handleOverdue() {
        while (runs.stopping.firstTime() < bookings.now()) {
            stop(runs.stopping.first());
        }
        while (runs.ending.firstTime() <= bookings.now()) {
            overrunning.add(runs.ending.first());
            overrun(runs.ending.first());
        }
        while (!overrunning.isEmpty()) {
            evictions.suspendIfInTheWay(overrunning.popInt());
        }
        repairIfNeeded();
    }

    /** Gives the orders to stop that are due, and takes back the units of jobs that have left. False if none was. */
    public boolean stopWhatIsDue() {
        if (runs.stopping.firstTime() > bookings.now()) {
            return false;
        }
        while (runs.stopping.firstTime() <= bookings.now()) {
            stop(runs.stopping.first());
        }
        handleOverdue();
        return true;
    }

    /** Gives the orders to stop to the runs that a pass has just evicted. */
    public void stopVictims(Preemptor preemptor) {
        IntArrayList victims = preemptor.attempt.evicted;
        for (int i = 0; i < victims.size(); i++) {
            orderToStop(victims.getInt(i), preemptor.causeOf(victims.getInt(i)));
        }
    }

    private void stop(int row) {
        if (jobs.stage(row) == Stage.LEAVING) {
            lifecycle.leave(row);
        } else if (isPastMargin(row) || !runOn(row)) {
            orderToStop(row, Eviction.GUARANTEE);
        }
    }

    private boolean isPastMargin(int row) {
        return runs.stopAt(row) < bookings.now() - timing.margin();
    }

    /** The last chance to find that a run's units are not needed after all. */
    private boolean runOn(int row) {
        return jobs.isBestEffort(row)
                ? repair.pardon(row) || evictions.spareByMovingOthers(row)
                : bringForward.keepRunning(row);
    }

    private void orderToStop(int row, Eviction cause) {
        if (jobs.is(row, JobTable.CANCELLABLE) && !timing.confirmsStops()) {
            outbox.orderToStop(row, cause);
            endings.cancel(row);
        } else if (runs.workEnd(row) <= bookings.now() && !jobs.isBestEffort(row) && isPastMargin(row)) {
            // The host has slept through the order, and the job has had its whole limit meanwhile.
            plan.drop(row);
            plan.hold(row, runs.until(row), NEVER);
            plan.setFullEnd(row, runs.until(row));
            plan.commit();
        } else {
            long until = runs.until(row);
            outbox.orderToStop(row, cause);
            lifecycle.beginLeaving(row);
            stretched |= runs.until(row) > until;
        }
    }

    private void overrun(int row) {
        long until = runs.extendedEnd(row);
        runs.setGrace(row, Ticks.times(runs.grace(row), 2));
        plan.setFullEnd(row, until);
        plan.hold(row, until, NEVER);
        if (jobs.is(row, JobTable.DEADLINE) && jobs.isGuaranteed(row) && until > jobs.deadline(row)) {
            repair.noteBroken(row);
        }
        repair.commitAsItIs();
        stretched |= runs.collides(row, bookings.now(), until)
                || Math.min(plan.start(row), plan.windows.beforeDependents(row)) < until;
    }

    private void repairIfNeeded() {
        if (stretched || plan.nextStart() < bookings.now() - timing.margin()) {
            stretched = false;
            repair.afterDelay();
            repair.commit();
        }
    }
}
