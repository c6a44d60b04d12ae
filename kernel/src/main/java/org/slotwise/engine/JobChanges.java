package org.slotwise.engine;

import static org.slotwise.engine.base.Ticks.NEVER;

import org.slotwise.engine.base.IntervalLists;
import org.slotwise.engine.base.Order;
import org.slotwise.engine.base.Require;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.lifecycle.Lifecycle;
import org.slotwise.engine.lifecycle.Repair;
import org.slotwise.engine.plan.Plan;
import org.slotwise.engine.plan.Runs;

/** The host's changes to a job that is already here. One that may be refused is a trial until it is known to be safe. */
public final class JobChanges {
    private final Wiring state;
    private final JobTable jobs;
    private final Runs runs;
    private final Plan plan;
    private final Lifecycle lifecycle;
    private final Repair repair;

    JobChanges(Wiring state, Lifecycle lifecycle, Repair repair) {
        this.state = state;
        this.lifecycle = lifecycle;
        this.repair = repair;
        jobs = state.jobs;
        runs = state.runs;
        plan = state.plan;
    }

    public boolean hold(long job, boolean force) {
        int row = state.rowToChange(job);
        Require.state(!jobs.holdsUnits(row), "the job holds units: only a waiting job can be held");
        if (jobs.isGuaranteed(row) && !force) {
            return false;
        }
        lifecycle.detach(row);
        jobs.state[row] = JobTable.HELD;
        if (jobs.isGuaranteed(row)) {
            repair.noteBroken(row);
        }
        return conclude(row);
    }

    public void release(long job) {
        int row = state.rowToChange(job);
        Require.state(jobs.state[row] == JobTable.HELD, "the job is not held");
        waitAgain(row);
    }

    public void requeue(long job, long limit) {
        int row = state.rowToChange(job);
        Require.range(limit, 1, NEVER, "limit");
        Require.state(jobs.holdsUnits(row), "the job is not running");
        lifecycle.detach(row);
        jobs.set(row, JobTable.STARTED, false);
        jobs.limit[row] = limit;
        jobs.done[row] = 0;
        waitAgain(row);
    }

    public void changePriority(long job, int priority) {
        int row = state.rowToChange(job);
        state.promises.record(row, jobs.start[row]);
        jobs.priority[row] = priority;
        conclude(row);
    }

    public void changeKey(long job, long key) {
        int row = state.rowToChange(job);
        Require.state(state.rules.order == Order.HOST, "only the host's own order has keys");
        jobs.key[row] = key;
        conclude(row);
    }

    public boolean changeLimit(long job, long limit, boolean force) {
        int row = state.rowToChange(job);
        Require.range(limit, 1, NEVER, "limit");
        long oldLimit = jobs.limit[row];
        if (limit == oldLimit) {
            return true;
        }
        boolean running = jobs.state[row] == JobTable.RUNNING;
        long oldFullEnd = running ? runs.fullEnd[row] : 0;
        jobs.limit[row] = limit;
        boolean collides = running && resizeRun(row, limit > oldLimit);
        if (jobs.state[row] == JobTable.PLANNED || (jobs.state[row] == JobTable.LEAVING && !jobs.isBestEffort(row))) {
            resizeSlots(row, limit > oldLimit);
        }
        if (force || !(collides || repair.breaksAny())) {
            return conclude(row);
        }
        repair.abandon();
        jobs.limit[row] = oldLimit;
        if (running) {
            runs.fullEnd[row] = oldFullEnd;
        }
        return false;
    }

    public boolean changeDeadline(long job, long deadline, boolean force) {
        int row = state.rowToChange(job);
        Require.range(deadline, 0, NEVER, "deadline");
        Require.state(!jobs.is(row, JobTable.RESERVATION), "a reservation has no deadline");
        long old = jobs.deadline[row];
        boolean wasBroken = jobs.is(row, JobTable.BROKEN);
        boolean held = jobs.state[row] == JobTable.HELD;
        if (held && wasBroken && !force) {
            return false;
        }
        jobs.deadline[row] = deadline;
        jobs.set(row, JobTable.BROKEN, held && wasBroken);
        if (jobs.isGuaranteed(row) && (!plan.isComplete(row) || plan.finish(row) > deadline)) {
            plan.drop(row);
            repair.rebook(row, NEVER);
        }
        if (force || !repair.breaksAny()) {
            return conclude(row);
        }
        repair.abandon();
        jobs.deadline[row] = old;
        jobs.set(row, JobTable.BROKEN, wasBroken);
        return false;
    }

    /** Slots in pieces that have become more than enough stay: the piece that can finish the job drops the rest. */
    private void resizeSlots(int row, boolean longer) {
        if (!longer && jobs.hasSlot(row) && jobs.laterSlots[row] == IntervalLists.END) {
            long start = jobs.start[row];
            plan.drop(row);
            plan.pushWhole(row, start);
        } else if (longer || !jobs.hasSlot(row)) {
            long promise = state.promises.of(row, jobs.start[row]);
            plan.drop(row);
            repair.rebook(row, promise);
        }
    }

    /** Returns whether the run now reaches into capacity that is down or that other runs hold. */
    private boolean resizeRun(int row, boolean longer) {
        long until = runs.until[row];
        long fullEnd = Math.max(state.timeline.now, Ticks.plus(runs.workEnd(row), state.machine.margin));
        boolean endsFirst = !jobs.is(row, JobTable.CANCELLABLE) && runs.stopAt[row] >= runs.workEnd(row);
        if (fullEnd <= until || (!longer && (endsFirst || runs.stopAt[row] == NEVER))) {
            runs.fullEnd[row] = Math.min(fullEnd, until);
            plan.drop(row);
            plan.hold(row, runs.fullEnd[row], NEVER);
            return false;
        }
        runs.fullEnd[row] = fullEnd;
        if (runs.stopAt[row] != NEVER) {
            if (longer && !jobs.isBestEffort(row)) {
                plan.drop(row);
                repair.rebook(row, NEVER);
            }
            return false;
        }
        return extendRun(row, until, fullEnd);
    }

    private boolean extendRun(int row, long until, long fullEnd) {
        plan.hold(row, fullEnd, NEVER);
        if (state.timeline.collides(row, until, fullEnd)) {
            repair.afterChange();
        }
        if (jobs.is(row, JobTable.DEADLINE) && jobs.isGuaranteed(row) && plan.finish(row) > jobs.deadline[row]) {
            repair.noteBroken(row);
        }
        return state.timeline.collides(row, until, runs.until[row]);
    }

    private void waitAgain(int row) {
        if (jobs.isBestEffort(row)) {
            lifecycle.beginWaiting(row);
        } else {
            jobs.state[row] = JobTable.PLANNED;
            repair.rebook(row, NEVER);
        }
        conclude(row);
    }

    private boolean conclude(int row) {
        repair.commit();
        plan.reindex(row);
        state.queue.refile(row);
        state.announce();
        return true;
    }
}
