package org.slotwise.props.kit;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.slotwise.props.model.ConservativeModel;

/**
 * For conservative backfilling: each job is booked at its earliest fit on submission. In a tick in which a job ends
 * before its limit, each waiting job is moved once to its earliest fit, before that tick's submissions.
 */
@SuppressWarnings("exports") // Only jqwik reads the annotations that name the generators.
public interface ConservativeContract extends SchedulerContract {
    /** {@return true if waiting jobs are moved in submission order; by default false, for planned start first} */
    default boolean compressesByRank() {
        return false;
    }

    /**
     * Every job starts in the same tick as under the reference model.
     *
     * @param workload generated best-effort jobs
     */
    @Property(seed = Workloads.SEED)
    default void agreesWithConservativeModel(@ForAll(supplier = Workloads.Batch.class) Workload workload) {
        Verdicts.compare(this, workload, "conservative", table -> new ConservativeModel(table, compressesByRank()));
    }
}
