package org.slotwise.engine.dispatch;

import static org.slotwise.engine.base.Ticks.NEVER;

import java.util.Arrays;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.capacity.Pool;
import org.slotwise.engine.jobs.RowTrees;

/**
 * What can start now, as a staircase: the units that stay free, falling step by step with the length of the job.
 * Behind one reservation it has two steps, so the queue's index tests a subtree in a few comparisons and never asks
 * the profile. Steps are read only as far down as the narrowest width asked about.
 */
final class Headroom implements RowTrees.Filter {
    private final Bookings bookings;
    /** From {@code offsets[i]} ticks after now, at most {@code levels[i]} units have been free all along. */
    private long[] offsets = new long[2];

    private long[] levels = new long[2];
    private int last;
    private long reservedFrom;
    private long reservedTo;
    private int reservedWidth;

    Headroom(Bookings bookings) {
        this.bookings = bookings;
    }

    /** Leaves room for a reservation that the profile does not show, which saves booking and releasing it. */
    void reserve(long start, long end, int width) {
        reservedFrom = start;
        reservedTo = end;
        reservedWidth = width;
    }

    void reserveNothing() {
        reserve(NEVER, NEVER, 0);
    }

    /** Forgets the steps after a booking, and returns the units free now. */
    long reset() {
        last = 0;
        levels[0] = bookings.freeNow();

        return levels[0];
    }

    @Override
    public boolean admits(int width, long length) {
        int step = 0;
        while (levels[step] >= width) {
            if (step == last) {
                readStep();
            }
            step++;
            if (length <= offsets[step]) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean admitsNeed(int furtherPool, int need) {
        return need == 0 || need <= bookings.pool(furtherPool).freeAt(bookings.now());
    }

    private void readStep() {
        Pool units = bookings.units();
        long from = bookings.now() + offsets[last];
        long drop = units.firstShortage(from, levels[last]);
        if (reservedFrom < drop && from < reservedTo) {
            long beside = units.firstShortage(Math.max(from, reservedFrom), levels[last] + reservedWidth);
            drop = beside < reservedTo ? Math.min(drop, beside) : drop;
        }
        long reserved = drop >= reservedFrom && drop < reservedTo ? reservedWidth : 0;
        endStep(drop, drop == NEVER ? 0 : units.freeAt(drop) - reserved);
    }

    private void endStep(long drop, long level) {
        last++;
        if (last == levels.length) {
            levels = Arrays.copyOf(levels, 2 * last);
            offsets = Arrays.copyOf(offsets, 2 * last);
        }
        offsets[last] = Ticks.minus(drop, bookings.now());
        levels[last] = level;
    }
}
