package org.slotwise.props.kit;

import static org.slotwise.props.audit.JobSpec.NEVER;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import net.jqwik.api.statistics.Statistics;
import org.slotwise.props.audit.Violation;
import org.slotwise.props.model.Model;
import org.slotwise.props.model.TickTable;

/** Judges a scheduler on one workload. A failure says what went wrong and ends with the workload as CSV. */
final class Verdicts {
    private Verdicts() {}

    /** Plays the workload and fails on the violations that the contract is about. */
    static Simulation audit(SchedulerContract contract, Workload workload, Predicate<Violation> counts) {
        Simulation simulation = play(contract, workload);
        failOn(simulation.violations().stream().filter(counts).toList(), workload, "");
        return simulation;
    }

    /** Fails unless each job starts in the same tick as under the model. */
    static void compare(SchedulerContract contract, Workload workload, String name, Function<TickTable, Model> policy) {
        Model model = policy.apply(new TickTable(0, workload.capacity, Map.of()));
        Simulation expected = new Simulation(workload, new ModelAdapter(model), 0, 0).play();
        Simulation actual = play(contract, workload);
        List<String> differences = workload.jobs.stream()
                .filter(job -> actual.firstStart(job) != expected.firstStart(job))
                .map(job -> "job " + job.id() + " should start at " + expected.firstStart(job) + " but "
                        + (actual.firstStart(job) == NEVER ? "never starts" : "starts at " + actual.firstStart(job)))
                .toList();
        failOn(differences, workload, " --policy " + name);
    }

    /** Fails the property in the end if no workload had such a job, since it would then have checked nothing. */
    static void requireSometimes(String what, Simulation simulation, Predicate<Run> wanted) {
        Statistics.label(what)
                .collect(simulation.acceptedJobs().stream().anyMatch(wanted))
                .coverage(reached -> reached.check(true).count(count -> count > 0));
    }

    private static Simulation play(SchedulerContract contract, Workload workload) {
        try {
            SchedulerAdapter scheduler = contract.newScheduler(workload.capacity);
            return new Simulation(workload, scheduler, contract.suspendTime(), contract.resumeTime()).play();
        } catch (RuntimeException | AssertionError thrown) {
            throw new AssertionError(thrown + "\n\n" + workload.asReplay(""), thrown);
        }
    }

    private static void failOn(List<?> faults, Workload workload, String options) {
        if (!faults.isEmpty()) {
            String lines = faults.stream().map(Object::toString).collect(Collectors.joining("\n"));
            throw new AssertionError(lines + "\n\n" + workload.asReplay(options));
        }
    }
}
