package org.slotwise.bench.replay;

import org.slotwise.Policy;
import org.slotwise.Scheduler;
import org.slotwise.job.Admission;

/**
 * One configuration of the scheduler.
 *
 * @param label the policy's name and its settings, as they are typed
 * @param admission the rule that the policy carries
 * @param headAfter the wait after which nothing may delay the oldest job, or {@link Scheduler#NEVER}
 */
public record Setup(String label, Policy policy, Admission admission, long seed, long headAfter) {
    /** The name of the one policy that orders jobs by their accounts. */
    public static final String FAIR_SHARE = "fair-share";
}
