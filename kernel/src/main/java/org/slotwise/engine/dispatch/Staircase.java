package org.slotwise.engine.dispatch;

import static org.slotwise.engine.base.Ticks.NEVER;

import java.util.Arrays;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.capacity.Pool;

/**
 * What can start now in one pool: the amount that stays free, falling step by step with the end of the job. Behind one
 * reservation it has two steps, so the queue's index tests a subtree in a few comparisons and never asks the profile.
 * Steps are read only as far down as the least amount asked about, and are kept while jobs only come and start.
 */
final class Staircase {
    private final Pool pool;

    /** From {@code ticks[i]} on, at most {@code levels[i]} has been free all along. The first tick is now. */
    private long[] ticks = new long[2];

    private long[] levels = new long[2];
    private int last;

    /** The version of the pool that the steps are true for. */
    private long version = -1;

    Staircase(Pool pool) {
        this.pool = pool;
    }

    void measure(long now) {
        if (version != pool.version() || pool.freeNow() != levels[0] || last == 0 || ticks[1] <= now) {
            forget();
        }
        ticks[0] = now;
    }

    /** Call when a job has taken an amount from now until {@code end}. */
    void noteStart(int amount, long end) {
        if (pool.version() > version + 1) { // More has been booked than this job.
            forget();
            return;
        }
        int kept = 0;
        for (int step = 0; step <= last; step++) {
            if (ticks[step] < end || ticks[step] == NEVER || levels[step] < levels[kept - 1]) {
                levels[kept] = ticks[step] < end ? levels[step] - amount : levels[step];
                ticks[kept++] = ticks[step];
            }
        }
        last = kept - 1;
        version = pool.version();
    }

    long freeNow() {
        return levels[0];
    }

    /**
     * A bound from the first two steps, while something is free. It takes no branch, since a walk asks it of every
     * class.
     */
    long roughlyWidest(long length) {
        if (last == 0) {
            readStep();
        }
        long isLonger = (Ticks.minus(ticks[1], ticks[0]) - length) >> (Long.SIZE - 1);
        return levels[0] + ((levels[1] - levels[0]) & isLonger);
    }

    /** The amount is at least 1. */
    boolean admits(int amount, long length) {
        long end = Ticks.plus(ticks[0], length);
        int step = 0;
        while (levels[step] >= amount) {
            if (step == last) {
                readStep();
            }
            if (end <= ticks[++step]) {
                return true;
            }
        }
        return false;
    }

    private void forget() {
        last = 0;
        levels[0] = pool.freeNow();
        version = pool.version();
    }

    private void readStep() {
        long drop = pool.firstShortage(ticks[last], levels[last]);
        if (++last == levels.length) {
            levels = Arrays.copyOf(levels, 2 * last);
            ticks = Arrays.copyOf(ticks, 2 * last);
        }
        ticks[last] = drop;
        levels[last] = drop == NEVER ? 0 : pool.freeAt(drop);
    }
}
