package org.slotwise.props.kit;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.slotwise.props.trial.Trial;

/** What one contract holds of one trial. */
interface Rule {
    /** The faults of a finished play; none if the rule holds. */
    List<String> faultsOf(Simulation played);

    /** The faults that show after a dispatch, and end the play. */
    default List<String> faultsAfterDispatch(Simulation playing) {
        return List.of();
    }

    default TrialGenerator.Jobs jobs() {
        return TrialGenerator.Jobs.BATCH;
    }

    /** The features under which the rule can hold. */
    default Set<Feature> features() {
        return EnumSet.allOf(Feature.class);
    }

    /** What some trial must reach, since a run would else have checked nothing. */
    default Optional<String> mustExercise() {
        return Optional.empty();
    }

    /** The flags with which {@code slotwise replay} gives the right starts. */
    default String replayOptions(Trial trial) {
        return "";
    }
}
