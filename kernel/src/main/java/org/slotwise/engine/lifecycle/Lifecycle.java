package org.slotwise.engine.lifecycle;

import static org.slotwise.engine.base.Ticks.NEVER;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.slotwise.engine.Wiring;
import org.slotwise.engine.admit.SlackInsertion;
import org.slotwise.engine.base.Discipline;
import org.slotwise.engine.base.Machine;
import org.slotwise.engine.base.Order;
import org.slotwise.engine.base.Rules;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.plan.Plan;
import org.slotwise.engine.plan.Runs;
import org.slotwise.engine.queue.Queue;

/** Moves a job from one state to the next, and keeps every structure in step with that. */
public final class Lifecycle {
    private final Wiring state;
    private final Machine machine;
    private final Rules rules;
    private final JobTable jobs;
    private final Bookings timeline;
    private final Runs runs;
    private final Plan plan;
    private final Queue queue;
    private final SlackInsertion slack;
    private final IntArrayList scratch = new IntArrayList(0);

    public Lifecycle(Wiring state) {
        this.state = state;
        machine = state.machine;
        rules = state.rules;
        jobs = state.jobs;
        timeline = state.timeline;
        runs = state.runs;
        plan = state.plan;
        queue = state.queue;
        slack = new SlackInsertion(state);
    }

    /** Lets a loose best-effort job wait as the policy says: in the plan, or in the queue from its earliest time. */
    public void beginWaiting(int row) {
        if (rules.discipline.plans()) {
            jobs.state[row] = JobTable.PLANNED;
            jobs.promise[row] = NEVER;
            joinPlan(row);
        } else if (jobs.earliest[row] > timeline.now) {
            jobs.state[row] = JobTable.DEFERRED;
            state.arrivals.put(row, jobs.earliest[row]);
        } else {
            queue.add(row);
        }
    }

    private void joinPlan(int row) {
        bookBestEffort(row);
        state.promises.record(row, jobs.start[row]);
        plan.commit();
        if (!jobs.hasSlot(row)) {
            plan.reindex(row);
        }
    }

    /** Books a newcomer to the plan, as a trial. */
    public void bookBestEffort(int row) {
        long start = timeline.earliestFit(row, Math.max(timeline.now, jobs.earliest[row]), jobs.length(row));
        if (rules.discipline != Discipline.PLAN_WITH_SLACK || !slack.insertAhead(row, start)) {
            plan.pushWhole(row, start);
        }
    }

    /** Queues the jobs whose earliest time has come, and those that the capacity now up can hold. */
    public void admitArrivals() {
        while (state.arrivals.firstTime() <= timeline.now) {
            int row = state.arrivals.first();
            state.arrivals.remove(row);
            if (jobs.state[row] == JobTable.DEFERRED) {
                queue.add(row);
            }
        }
        if (state.outages.changed) {
            state.outages.changed = false;
            unpark();
        }
    }

    /** Whether a blocked job waits for capacity that is down, and must not hold up others meanwhile. */
    public boolean mustStandAside(int row) {
        return state.outages.exceedsUp(row, timeline.now);
    }

    public void park(int row) {
        queue.remove(row);
        jobs.state[row] = JobTable.PARKED;
        state.parked.put(row, 0);
    }

    /** Commits the trial in which a queued job got a slot by evicting others. */
    public void planQueued(int row) {
        queue.remove(row);
        noteIfOverdue(row);
        jobs.state[row] = JobTable.PLANNED;
        plan.commit();
    }

    public void startQueued(int row) {
        queue.remove(row);
        startLoose(row);
    }

    /** Starts a job that has no slot and fits now. */
    public void startLoose(int row) {
        long end = Ticks.plus(timeline.now, jobs.length(row));
        noteIfOverdue(row);
        timeline.bookFromNow(row, end);
        beginRun(row, end);
        runs.ending.put(row, end);
    }

    /**
     * Turns a job's first slot into a run. The slot began at most the margin ago, so it needs no extension. A piece may be
     * longer than the work that is left, and is then cut to that.
     */
    public void startPlanned(int row) {
        long slotStart = jobs.start[row];
        long slotEnd = jobs.end[row];
        long fullEnd = Ticks.plus(slotStart, jobs.length(row));
        plan.unlink(row);
        beginRun(row, slotEnd);
        if (slotEnd < fullEnd) {
            runs.fullEnd[row] = fullEnd;
            runs.stopAt[row] = slotEnd - machine.leaveTime() + (timeline.now - slotStart);
        } else {
            plan.drop(row);
            if (slotEnd > fullEnd) {
                runs.fullEnd[row] = fullEnd;
                plan.hold(row, fullEnd, NEVER);
            }
            plan.commit();
        }
        plan.reindex(row);
    }

    /** Orders a run to suspend. It keeps its units for the suspend time, even if the order comes late. */
    public void suspend(int row) {
        long gone = Ticks.plus(timeline.now, machine.suspendTime);
        jobs.done[row] += timeline.now - runs.workStart[row];
        jobs.state[row] = JobTable.LEAVING;
        runs.stopAt[row] = NEVER;
        if (gone > runs.until[row]) {
            runs.moveEnd(row, Ticks.plus(gone, machine.margin));
        }
        plan.reindex(row);
        state.outbox.order(Outbox.SUSPEND, row);
    }

    /** Lets a job that has left its units wait for its next piece. */
    public void leave(int row) {
        detachRun(row);
        if (jobs.isBestEffort(row)) {
            if (rules.order == Order.LOTTERY) {
                queue.draws.rewardSuspension(row);
            }
            beginWaiting(row);
        } else {
            jobs.state[row] = JobTable.PLANNED;
            plan.freed |= jobs.is(row, JobTable.BROKEN);
            plan.reindex(row);
        }
    }

    /** Takes a job out of everything, and gives back what it had booked. */
    public void detach(int row) {
        switch (jobs.state[row]) {
            case JobTable.QUEUED -> queue.remove(row);
            case JobTable.PARKED -> state.parked.remove(row);
            case JobTable.RUNNING, JobTable.LEAVING -> detachRun(row);
            default -> state.arrivals.remove(row);
        }
        boolean indexed = jobs.state[row] == JobTable.PLANNED || jobs.is(row, JobTable.DEADLINE);
        jobs.state[row] = JobTable.LOOSE;
        if (jobs.hasSlot(row)) {
            plan.drop(row);
            plan.commit();
        } else if (indexed) {
            plan.reindex(row);
        }
    }

    public void end(int row) {
        if (jobs.state[row] == JobTable.RUNNING && jobs.isBestEffort(row) && !jobs.hasSlot(row)) {
            closeRun(row);
        } else {
            detach(row);
        }
        jobs.close(row);
    }

    private void noteIfOverdue(int row) {
        if (rules.maxWait != NEVER) {
            jobs.set(row, JobTable.OVERDUE, timeline.now - jobs.waitingSince[row] >= rules.maxWait);
        }
    }

    private void beginRun(int row, long end) {
        state.outbox.order(jobs.is(row, JobTable.STARTED) ? Outbox.RESUME : Outbox.START, row);
        runs.open(row, timeline.now, jobs.resumeTime(row), end);
        jobs.state[row] = JobTable.RUNNING;
        jobs.set(row, JobTable.STARTED, true);
        if (machine.unitIds) {
            state.unitIds.assign(row);
        }
    }

    private void detachRun(int row) {
        closeRun(row);
        jobs.waitingSince[row] +=
                timeline.now - Math.max(runs.startedAt[row], Math.min(timeline.now, jobs.waitingSince[row]));
        jobs.state[row] = JobTable.LOOSE;
        jobs.set(row, JobTable.OVERDUE, false);
    }

    private void closeRun(int row) {
        plan.freed |= runs.close(row);
        if (machine.unitIds) {
            state.unitIds.takeBack(row);
        }
    }

    private void unpark() {
        scratch.clear();
        state.parked.addAllTo(scratch);
        for (int i = 0; i < scratch.size(); i++) {
            int row = scratch.getInt(i);
            if (!mustStandAside(row)) {
                state.parked.remove(row);
                queue.add(row);
            }
        }
    }
}
