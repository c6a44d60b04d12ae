package org.slotwise.props.model;

import static org.slotwise.props.audit.JobSpec.NEVER;

import java.util.List;
import org.slotwise.props.audit.JobSpec;

/**
 * When and where a job holds what it needs.
 *
 * @param chunks how many of its chunks lie on each node; empty on a machine of totals, or if the start is never
 */
public record Slot(JobSpec job, long start, long end, List<Integer> chunks) {
    /** The slot of a job that has no start. It holds nothing. */
    static Slot never(JobSpec job) {
        return new Slot(job, NEVER, NEVER, List.of());
    }
}
