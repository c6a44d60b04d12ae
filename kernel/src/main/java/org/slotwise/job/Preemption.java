package org.slotwise.job;

/** What the scheduler may do to a running job to get its units back. */
public enum Preemption {
    /** Nothing: the job runs in one piece. */
    NONE,
    /** Suspend it and resume it later, with no work lost. */
    SUSPENDABLE,
    /** Cancel it for good. A guaranteed job is never cancelled, so for those this means {@link #NONE}. */
    CANCELLABLE
}
