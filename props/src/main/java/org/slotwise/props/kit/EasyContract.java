package org.slotwise.props.kit;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.slotwise.props.audit.JobSpec;
import org.slotwise.props.model.QueueModel;
import org.slotwise.props.model.QueueOrders;

/**
 * For EASY backfilling: a pass reserves the earliest fit of the first job that cannot start, by the limits of the
 * running jobs, and starts in submission order every later job that fits around it.
 */
@SuppressWarnings("exports") // Only jqwik reads the annotations that name the generators.
public interface EasyContract extends SchedulerContract {
    /**
     * Every job starts in the same tick as under the reference model.
     *
     * @param workload generated best-effort jobs
     */
    @Property(seed = Workloads.SEED)
    default void agreesWithEasyModel(@ForAll(supplier = Workloads.Batch.class) Workload workload) {
        Verdicts.compare(
                this, workload, "easy", table -> new QueueModel(table, QueueOrders.byRank(), 1, JobSpec.NEVER));
    }
}
