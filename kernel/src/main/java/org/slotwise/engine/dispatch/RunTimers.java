package org.slotwise.engine.dispatch;

import static org.slotwise.engine.base.Ticks.NEVER;

import org.slotwise.engine.Wiring;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.lifecycle.Lifecycle;
import org.slotwise.engine.lifecycle.Outbox;
import org.slotwise.engine.lifecycle.Repair;
import org.slotwise.engine.plan.Plan;
import org.slotwise.engine.plan.Runs;

/** Does at a dispatch what the passing of time has made due for the running jobs, on time or late. */
public final class RunTimers {
    private final Wiring state;
    private final JobTable jobs;
    private final Bookings timeline;
    private final Runs runs;
    private final Plan plan;
    private final Lifecycle lifecycle;
    private final BringForward idleUnits;
    private final Repair repair;
    /** Whether a run has been stretched over time that was not its own. */
    private boolean stretched;

    public RunTimers(Wiring state, Lifecycle lifecycle, BringForward idleUnits, Repair repair) {
        this.state = state;
        this.lifecycle = lifecycle;
        this.idleUnits = idleUnits;
        this.repair = repair;
        jobs = state.jobs;
        timeline = state.timeline;
        runs = state.runs;
        plan = state.plan;
    }

    /** Makes the plan agree with what happened while the host slept: missed orders, overruns and missed starts. */
    public void catchUp() {
        while (runs.stopping.firstTime() < timeline.now) {
            stop(runs.stopping.first());
        }
        while (runs.ending.firstTime() <= timeline.now) {
            overrun(runs.ending.first());
        }
        repairIfNeeded();
    }

    /** Gives the orders to stop that are due, and takes back the units of jobs that have left. False if none was. */
    public boolean stopWhatIsDue() {
        if (runs.stopping.firstTime() > timeline.now) {
            return false;
        }
        while (runs.stopping.firstTime() <= timeline.now) {
            stop(runs.stopping.first());
        }
        catchUp();
        return true;
    }

    private void stop(int row) {
        if (jobs.state[row] == JobTable.LEAVING) {
            lifecycle.leave(row);
        } else if (runs.stopAt[row] < timeline.now - state.machine.margin || !runOn(row)) {
            orderToStop(row);
        }
    }

    /** The last chance to find that a run's units are not needed after all. */
    private boolean runOn(int row) {
        return jobs.isBestEffort(row) ? repair.pardon(row) : idleUnits.keepRunning(row);
    }

    private void orderToStop(int row) {
        if (jobs.is(row, JobTable.CANCELLABLE)) {
            state.outbox.order(Outbox.CANCEL, row);
            lifecycle.end(row);
        } else if (runs.workEnd(row) <= timeline.now) {
            plan.drop(row);
            plan.hold(row, runs.until[row], NEVER);
            runs.fullEnd[row] = runs.until[row];
            plan.commit();
        } else {
            long until = runs.until[row];
            lifecycle.suspend(row);
            stretched |= runs.until[row] > until;
        }
    }

    private void overrun(int row) {
        long until = Ticks.plus(timeline.now, runs.grace[row]);
        runs.grace[row] = Ticks.times(runs.grace[row], 2);
        runs.fullEnd[row] = until;
        plan.hold(row, until, NEVER);
        if (jobs.is(row, JobTable.DEADLINE) && jobs.isGuaranteed(row) && until > jobs.deadline[row]) {
            repair.noteBroken(row);
        }
        repair.commit();
        stretched |= timeline.collides(row, timeline.now, until);
    }

    private void repairIfNeeded() {
        if (stretched || plan.nextStart() < timeline.now - state.machine.margin) {
            stretched = false;
            repair.afterDelay();
            repair.commit();
        }
    }
}
