package org.slotwise.bench.replay;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.slotwise.bench.input.InputException;
import org.slotwise.bench.input.Source;
import org.slotwise.bench.workload.Job;
import org.slotwise.bench.workload.format.ScheduleRow;
import org.slotwise.props.audit.Auditor;
import org.slotwise.props.audit.JobSpec;
import org.slotwise.props.audit.Outcome;
import org.slotwise.props.audit.Violation;

/** Puts a schedule before the independent auditor, either a replay's or one read from a file. */
public final class Audit {
    private final Auditor auditor;
    private final List<Outcome> outcomes = new ArrayList<>();

    private Audit(Scenario scenario) {
        Site machine = scenario.machine();
        auditor = new Auditor(machine.capacity()).overheads(machine.suspendTime(), machine.resumeTime());
        machine.pools().forEach(auditor::pool);
        for (Job job : scenario.workload().jobs()) {
            outcomes.add(auditor.add(specOf(job, scenario.workload().pools())));
        }
    }

    /** The violations of a replay, in order of time. */
    public static List<Violation> of(Schedule schedule, PromiseLog promises) {
        Audit audit = new Audit(schedule.scenario());
        for (int rank = 0; rank < audit.outcomes.size(); rank++) {
            Outcome outcome = audit.outcomes.get(rank);
            outcome.promised(promises.promised[rank]).reservedAsHead(promises.reservedAsHead[rank]);
            for (int piece = schedule.firstPiece(rank); piece != Schedule.NO_PIECE; piece = schedule.nextPiece(piece)) {
                ran(outcome, schedule.start(piece), schedule.end(piece), schedule.units(piece));
            }
            if (schedule.fate(rank) == Schedule.Fate.REJECTED) {
                outcome.rejected();
            } else if (schedule.fate(rank) == Schedule.Fate.KILLED && schedule.ran(rank)) {
                outcome.evicted(schedule.finish(rank));
            }
        }
        return audit.auditor.violations();
    }

    /**
     * The violations of a schedule file, in order of time. Where jobs share an id, its rows go to them in turn.
     *
     * @throws InputException if a row names no job of the workload
     */
    public static List<Violation> of(Scenario scenario, Source file, List<ScheduleRow> rows) {
        Audit audit = new Audit(scenario);
        Map<String, Deque<Integer>> ranksById = new HashMap<>();
        for (int rank = 0; rank < scenario.size(); rank++) {
            ranksById
                    .computeIfAbsent(scenario.job(rank).id(), id -> new ArrayDeque<>(1))
                    .add(rank);
        }
        List<Violation> found = new ArrayList<>();
        for (ScheduleRow row : rows) {
            Deque<Integer> ranks = ranksById.get(row.jobId());
            if (ranks == null) {
                throw file.error(
                        row.line(),
                        "job " + InputException.quote(row.jobId()) + " is not among the jobs of "
                                + scenario.workload().name());
            }
            boolean endsJob = !row.state().equals(ScheduleCsv.SUSPENDED);
            int rank = endsJob && ranks.size() > 1 ? ranks.removeFirst() : ranks.getFirst();
            enter(row, audit.outcomes.get(rank));
            checkWidth(row, scenario.job(rank), found);
        }
        found.addAll(audit.auditor.violations());
        found.sort(Comparator.comparingLong(Violation::time));
        return found;
    }

    private static void enter(ScheduleRow row, Outcome outcome) {
        if (row.isRejected()) {
            outcome.rejected();
            return;
        }
        int[] units = row.units().stream()
                .flatMapToInt(range -> IntStream.of(range.first(), range.last()))
                .toArray();
        ran(outcome, row.start(), row.finish(), units);
        if (row.state().equals(ScheduleCsv.KILLED)) {
            outcome.evicted(row.finish());
        }
    }

    /** The auditor counts a row's unit ids, but never sees the width that a row without ids states. */
    private static void checkWidth(ScheduleRow row, Job job, List<Violation> found) {
        if (!row.isRejected() && row.units().isEmpty() && row.width() != 0 && row.width() != job.width()) {
            String detail = "holds " + row.width() + " units but has width " + job.width();
            found.add(new Violation(Violation.Kind.WRONG_UNITS, row.start(), List.of(job.id()), detail));
        }
    }

    private static void ran(Outcome outcome, long start, long end, int[] units) {
        if (units.length == 0) {
            outcome.ran(start, end);
        } else {
            outcome.ran(start, end, units);
        }
    }

    private static JobSpec specOf(Job job, List<String> pools) {
        JobSpec.Builder spec = JobSpec.builder(job.id(), job.submit(), job.width(), job.limit())
                .runtime(job.runTime())
                .earliest(job.earliest())
                .deadline(job.deadline())
                .kind(JobSpec.Kind.valueOf(job.kind().name()))
                .preemption(JobSpec.Preemption.valueOf(job.preemption().name()));
        for (int pool = 0; pool < pools.size(); pool++) {
            spec.demand(pools.get(pool), job.need(pool));
        }
        return spec.build();
    }
}
