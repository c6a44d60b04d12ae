package org.slotwise.engine.dispatch;

import static org.slotwise.engine.base.Ticks.NEVER;

import java.util.Arrays;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.capacity.Pool;

/**
 * What can start now in one pool: the amount that stays free, falling step by step with the length of the job. Behind
 * one reservation it has two steps, so the queue's index tests a subtree in a few comparisons and never asks the profile.
 * Steps are read only as far down as the least amount asked about.
 */
final class Staircase {
    private final Pool pool;

    /** From {@code offsets[i]} ticks after now, at most {@code levels[i]} has been free all along. */
    private long[] offsets = new long[2];

    private long[] levels = new long[2];
    private int last;
    private long now;
    private long reservedFrom;
    private long reservedTo;
    private int reserved;

    Staircase(Pool pool) {
        this.pool = pool;
    }

    /** Leaves room for a reservation that the profile does not show, which saves booking and releasing it. */
    void reserve(long start, long end, int amount) {
        reservedFrom = start;
        reservedTo = end;
        reserved = amount;
    }

    /** Forgets the steps after a booking. */
    void reset(long time) {
        now = time;
        last = 0;
        levels[0] = pool.freeAt(now);
    }

    long freeNow() {
        return levels[0];
    }

    /** The amount is at least 1. */
    boolean admits(int amount, long length) {
        int step = 0;
        while (levels[step] >= amount) {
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

    private void readStep() {
        long from = now + offsets[last];
        long drop = pool.firstShortage(from, levels[last]);
        if (reservedFrom < drop && from < reservedTo) {
            long beside = pool.firstShortage(Math.max(from, reservedFrom), levels[last] + reserved);
            drop = beside < reservedTo ? Math.min(drop, beside) : drop;
        }
        if (++last == levels.length) {
            levels = Arrays.copyOf(levels, 2 * last);
            offsets = Arrays.copyOf(offsets, 2 * last);
        }
        offsets[last] = Ticks.minus(drop, now);
        levels[last] =
                drop == NEVER ? 0 : pool.freeAt(drop) - (drop >= reservedFrom && drop < reservedTo ? reserved : 0);
    }
}
