package org.slotwise.engine.snapshot;

import static org.slotwise.engine.base.Ticks.NEVER;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import org.slotwise.engine.Wiring;
import org.slotwise.engine.base.Machine;
import org.slotwise.engine.base.Order;
import org.slotwise.engine.base.Require;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.plan.Runs;
import org.slotwise.engine.queue.LotteryOrder;

/** Reads the rows of a snapshot, checks that each describes a job that could exist, and books and indexes it. */
final class V1JobReader {
    private final LongArrayList intervals = new LongArrayList();
    private final LongArrayList ranks = new LongArrayList();
    private final Wiring state;
    private final JobTable jobs;
    private final Runs runs;
    private final VarintReader in;

    V1JobReader(Wiring state, VarintReader in) {
        this.state = state;
        this.in = in;
        jobs = state.jobs;
        runs = state.runs;
    }

    void read() {
        int row = jobs.newRow();
        jobs.generation[row] = in.intBetween(1, Integer.MAX_VALUE, "a generation");
        jobs.state[row] = (byte) in.between(JobTable.FREE, JobTable.LEAVING, "a state");
        if (jobs.state[row] == JobTable.FREE) {
            return;
        }
        terms(row);
        Require.that(flagsAgree(row) && stateSuitsJob(row), "a job is in a state that it cannot be in");
        if (in.flag() || jobs.state[row] == JobTable.DEFERRED) {
            Require.that(
                    jobs.state[row] == JobTable.DEFERRED || jobs.state[row] == JobTable.PLANNED,
                    "a wake-up has no job");
            state.arrivals.put(row, jobs.earliest[row]);
        }
        if (jobs.holdsUnits(row)) {
            run(row);
        }
        slots(row);
        state.plan.reindex(row);
        if (jobs.state[row] == JobTable.QUEUED) {
            state.queue.add(row);
        } else if (jobs.state[row] == JobTable.PARKED) {
            state.parked.put(row, 0);
        }
    }

    void checkTogether() {
        long[] sorted = ranks.toLongArray();
        Arrays.sort(sorted);
        for (int i = 1; i < sorted.length; i++) {
            Require.that(sorted[i] != sorted[i - 1], "two jobs have one rank");
        }
        Require.that(Arrays.stream(runs.held).allMatch(held -> held <= Integer.MAX_VALUE), "the runs hold too much");
        boolean overbooked = state.timeline.isOverbooked();
        for (int row = 0; overbooked && row < jobs.rows; row++) {
            Require.that(!state.plan.collides(row), "the plan overbooks a pool");
        }
    }

    private void terms(int row) {
        jobs.flags[row] = (byte) in.between(0, Byte.MAX_VALUE, "a job's flags");
        jobs.width[row] = in.intBetween(1, Integer.MAX_VALUE, "a width");
        for (int[] needs : jobs.needs) {
            needs[row] = in.intBetween(0, Integer.MAX_VALUE, "a need");
        }
        jobs.priority[row] = in.intBetween(Integer.MIN_VALUE, Integer.MAX_VALUE, "a priority");
        jobs.rank[row] = in.between(0, jobs.nextRank - 1, "a rank");
        jobs.tag[row] = in.any();
        jobs.limit[row] = in.between(1, NEVER, "a limit");
        jobs.done[row] = in.between(0, state.timeline.now, "the work done");
        jobs.waitingSince[row] = in.time("a submission");
        jobs.earliest[row] = in.time("an earliest time");
        jobs.deadline[row] = in.time("a deadline");
        jobs.promise[row] = in.time("a promise");
        jobs.key[row] =
                state.rules.order == Order.LOTTERY ? in.between(1, LotteryOrder.MAX_TICKETS, "tickets") : in.any();
        ranks.add(jobs.rank[row]);
    }

    private boolean flagsAgree(int row) {
        int terms = jobs.flags[row]
                & (JobTable.DEADLINE | JobTable.RESERVATION | JobTable.SUSPENDABLE | JobTable.CANCELLABLE);
        return (Integer.bitCount(terms) <= 1 || terms == (JobTable.DEADLINE | JobTable.SUSPENDABLE))
                && !(jobs.isBestEffort(row) && jobs.is(row, JobTable.BROKEN));
    }

    private boolean stateSuitsJob(int row) {
        return switch (jobs.state[row]) {
            case JobTable.DEFERRED, JobTable.QUEUED, JobTable.PARKED ->
                jobs.isBestEffort(row) && !state.rules.discipline.plans();
            case JobTable.HELD -> !jobs.isGuaranteed(row);
            case JobTable.PLANNED -> true;
            case JobTable.RUNNING -> jobs.is(row, JobTable.STARTED);
            case JobTable.LEAVING -> jobs.is(row, JobTable.STARTED) && jobs.is(row, JobTable.SUSPENDABLE);
            default -> false;
        };
    }

    private void run(int row) {
        long startedAt = in.between(0, state.timeline.now, "a start");
        long workStart = in.between(startedAt, NEVER, "the start of work");
        runs.open(row, startedAt, workStart - startedAt, 0);
        runs.moveEnd(row, in.between(startedAt, NEVER, "the end of a run"));
        runs.fullEnd[row] = in.between(jobs.state[row] == JobTable.RUNNING ? runs.until[row] : 0, NEVER, "a full end");
        runs.stopAt[row] = in.time("a stop");
        runs.grace[row] = in.between(1, NEVER, "a grace");
        Require.that(runs.stopAt[row] == NEVER || canStopThen(row), "a job is to stop when it cannot");
        if (state.machine.unitIds) {
            units(row);
        }
    }

    private boolean canStopThen(int row) {
        long stopAt = runs.stopAt[row];
        boolean suspends =
                jobs.is(row, JobTable.SUSPENDABLE) && stopAt > runs.workStart[row] && stopAt < runs.workEnd(row);
        return jobs.state[row] == JobTable.RUNNING
                && stopAt <= runs.until[row]
                && (suspends || jobs.is(row, JobTable.CANCELLABLE));
    }

    private void units(int row) {
        readIntervals(0, state.machine.pools[0]);
        int last = state.unitIds.begin(row);
        long count = 0;
        for (int i = 0; i < intervals.size(); i += 2) {
            last = state.unitIds.append(row, last, intervals.getLong(i), intervals.getLong(i + 1));
            count += intervals.getLong(i + 1) - intervals.getLong(i);
        }
        Require.that(count <= jobs.width[row], "a job has more units than its width");
        runs.setUnitsDown(row, state.unitIds.countDown(row));
    }

    private void slots(int row) {
        readIntervals(jobs.holdsUnits(row) ? runs.until[row] : 0, NEVER);
        Require.that(slotsSuitJob(row), "a job's slots do not suit it");
        for (int i = intervals.size() - 2; i >= 0; i -= 2) {
            state.plan.push(row, intervals.getLong(i), intervals.getLong(i + 1));
        }
        state.plan.commit();
    }

    private boolean slotsSuitJob(int row) {
        boolean planned = jobs.state[row] == JobTable.PLANNED;
        boolean stops = jobs.state[row] == JobTable.LEAVING || (jobs.holdsUnits(row) && runs.stopAt[row] != NEVER);
        if (!planned && (!stops || jobs.isBestEffort(row))) {
            return intervals.isEmpty();
        }
        if (intervals.isEmpty()) {
            return !jobs.isGuaranteed(row);
        }
        boolean inPieces = jobs.is(row, JobTable.DEADLINE) && jobs.is(row, JobTable.SUSPENDABLE);
        return inPieces
                ? piecesHoldWork(row)
                : intervals.size() == 2 && intervals.getLong(1) == Ticks.plus(intervals.getLong(0), jobs.length(row));
    }

    private boolean piecesHoldWork(int row) {
        Machine machine = state.machine;
        long work = jobs.state[row] == JobTable.RUNNING ? runs.workLeft(row) : jobs.remaining(row);
        long resume = jobs.resumeTime(row);
        for (int i = 0; i < intervals.size(); i += 2) {
            long start = intervals.getLong(i);
            if (intervals.getLong(i + 1) >= Ticks.plus(start, Ticks.plus(work, resume + machine.margin))) {
                return true;
            }
            long done = intervals.getLong(i + 1) - start - resume - machine.leaveTime();
            if (done < 1) {
                return false;
            }
            work = Ticks.minus(work, done);
            resume = machine.resumeTime;
        }
        return false;
    }

    private void readIntervals(long least, long most) {
        intervals.clear();
        long from = least;
        for (long start = in.any(); start != NEVER; start = in.any()) {
            intervals.add(Require.range(start, from, most - 1, "the start of an interval"));
            from = in.between(start + 1, most, "the end of an interval");
            intervals.add(from);
        }
    }
}
