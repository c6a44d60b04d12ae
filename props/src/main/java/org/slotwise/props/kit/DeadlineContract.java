package org.slotwise.props.kit;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.StatisticsReport;

/** For a scheduler that accepts or rejects deadline jobs on submission. */
@SuppressWarnings("exports") // Only jqwik reads the annotations that name the generators.
public interface DeadlineContract extends SchedulerContract {
    /**
     * Every accepted deadline job gets all its work between its earliest time and its deadline, within capacity, and
     * no job is suspended or cancelled against its terms. A scheduler that rejects every deadline job fails too.
     *
     * @param workload generated deadline and best-effort jobs, with earliest times and every kind of preemption
     */
    @Property(seed = Workloads.SEED)
    @StatisticsReport(format = Verdicts.class)
    default void missesNoDeadline(@ForAll(supplier = Workloads.class) Workload workload) {
        Verdicts.check(AuditRule.DEADLINES, this, workload);
    }
}
