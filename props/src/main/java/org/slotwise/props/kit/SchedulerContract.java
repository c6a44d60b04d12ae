package org.slotwise.props.kit;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.slotwise.props.audit.Violation;

/** What every scheduler owes, whatever its policy. The other contracts extend it. */
@SuppressWarnings("exports") // Only jqwik reads the annotations that name the generators.
public interface SchedulerContract {
    /**
     * Makes the scheduler under test, once for each workload.
     *
     * @param capacity the units of its machine, which is empty at tick 0
     * @return its adapter
     */
    SchedulerAdapter newScheduler(long capacity);

    /** {@return the ticks for which a suspended job still holds its units; 0 by default} */
    default long suspendTime() {
        return 0;
    }

    /** {@return the ticks for which a resumed job holds its units before it works; 0 by default} */
    default long resumeTime() {
        return 0;
    }

    /**
     * The machine is never overbooked, no unit id is held twice, and every best-effort job runs once and in full.
     *
     * @param workload generated best-effort jobs
     */
    @Property(seed = Workloads.SEED)
    default void keepsWithinCapacity(@ForAll(supplier = Workloads.Batch.class) Workload workload) {
        Verdicts.audit(this, workload, violation -> violation.kind() != Violation.Kind.PROMISE_BROKEN);
    }
}
