package org.slotwise.engine.base;

/** What becomes of a best-effort job that cannot start. Snapshots store these names. */
public enum Discipline {
    /** It is queued, and nothing passes it. */
    BLOCK,
    /** It is queued, and others pass it. */
    SKIP,
    /** It is queued; the first few such jobs hold a reservation for the length of a pass. */
    RESERVE,
    /** It is booked on submission, and never starts later than that. */
    PLAN,
    /** It is booked on submission, and newcomers may push it back within its slack. */
    PLAN_WITH_SLACK;

    /** Whether best-effort jobs live in the plan and not in the queue. */
    public boolean plans() {
        return this == PLAN || this == PLAN_WITH_SLACK;
    }
}
