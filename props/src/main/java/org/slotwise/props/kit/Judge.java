package org.slotwise.props.kit;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import org.slotwise.props.trial.Shrinker;
import org.slotwise.props.trial.Trial;
import org.slotwise.props.trial.TrialText;

/** Holds a scheduler to one rule on one workload. */
final class Judge {
    private static final int MOST_FAULTS_LISTED = 10;

    private record Failure(
            Trial trial, List<String> faults, @Nullable Throwable cause) {}

    private final Rule rule;
    private final SchedulerContract subject;
    private @Nullable Failure failure;
    private Set<String> exercised = Set.of();
    /** A thread that hangs cannot be taken back, so no more are risked to make a failure smaller. */
    private boolean hung;

    private Judge(Rule rule, SchedulerContract subject) {
        this.rule = rule;
        this.subject = subject;
    }

    /**
     * Returns what the workload exercised.
     *
     * @throws AssertionError with what went wrong, and at its end the shrunk workload as CSV
     */
    static Set<String> check(Rule rule, SchedulerContract subject, Workload workload) {
        Set<Feature> features = EnumSet.copyOf(rule.features());
        features.retainAll(subject.supportedFeatures());
        Trial trial = TrialGenerator.generate(workload, rule.jobs(), features);
        Judge judge = new Judge(rule, subject);
        if (judge.fails(trial)) {
            Shrinker.shrink(trial, smaller -> !judge.hung && judge.fails(smaller));
        }
        if (judge.failure != null) {
            throw judge.report(judge.failure);
        }
        return judge.exercised;
    }

    private boolean fails(Trial trial) {
        List<String> faults = new ArrayList<>();
        Watchdog watchdog = new Watchdog(subject.callTimeout());
        try {
            Simulation played = watchdog.run(() -> play(trial, watchdog, faults));
            exercised = played.exercised.names;
            return noted(new Failure(trial, faults.isEmpty() ? rule.faultsOf(played) : faults, null));
        } catch (ExecutionException thrown) {
            Throwable cause = thrown.getCause();
            String what = String.valueOf(cause instanceof Child.Failure ? cause.getMessage() : cause);
            return noted(new Failure(trial, List.of(what), cause));
        } catch (Watchdog.Hang hang) {
            hung = true;
            return failure == null
                    && noted(new Failure(trial.until(hang.tick), List.of(String.valueOf(hang.getMessage())), null));
        }
    }

    private Simulation play(Trial trial, Watchdog watchdog, List<String> faults) {
        SchedulerAdapter scheduler = watchdog.watching(subject.newScheduler(trial.machine()));
        Simulation.Habits habits = new Simulation.Habits(
                subject.supportedFeatures().contains(Feature.IDLE_SKIPPING),
                subject.suspendTime(),
                subject.resumeTime());
        return new Simulation(trial, scheduler, habits).play(host -> faults.addAll(rule.faultsAfterDispatch(host)));
    }

    private boolean noted(Failure found) {
        if (!found.faults.isEmpty()) {
            failure = found;
        }
        return !found.faults.isEmpty();
    }

    private AssertionError report(Failure found) {
        int listed = Math.min(found.faults.size(), MOST_FAULTS_LISTED);
        String rest = listed < found.faults.size() ? "\nand " + (found.faults.size() - listed) + " more" : "";
        String workload = TrialText.of(found.trial, rule.replayOptions(found.trial));
        return new AssertionError(
                String.join("\n", found.faults.subList(0, listed)) + rest + "\n\n" + workload, found.cause);
    }
}
