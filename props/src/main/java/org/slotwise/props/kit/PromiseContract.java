package org.slotwise.props.kit;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.StatisticsReport;

/** For a scheduler that promises starts, through {@link SchedulerAdapter#promisedStart}. */
@SuppressWarnings("exports") // Only jqwik reads the annotations that name the generators.
public interface PromiseContract extends SchedulerContract {
    /**
     * No job starts after its promise. A scheduler that never makes one fails too.
     *
     * @param workload generated best-effort jobs
     */
    @Property(seed = Workloads.SEED)
    @StatisticsReport(format = Verdicts.class)
    default void keepsPromises(@ForAll(supplier = Workloads.class) Workload workload) {
        Verdicts.check(AuditRule.PROMISES, this, workload);
    }
}
