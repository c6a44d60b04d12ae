package org.slotwise.job;

/** A commitment that the scheduler made to a job. Later versions may add constants. */
public enum Guarantee {
    /** The latest start given to a best-effort job by conservative or slack backfilling. */
    PROMISE,
    /** The latest finish of a deadline job. */
    DEADLINE,
    /** The start of a reservation or an immediate job. */
    RESERVATION
}
