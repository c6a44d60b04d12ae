package org.slotwise.engine.capacity;

import static org.slotwise.engine.base.Ticks.NEVER;

import org.slotwise.engine.base.Columns;

/**
 * What long searches have shown: that a job of some length and needs has no fit before some tick.
 *
 * <p>A miss also holds for any job that needs at least as much of every pool for at least as long, and bookings keep it
 * true. The misses are a flat list, oldest first, without those that a newer one implies. It has a greatest length, and
 * every call is linear in it.
 */
final class NoFitMemo {
    private static final int MOST = 1024;

    // A miss is a tick and a shape. A shape is a length and then a need of each pool.
    private static final int SHAPE = 1;

    private long[] words = {};
    private int end;
    private long freedFrom = NEVER;

    void noteFreed(long start) {
        freedFrom = Math.min(freedFrom, start);
    }

    /** The first tick from now on at which a job of this shape may fit. */
    long firstChance(long[] shape, long now) {
        int stride = SHAPE + shape.length;
        if (freedFrom != NEVER) {
            moveBack(stride, now);
        }
        long first = now;
        for (int at = end - stride; at >= 0; at -= stride) {
            if (words[at] > first && isNoLarger(words, at + SHAPE, shape, 0, shape.length)) {
                first = words[at];
            }
        }
        return first;
    }

    /** Records that a shape, which has just been asked about, has no fit before a tick. */
    void add(long[] shape, long tick) {
        int stride = SHAPE + shape.length;
        int kept = 0;
        for (int at = end == MOST * stride ? stride : 0; at < end; at += stride) {
            if (words[at] > tick || !isNoLarger(shape, 0, words, at + SHAPE, shape.length)) {
                kept = keep(at, kept, stride);
            }
        }
        end = kept + stride;
        words = Columns.holding(words, end);
        words[kept] = tick;
        System.arraycopy(shape, 0, words, kept + SHAPE, shape.length);
    }

    /** A fit that is new must touch the time that has been freed. */
    private void moveBack(int stride, long now) {
        int kept = 0;
        for (int at = 0; at < end; at += stride) {
            words[at] = Math.min(words[at], freedFrom - words[at + SHAPE] + 1);
            if (words[at] > now) {
                kept = keep(at, kept, stride);
            }
        }
        end = kept;
        freedFrom = NEVER;
    }

    private int keep(int at, int kept, int stride) {
        if (kept < at) {
            System.arraycopy(words, at, words, kept, stride);
        }
        return kept + stride;
    }

    private static boolean isNoLarger(long[] a, int fromA, long[] b, int fromB, int count) {
        long signs = 0;
        for (int i = 0; i < count; i++) {
            signs |= b[fromB + i] - a[fromA + i];
        }
        return signs >= 0;
    }
}
