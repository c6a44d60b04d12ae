package org.slotwise.engine.capacity;

/** Is shown bookings by their owner. */
@FunctionalInterface
public interface BookingVisitor {
    /** A job holds this many units, and all that it needs of the further pools, over [start, end). */
    void booking(int row, int placement, long start, long end, int width);
}
