package org.slotwise.engine.dispatch;

/** Takes the verdicts of a {@link Pass}. */
interface Sink {
    /** Whether a queued job is still to be offered. */
    boolean awaitsVerdict(int row);

    void start(int row);

    /** The job needs more than is up. */
    void park(int row);

    /** The job has a slot in the trial, in place of runs that it evicts. */
    void evict(int row);

    /** The job is blocked, and holds its earliest fit for the rest of the pass. */
    void reserve(int row);

    /**
     * Makes the bookings show more of the reservations so far, which have one start, and returns that; NONE if they
     * show all.
     */
    long bookNextReservation();

    /** If there is just one reservation and it is not booked, tells a headroom of it and returns its start; else NONE. */
    long spareBooking(Headroom headroom);
}
