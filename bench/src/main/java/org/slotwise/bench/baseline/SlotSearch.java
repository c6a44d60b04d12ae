package org.slotwise.bench.baseline;

/** Free units over time, as far as a benchmark needs them, so that one loop drives the kernel and each peer. */
public interface SlotSearch {
    /** Returns the first tick at or after {@code from} with {@code width} units free for {@code duration} ticks. */
    long earliestFit(long from, int width, long duration);

    /** Takes {@code width} units, which must be free, over [start, end). */
    void book(long start, long end, int width);

    /** Gives {@code width} booked units back over [start, end). */
    void release(long start, long end, int width);
}
