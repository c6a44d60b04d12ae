package org.slotwise.engine.snapshot;

import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.nodes.Placements.NOWHERE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slotwise.engine.Wiring;
import org.slotwise.engine.base.Machine;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.jobs.Stage;
import org.slotwise.engine.plan.Runs;
import org.slotwise.job.Request;
import org.slotwise.util.Require;

/** Reads the rows of a snapshot, checks that each describes a job that could exist, and books and indexes it. */
final class JobReader {
    /** A stage is stored as its index here. */
    static final List<Stage> STAGES = List.of(
            Stage.FREE,
            Stage.LOOSE,
            Stage.DEFERRED,
            Stage.QUEUED,
            Stage.PARKED,
            Stage.HELD,
            Stage.PLANNED,
            Stage.RUNNING,
            Stage.LEAVING,
            Stage.OVER_QUOTA);

    private final Request request = new Request();
    private final LongArrayList intervals = new LongArrayList();
    private final IntArrayList placements = new IntArrayList();
    private final LongArrayList ranks = new LongArrayList();
    private final Wiring parts;
    private final JobTable jobs;
    private final Runs runs;
    private final VarintReader in;
    private final Sections sections;
    private final NodeReader nodes;
    private final @Nullable AccountSection accounts;
    private final long nextRank;

    /** Of the job in hand, which is loose until it has been read. */
    private Stage stage = Stage.FREE;

    JobReader(
            Wiring parts,
            VarintReader in,
            Sections sections,
            NodeReader nodes,
            @Nullable AccountSection accounts,
            long nextRank) {
        this.sections = sections;
        this.accounts = accounts;
        this.nodes = nodes;
        this.nextRank = nextRank;
        this.parts = parts;
        this.in = in;
        jobs = parts.jobs;
        runs = parts.runs;
    }

    void read() {
        int row = jobs.newRow(in.intBetween(1, Integer.MAX_VALUE, "a generation"));
        stage = STAGES.get(in.intBetween(0, STAGES.size() - 1, "a state"));
        parts.plan.open(row);
        if (stage == Stage.FREE) {
            return;
        }
        terms(row);
        Require.that(flagsAgree(row) && stateSuitsJob(row), "a job is in a state that it cannot be in");
        if (in.flag()) {
            Require.that(stage == Stage.DEFERRED || stage == Stage.PLANNED, "a wake-up has no job");
            parts.gates.awaitTime(row);
        }
        if (holdsUnits()) {
            run(row);
        }
        slots(row);
        parts.lifecycle.enter(row, stage);
        if (accounts != null) {
            accounts.readScore(row, sections.get(Section.ACCOUNTS));
        }
    }

    void checkTogether() {
        long[] sorted = ranks.toLongArray();
        Arrays.sort(sorted);
        for (int i = 1; i < sorted.length; i++) {
            Require.that(sorted[i] != sorted[i - 1], "two jobs have one rank");
        }
        Require.that(
                IntStream.range(0, parts.bookings.pools())
                        .allMatch(pool -> runs.held(pool) <= Integer.MAX_VALUE || parts.machine.liesOnNodes(pool)),
                "the runs hold too much");
    }

    void checkPlan() {
        boolean overbooked = parts.bookings.isOverbooked() || !parts.bookings.poolsDecide();
        for (int row = 0; overbooked && row < jobs.rows(); row++) {
            Require.that(!parts.plan.collides(row), "the plan overbooks a pool");
        }
    }

    private boolean holdsUnits() {
        return stage == Stage.RUNNING || stage == Stage.LEAVING;
    }

    private void terms(int row) {
        int flags = in.intBetween(0, 0x7F, "a job's flags");
        request.width(in.between(1, Integer.MAX_VALUE, "a width"));
        for (int pool = 1; pool < parts.bookings.pools(); pool++) {
            request.need(
                    pool,
                    in.between(0, parts.machine.liesOnNodes(pool) ? Machine.MAX_TOTAL : Integer.MAX_VALUE, "a need"));
        }
        request.priority(in.intBetween(Integer.MIN_VALUE, Integer.MAX_VALUE, "a priority"));
        long rank = in.between(0, nextRank - 1, "a rank");
        jobs.fill(row, request.tag(in.any()).limit(in.any()), rank, flags);
        nodes.terms(request, row, parts.bookings);
        if (accounts != null) {
            request.account(accounts.readAccountOfJob(sections.get(Section.ACCOUNTS)));
        }
        parts.bookings.open(row, request);
        jobs.setDone(row, in.between(0, parts.bookings.now(), "the work done"));
        jobs.setWaitingSince(row, in.time("a submission"));
        jobs.setEarliest(row, in.time("an earliest time"));
        jobs.setDeadline(row, in.time("a deadline"));
        parts.promises.set(row, in.time("a promise"));
        parts.queue.order.setValue(row, in.any());
        ranks.add(rank);
    }

    private boolean flagsAgree(int row) {
        int terms = jobs.flags(row)
                & (JobTable.DEADLINE | JobTable.RESERVATION | JobTable.SUSPENDABLE | JobTable.CANCELLABLE);
        return (Integer.bitCount(terms) <= 1 || terms == (JobTable.DEADLINE | JobTable.SUSPENDABLE))
                && !(jobs.isBestEffort(row) && jobs.is(row, JobTable.BROKEN));
    }

    private boolean stateSuitsJob(int row) {
        return switch (stage) {
            case OVER_QUOTA -> jobs.isBestEffort(row) && parts.bookings.hasQuotas();
            case DEFERRED, QUEUED, PARKED ->
                jobs.isBestEffort(row) && !parts.rules.discipline().plans();
            case HELD -> !jobs.isGuaranteed(row);
            case PLANNED -> true;
            case RUNNING -> jobs.is(row, JobTable.STARTED);
            case LEAVING ->
                jobs.is(row, JobTable.STARTED)
                        && jobs.is(
                                row, JobTable.SUSPENDABLE | (parts.timing.confirmsStops() ? JobTable.CANCELLABLE : 0));
            default -> false;
        };
    }

    private void run(int row) {
        long startedAt = in.between(0, parts.bookings.now(), "a start");
        long workStart = in.between(startedAt, NEVER, "the start of work");
        long until = in.between(startedAt, NEVER, "the end of a run");
        int placement = nodes.placement(parts.bookings, request.chunks());
        Require.that(placement != NOWHERE || !parts.machine.hasNodes(), "a run has no nodes");
        runs.open(row, placement, startedAt, workStart - startedAt, 0);
        parts.plan.setFullEnd(row, in.between(stage == Stage.RUNNING ? until : 0, NEVER, "a full end"));
        parts.plan.hold(row, until, in.time("a stop"));
        runs.setGrace(row, in.between(1, NEVER, "a grace"));
        Require.that(runs.stopAt(row) == NEVER || canStopThen(row), "a job is to stop when it cannot");
        if (parts.machine.unitIds()) {
            units(row);
        }
    }

    private boolean canStopThen(int row) {
        long stopAt = runs.stopAt(row);
        boolean suspends = jobs.is(row, JobTable.SUSPENDABLE)
                && stopAt > runs.workStart(row)
                && (stopAt < runs.workEnd(row) || jobs.isBestEffort(row));
        return stage == Stage.RUNNING && stopAt <= runs.until(row) && (suspends || jobs.is(row, JobTable.CANCELLABLE));
    }

    private void units(int row) {
        readIntervals(0, parts.machine.pools().get(0));
        int last = parts.unitIds.begin(row);
        long count = 0;
        for (int i = 0; i < intervals.size(); i += 2) {
            last = parts.unitIds.append(row, last, intervals.getLong(i), intervals.getLong(i + 1));
            count += intervals.getLong(i + 1) - intervals.getLong(i);
        }
        Require.that(count <= jobs.width(row), "a job has more units than its width");
        runs.countDown(row, parts.unitIds.countDown(row));
    }

    private void slots(int row) {
        readIntervals(holdsUnits() ? runs.until(row) : 0, NEVER);
        Require.that(slotsSuitJob(row), "a job's slots do not suit it");
        placements.clear();
        for (int i = 0; i < intervals.size(); i += 2) {
            placements.add(nodes.placement(parts.bookings, request.chunks()));
        }
        for (int i = intervals.size() - 2; i >= 0; i -= 2) {
            parts.plan.push(row, placements.popInt(), intervals.getLong(i), intervals.getLong(i + 1));
        }
    }

    private boolean slotsSuitJob(int row) {
        boolean planned = stage == Stage.PLANNED;
        boolean stops = stage == Stage.LEAVING || (holdsUnits() && runs.stopAt(row) != NEVER);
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
        Machine machine = parts.machine;
        long work = stage == Stage.RUNNING ? runs.workLeft(row) : jobs.remaining(row);
        long resume = jobs.resumeTime(row);
        for (int i = 0; i < intervals.size(); i += 2) {
            long start = intervals.getLong(i);
            if (intervals.getLong(i + 1)
                    >= Ticks.plus(
                            start, Ticks.plus(work, resume + machine.timing().margin()))) {
                return true;
            }
            long done =
                    intervals.getLong(i + 1) - start - resume - machine.timing().leaveTime();
            if (done < 1) {
                return false;
            }
            work = Ticks.minus(work, done);
            resume = machine.timing().resumeTime();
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
