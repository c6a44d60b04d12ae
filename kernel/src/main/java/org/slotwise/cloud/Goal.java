package org.slotwise.cloud;

/** Which quote the meta-scheduler takes among those within a job's deadline and budget. */
public enum Goal {
    /** The cheapest, then the one that finishes soonest. */
    COST,
    /** The one that finishes soonest, then the cheapest. */
    TIME
}
