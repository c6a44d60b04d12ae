package org.slotwise.props.kit;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.slotwise.props.audit.JobSpec;
import org.slotwise.props.model.QueueModel;
import org.slotwise.props.model.QueueOrders;

/** For first come, first served: jobs start in submission order, each as soon as it fits. */
@SuppressWarnings("exports") // Only jqwik reads the annotations that name the generators.
public interface FcfsContract extends SchedulerContract {
    /**
     * Every job starts in the same tick as under the reference model.
     *
     * @param workload generated best-effort jobs
     */
    @Property(seed = Workloads.SEED)
    default void agreesWithFcfsModel(@ForAll(supplier = Workloads.Batch.class) Workload workload) {
        Verdicts.compare(
                this,
                workload,
                "fcfs",
                table -> new QueueModel(table, QueueOrders.byRank(), QueueModel.NO_BACKFILL, JobSpec.NEVER));
    }
}
