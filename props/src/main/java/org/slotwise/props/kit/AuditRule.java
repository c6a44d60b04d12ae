package org.slotwise.props.kit;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.slotwise.props.audit.Violation;

/** The rules that the auditor judges. */
enum AuditRule implements Rule {
    CAPACITY,
    PROMISES,
    DEADLINES;

    @Override
    public List<String> faultsOf(Simulation played) {
        return played.violations().stream()
                .filter(found -> (found.kind() == Violation.Kind.PROMISE_BROKEN) == (this == PROMISES))
                .map(Violation::toString)
                .toList();
    }

    @Override
    public TrialGenerator.Jobs jobs() {
        return this == DEADLINES ? TrialGenerator.Jobs.LEASES : TrialGenerator.Jobs.BATCH;
    }

    @Override
    public Set<Feature> features() {
        return this == CAPACITY ? EnumSet.allOf(Feature.class) : EnumSet.complementOf(EnumSet.of(Feature.OVERRUNS));
    }

    @Override
    public Optional<String> mustExercise() {
        return switch (this) {
            case CAPACITY -> Optional.empty();
            case PROMISES -> Optional.of(Exercised.PROMISE);
            case DEADLINES -> Optional.of(Exercised.DEADLINE);
        };
    }
}
