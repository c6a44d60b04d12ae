package org.slotwise.bench.replay;

import java.util.List;
import java.util.function.LongUnaryOperator;
import org.slotwise.bench.workload.Job;
import org.slotwise.props.audit.Auditor;
import org.slotwise.props.audit.JobSpec;
import org.slotwise.props.audit.Outcome;
import org.slotwise.props.audit.Violation;

/** Puts a scenario, and a replay of it, before the independent auditor. */
public final class Audit {
    private Audit() {}

    /** The violations of a replay, in order of time. */
    public static List<Violation> of(Schedule schedule, PromiseLog promises) {
        Scenario scenario = schedule.scenario();
        Auditor auditor = auditorOf(scenario, ticks -> ticks);
        for (int rank = 0; rank < scenario.size(); rank++) {
            Job job = scenario.job(rank);
            Outcome outcome = auditor.add(termsOf(scenario, rank, job.submit(), job.limit())
                    .runtime(job.runTime())
                    .earliest(job.earliest())
                    .deadline(job.deadline())
                    .build());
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
        return auditor.violations();
    }

    /** An auditor of the scenario's machine, whose times are ticks as the function scales them. */
    static Auditor auditorOf(Scenario scenario, LongUnaryOperator scale) {
        Site machine = scenario.machine();
        Auditor auditor = new Auditor(machine.capacity());
        machine.pools().forEach(auditor::pool);
        return auditor.overheads(scale.applyAsLong(machine.suspendTime()), scale.applyAsLong(machine.resumeTime()));
    }

    /** All that a job asks for, apart from its other times. */
    static JobSpec.Builder termsOf(Scenario scenario, int rank, long submit, long limit) {
        Job job = scenario.job(rank);
        JobSpec.Builder spec = JobSpec.builder(job.id(), submit, job.width(), limit)
                .kind(JobSpec.Kind.valueOf(job.kind().name()))
                .preemption(JobSpec.Preemption.valueOf(job.preemption().name()));
        List<String> pools = scenario.workload().pools();
        for (int pool = 0; pool < pools.size(); pool++) {
            spec.demand(pools.get(pool), job.need(pool));
        }
        return spec;
    }

    static void ran(Outcome outcome, long start, long end, int[] units) {
        if (units.length == 0) {
            outcome.ran(start, end);
        } else {
            outcome.ran(start, end, units);
        }
    }
}
