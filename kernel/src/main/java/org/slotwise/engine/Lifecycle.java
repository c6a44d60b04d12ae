package org.slotwise.engine;

import static org.slotwise.engine.Ticks.NEVER;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/** Moves a job from one state to the next, and keeps every structure in step with that. */
final class Lifecycle {
    private final State state;
    private final Machine machine;
    private final Rules rules;
    private final Jobs jobs;
    private final Timeline timeline;
    private final Runs runs;
    private final Plan plan;
    private final Queue queue;
    private final SlackInsertion slack;
    private final IntArrayList scratch = new IntArrayList(0);

    Lifecycle(State state) {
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
    void beginWaiting(int row) {
        if (rules.discipline.plans()) {
            jobs.state[row] = Jobs.PLANNED;
            jobs.promise[row] = NEVER;
            joinPlan(row);
        } else if (jobs.earliest[row] > timeline.now) {
            jobs.state[row] = Jobs.DEFERRED;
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
    void bookBestEffort(int row) {
        long start = timeline.earliestFit(row, Math.max(timeline.now, jobs.earliest[row]), jobs.length(row));
        if (rules.discipline != Discipline.PLAN_WITH_SLACK || !slack.insertAhead(row, start)) {
            plan.pushWhole(row, start);
        }
    }

    /** Queues the jobs whose earliest time has come, and those that the capacity now up can hold. */
    void admitArrivals() {
        while (state.arrivals.firstTime() <= timeline.now) {
            int row = state.arrivals.first();
            state.arrivals.remove(row);
            if (jobs.state[row] == Jobs.DEFERRED) {
                queue.add(row);
            }
        }
        if (state.outages.changed) {
            state.outages.changed = false;
            unpark();
        }
    }

    /** Whether a blocked job waits for capacity that is down, and must not hold up others meanwhile. */
    boolean mustStandAside(int row) {
        return state.outages.exceedsUp(row, timeline.now);
    }

    void park(int row) {
        queue.remove(row);
        jobs.state[row] = Jobs.PARKED;
        state.parked.put(row, 0);
    }

    /** Commits the trial in which a queued job got a slot by evicting others. */
    void planQueued(int row) {
        queue.remove(row);
        noteIfOverdue(row);
        jobs.state[row] = Jobs.PLANNED;
        plan.commit();
    }

    void startQueued(int row) {
        queue.remove(row);
        startLoose(row);
    }

    /** Starts a job that has no slot and fits now. */
    void startLoose(int row) {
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
    void startPlanned(int row) {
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
    void suspend(int row) {
        long gone = Ticks.plus(timeline.now, machine.suspendTime);
        jobs.done[row] += timeline.now - runs.workStart[row];
        jobs.state[row] = Jobs.LEAVING;
        runs.stopAt[row] = NEVER;
        if (gone > runs.until[row]) {
            runs.moveEnd(row, Ticks.plus(gone, machine.margin));
        }
        plan.reindex(row);
        state.outbox.order(Outbox.SUSPEND, row);
    }

    /** Lets a job that has left its units wait for its next piece. */
    void leave(int row) {
        detachRun(row);
        if (jobs.isBestEffort(row)) {
            if (rules.order == Order.LOTTERY) {
                queue.draws.rewardSuspension(row);
            }
            beginWaiting(row);
        } else {
            jobs.state[row] = Jobs.PLANNED;
            plan.freed |= jobs.is(row, Jobs.BROKEN);
            plan.reindex(row);
        }
    }

    /** Takes a job out of everything, and gives back what it had booked. */
    void detach(int row) {
        switch (jobs.state[row]) {
            case Jobs.QUEUED -> queue.remove(row);
            case Jobs.PARKED -> state.parked.remove(row);
            case Jobs.RUNNING, Jobs.LEAVING -> detachRun(row);
            default -> state.arrivals.remove(row);
        }
        boolean indexed = jobs.state[row] == Jobs.PLANNED || jobs.is(row, Jobs.DEADLINE);
        jobs.state[row] = Jobs.LOOSE;
        if (jobs.hasSlot(row)) {
            plan.drop(row);
            plan.commit();
        } else if (indexed) {
            plan.reindex(row);
        }
    }

    void end(int row) {
        if (jobs.state[row] == Jobs.RUNNING && jobs.isBestEffort(row) && !jobs.hasSlot(row)) {
            closeRun(row);
        } else {
            detach(row);
        }
        jobs.close(row);
    }

    private void noteIfOverdue(int row) {
        if (rules.maxWait != NEVER) {
            jobs.set(row, Jobs.OVERDUE, timeline.now - jobs.waitingSince[row] >= rules.maxWait);
        }
    }

    private void beginRun(int row, long end) {
        state.outbox.order(jobs.is(row, Jobs.STARTED) ? Outbox.RESUME : Outbox.START, row);
        runs.open(row, timeline.now, jobs.resumeTime(row), end);
        jobs.state[row] = Jobs.RUNNING;
        jobs.set(row, Jobs.STARTED, true);
        if (machine.unitIds) {
            state.unitIds.assign(row);
        }
    }

    private void detachRun(int row) {
        closeRun(row);
        jobs.waitingSince[row] +=
                timeline.now - Math.max(runs.startedAt[row], Math.min(timeline.now, jobs.waitingSince[row]));
        jobs.state[row] = Jobs.LOOSE;
        jobs.set(row, Jobs.OVERDUE, false);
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
