package org.slotwise.job;

/** How a deadline job is placed, and which accepted jobs may move to make room for a guaranteed one. */
public enum Admission {
    /** Its earliest fit in one piece. No accepted job moves. */
    WHOLE,
    /** As {@link #WHOLE}; failing that, two consecutively accepted jobs, the first narrower, change places. */
    SWAP,
    /** The earliest free ticks of its window, in as many pieces as it takes. No accepted job moves. */
    BACKFILL,
    /** As {@link #BACKFILL}, after ranking a run of similar jobs by the analytic hierarchy process. */
    AHP,
    /**
     * As {@link #BACKFILL}; failing that, a bounded search for a new plan of the jobs near the conflict. It also
     * brings deadline jobs forward onto units that would idle. The default.
     */
    REPLAN
}
