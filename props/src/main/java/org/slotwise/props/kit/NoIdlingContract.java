package org.slotwise.props.kit;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.StatisticsReport;

/** For a scheduler with a policy of its own, which does not leave the machine idle while a job that fits waits. */
@SuppressWarnings("exports") // Only jqwik reads the annotations that name the generators.
public interface NoIdlingContract extends SchedulerContract {
    /**
     * Tells whether the scheduler may keep free units for a job that cannot start yet, as all backfilling does.
     *
     * @return by default true, and then a job that fits must start only if nothing runs
     */
    default boolean holdsUnitsBack() {
        return true;
    }

    /**
     * No dispatch leaves the machine idle and a job waiting that fits.
     *
     * @param workload generated best-effort jobs
     */
    @Property(seed = Workloads.SEED)
    @StatisticsReport(format = Verdicts.class)
    default void leavesNoMachineIdle(@ForAll(supplier = Workloads.class) Workload workload) {
        Verdicts.check(new IdleRule(holdsUnitsBack()), this, workload);
    }
}
