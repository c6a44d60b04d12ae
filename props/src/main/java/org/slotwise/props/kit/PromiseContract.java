package org.slotwise.props.kit;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.StatisticsReport;
import org.slotwise.props.audit.Violation;

/** For a scheduler that promises starts, through {@link SchedulerAdapter#promisedStart}. */
@SuppressWarnings("exports") // Only jqwik reads the annotations that name the generators.
public interface PromiseContract extends SchedulerContract {
    /**
     * No job starts after its promise. A scheduler that never makes one fails too.
     *
     * @param workload generated best-effort jobs
     */
    @Property(seed = Workloads.SEED)
    @StatisticsReport(onFailureOnly = true)
    default void keepsPromises(@ForAll(supplier = Workloads.Batch.class) Workload workload) {
        Simulation played = Verdicts.audit(this, workload, found -> found.kind() == Violation.Kind.PROMISE_BROKEN);
        Verdicts.requireSometimes("a waiting job has a promise", played, run -> run.waitedWithPromise);
    }
}
