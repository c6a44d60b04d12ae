package org.slotwise.engine.plan;

import static org.slotwise.engine.base.Ticks.NEVER;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import org.slotwise.engine.base.IntervalLists;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.jobs.RowHeap;

/**
 * Every job's future slots, and the one way to try a change and take it back.
 *
 * <p>A job's slots are a stack with the soonest on top: the top is in the job table, the rest in a chain. Three steps
 * change bookings: push a slot, pop one, and move the end of a run. Each goes to the profiles at once and into a
 * journal, so {@link #undo} returns to any {@link #mark} by taking the steps back in reverse. The indexes are left
 * alone until {@link #commit}, so a trial that fails costs only its profile changes. Between calls from the host the
 * journal is empty.
 */
public final class Plan {
    private static final int PUSH = 0;
    private static final int POP = 1;
    private static final int HOLD = 2;
    /** A journal entry is its step and row, and the two times needed to take it back. */
    private static final int ENTRY = 3;

    /** The planned jobs that compression may move. */
    public final MovableSlots agenda;
    /** All other jobs with a slot, by the start of their first. */
    public final RowHeap fixed;

    public final IntervalLists chains = new IntervalLists();

    /** Whether planned time has been given back since the last compression. */
    public boolean freed;

    private final LongArrayList journal = new LongArrayList(0);
    private final JobTable jobs;
    private final Bookings timeline;
    private final Runs runs;
    private final LeaseIndex leases;
    private final Promises promises;

    public Plan(JobTable jobs, Bookings timeline, Runs runs, LeaseIndex leases, Promises promises) {
        this.jobs = jobs;
        this.timeline = timeline;
        this.runs = runs;
        this.leases = leases;
        this.promises = promises;
        agenda = new MovableSlots(jobs);
        fixed = new RowHeap(jobs);
    }

    public long nextStart() {
        return Math.min(agenda.firstStart(), fixed.firstTime());
    }

    /** The job with the next start; at the same tick, the one of lower rank. There must be one. */
    public int nextToStart() {
        if (agenda.size() == 0 || fixed.size() == 0) {
            return fixed.size() == 0 ? agenda.first() : fixed.first();
        }
        int a = agenda.first();
        int b = fixed.first();
        return jobs.compare(jobs.start[a], a, jobs.start[b], b) < 0 ? a : b;
    }

    /** The end of all that is booked for a job, or NEVER if nothing is. */
    public long finish(int row) {
        if (!jobs.hasSlot(row)) {
            return jobs.holdsUnits(row) ? runs.until[row] : NEVER;
        }
        long end = jobs.end[row];
        for (int link = jobs.laterSlots[row]; link != IntervalLists.END; link = chains.next[link]) {
            end = chains.to[link];
        }
        return end;
    }

    /** The end of a job's last slot that starts by a tick, or 0. */
    public long slotEndAt(int row, long tick) {
        if (jobs.start[row] > tick) {
            return 0;
        }
        long end = jobs.end[row];
        for (int link = jobs.laterSlots[row];
                link != IntervalLists.END && chains.from[link] <= tick;
                link = chains.next[link]) {
            end = chains.to[link];
        }
        return end;
    }

    /** Whether all of a job's remaining limit is booked. */
    public boolean isComplete(int row) {
        return jobs.hasSlot(row) || (jobs.state[row] == JobTable.RUNNING && runs.stopAt[row] == NEVER);
    }

    /** Whether one of a job's slots shares a tick with more than a pool has. */
    public boolean collides(int row) {
        boolean collides = jobs.hasSlot(row) && timeline.collides(row, jobs.start[row], jobs.end[row]);
        for (int link = jobs.laterSlots[row]; link != IntervalLists.END && !collides; link = chains.next[link]) {
            collides = timeline.collides(row, chains.from[link], chains.to[link]);
        }
        return collides;
    }

    /** Books a slot ahead of the job's others. */
    public void push(int row, long start, long end) {
        timeline.book(row, start, end);
        link(row, start, end);
        record(PUSH, row, start, end);
    }

    /** Books a waiting job whole at a start, unless that is NEVER. */
    public void pushWhole(int row, long start) {
        if (start != NEVER) {
            push(row, start, Ticks.plus(start, jobs.length(row)));
        }
    }

    /** Gives back all of a job's slots. */
    public void drop(int row) {
        while (jobs.hasSlot(row)) {
            record(POP, row, jobs.start[row], jobs.end[row]);
            timeline.release(row, jobs.start[row], jobs.end[row]);
            unlink(row);
        }
    }

    /** Moves the end of a run and its order to stop, which is NEVER for a run that goes on to its end. */
    public void hold(int row, long until, long stopAt) {
        record(HOLD, row, runs.until[row], runs.stopAt[row]);
        runs.moveEnd(row, until);
        runs.stopAt[row] = stopAt;
    }

    /** Stops a run as soon as it can be stopped. */
    public void cut(int row) {
        hold(row, runs.soonestGone(row), runs.soonestStop(row));
    }

    /** Lets a run that is to stop go on to its full end if it can, and returns whether it does. */
    public boolean spare(int row) {
        if (runs.stopAt[row] != NEVER && freeAfter(row) >= runs.fullEnd[row]) {
            hold(row, runs.fullEnd[row], NEVER);
        }
        return runs.stopAt[row] == NEVER;
    }

    /** Lets a run that is to stop go on until its units are needed. */
    public void prolong(int row) {
        if (runs.stopAt[row] != NEVER) {
            runOnUntil(row, freeAfter(row));
        }
    }

    /** Lets a run that is to stop keep its units up to a tick, or to its full end if that is sooner. */
    public void runOnUntil(int row, long until) {
        if (until >= runs.fullEnd[row]) {
            hold(row, runs.fullEnd[row], NEVER);
        } else if (until > Math.max(runs.until[row], timeline.now)) {
            hold(row, until, Math.max(runs.stopAt[row], until - runs.leaveTime(row)));
        }
    }

    public int mark() {
        return journal.size();
    }

    public void undo(int mark) {
        for (int entry = journal.size() - ENTRY; entry >= mark; entry -= ENTRY) {
            int row = row(entry);
            long first = journal.getLong(entry + 1);
            long second = journal.getLong(entry + 2);
            switch (step(entry)) {
                case PUSH -> {
                    timeline.release(row, first, second);
                    unlink(row);
                }
                case POP -> {
                    timeline.book(row, first, second);
                    link(row, first, second);
                }
                default -> {
                    runs.moveEnd(row, first);
                    runs.stopAt[row] = second;
                }
            }
        }
        journal.size(mark);
    }

    /** Makes the trial the plan. */
    public void commit() {
        int previous = JobTable.NONE;
        for (int entry = 0; entry < journal.size(); entry += ENTRY) {
            int row = row(entry);
            if (step(entry) == POP) {
                freed = true;
                promises.record(row, journal.getLong(entry + 1));
            } else if (step(entry) == HOLD) {
                freed |= journal.getLong(entry + 1) > runs.until[row];
            }
            if (row != previous) {
                reindex(row);
            }
            previous = row;
        }
        journal.clear();
    }

    /** Brings the indexes up to date with a job's state, slots and run. */
    public void reindex(int row) {
        boolean planned = jobs.state[row] == JobTable.PLANNED;
        if (planned && !jobs.isGuaranteed(row)) {
            fixed.remove(row);
            agenda.put(row, jobs.start[row]);
        } else {
            agenda.remove(row);
            if (jobs.hasSlot(row)) {
                fixed.put(row, jobs.start[row]);
            } else {
                fixed.remove(row);
            }
        }
        if (jobs.holdsUnits(row)) {
            runs.schedule(row);
        }
        if (jobs.is(row, JobTable.DEADLINE)) {
            leases.remove(row);
            if (planned || jobs.holdsUnits(row)) {
                leases.add(row, planned ? jobs.start[row] : runs.startedAt[row], finish(row));
            }
        }
    }

    /** Takes a job's first slot off its stack and leaves it booked, as when it becomes a run. */
    public void unlink(int row) {
        int link = jobs.laterSlots[row];
        if (link == IntervalLists.END) {
            jobs.start[row] = NEVER;
        } else {
            jobs.start[row] = chains.from[link];
            jobs.end[row] = chains.to[link];
            jobs.laterSlots[row] = chains.pop(link);
        }
    }

    private void link(int row, long start, long end) {
        if (jobs.hasSlot(row)) {
            jobs.laterSlots[row] = chains.push(jobs.start[row], jobs.end[row], jobs.laterSlots[row]);
        }
        jobs.start[row] = start;
        jobs.end[row] = end;
    }

    private long freeAfter(int row) {
        return timeline.firstShortage(row, Math.max(runs.until[row], timeline.now));
    }

    private void record(int step, int row, long first, long second) {
        journal.add((long) step << 32 | row);
        journal.add(first);
        journal.add(second);
    }

    private int step(int entry) {
        return (int) (journal.getLong(entry) >> 32);
    }

    private int row(int entry) {
        return (int) journal.getLong(entry);
    }
}
