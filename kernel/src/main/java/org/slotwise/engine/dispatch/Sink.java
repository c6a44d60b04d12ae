package org.slotwise.engine.dispatch;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/** Takes the verdicts of a {@link Pass}. */
interface Sink {
    /** Whether a queued job is still to be offered. */
    boolean awaitsVerdict(int row);

    void start(int row);

    /** The job needs more than is up. */
    void park(int row);

    /**
     * The job has a slot in the trial, in place of runs that it evicts.
     *
     * @param unplanned the less urgent evictors whose slots it has taken
     */
    void evict(int row, IntArrayList unplanned);

    /**
     * The job is blocked, and holds its earliest fit for the rest of the pass. If it has none, it is offered an earmark,
     * and this returns false.
     *
     * @param usesDepth false for a job that is passed over for its accounts' limits
     */
    boolean reserve(int row, boolean usesDepth);

    /** As {@link #reserve}, for a job that is sure to have a fit, and fits where the last one does. */
    default void reserveLike(int row) {
        reserve(row, true);
    }

    /**
     * Makes the bookings show more of the reservations so far that start before a tick, and returns the first start of those;
     * NONE if they show all such. An earmark starts in the last tick.
     */
    long bookNextReservation(long before);
}
