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

    /** Makes the bookings show one more of the reservations so far, and returns its start; NONE if they show all. */
    long bookNextReservation();

    /** Tells a headroom of a reservation that the bookings need then never show, and returns whether there is one. */
    boolean spareBooking(Headroom headroom);
}
