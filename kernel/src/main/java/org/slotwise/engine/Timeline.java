package org.slotwise.engine;

import static org.slotwise.engine.Ticks.NEVER;

import org.slotwise.profile.Profile;

/**
 * The clock and one profile for each pool, asked in terms of jobs: a job fits when it fits in every pool that it
 * needs. Bookings are not checked here, because a live host can force a pool below zero; whoever books has searched
 * first, or repairs afterwards.
 */
final class Timeline {
    final Profile[] pools;
    final Profile units;
    long now;

    /** An interval that covers all that has been given back since the last compression. */
    long freedFrom = NEVER;

    long freedUntil;

    private final Jobs jobs;

    Timeline(Jobs jobs, Machine machine) {
        this.jobs = jobs;
        pools = new Profile[machine.pools.length];
        for (int pool = 0; pool < pools.length; pool++) {
            pools[pool] = new Profile(machine.pools[pool]);
        }
        units = pools[0];
    }

    void advanceTo(long tick) {
        now = tick;
        for (Profile pool : pools) {
            pool.forgetBefore(tick);
        }
    }

    long freeNow() {
        return units.freeAt(now);
    }

    void book(int row, long start, long end) {
        book(row, start, end, jobs.width[row]);
    }

    /** Books a job's further pools and this many units. */
    void book(int row, long start, long end, int width) {
        for (int pool = 0; pool < pools.length; pool++) {
            int need = pool == 0 ? width : jobs.need(row, pool);
            if (need > 0) {
                pools[pool].overbook(start, end, need);
            }
        }
    }

    void release(int row, long start, long end) {
        release(row, start, end, jobs.width[row]);
    }

    void release(int row, long start, long end, int width) {
        noteFreed(start, end);
        for (int pool = 0; pool < pools.length; pool++) {
            int need = pool == 0 ? width : jobs.need(row, pool);
            if (need > 0) {
                pools[pool].release(start, end, need);
            }
        }
    }

    void noteFreed(long start, long end) {
        freedFrom = Math.min(freedFrom, start);
        freedUntil = Math.max(freedUntil, end);
    }

    void forgetFreed() {
        freedFrom = NEVER;
        freedUntil = 0;
    }

    long earliestFit(int row, long from, long length) {
        return earliestFit(row, from, length, NEVER);
    }

    /** Asks the pools in turn, each from the last answer, until all of them agree. */
    long earliestFit(int row, long from, long length, long latestStart) {
        if (from > latestStart || from == NEVER) {
            return NEVER;
        }
        long start = units.earliestFit(from, jobs.width[row], length, latestStart);
        int agreed = 1;
        for (int pool = 1; agreed < pools.length && start != NEVER; pool = (pool + 1) % pools.length) {
            int need = jobs.need(row, pool);
            long fit = need == 0 ? start : pools[pool].earliestFit(start, need, length, latestStart);
            agreed = fit == start ? agreed + 1 : 1;
            start = fit;
        }
        return start;
    }

    /** The first tick from this one at which some pool has too little for a job. */
    long firstShortage(int row, long from) {
        long first = units.firstShortage(from, jobs.width[row]);
        for (int pool = 1; pool < pools.length; pool++) {
            int need = jobs.need(row, pool);
            if (need > 0) {
                first = Math.min(first, pools[pool].firstShortage(from, need));
            }
        }
        return first;
    }

    boolean fitsNow(int row) {
        return firstShortage(row, now) >= Ticks.plus(now, jobs.length(row));
    }

    /** The first pool that has too little for a job somewhere in an interval, or -1. */
    int shortPool(int row, long start, long end) {
        for (int pool = 0; pool < pools.length; pool++) {
            int need = jobs.need(row, pool);
            if (need > 0 && pools[pool].firstShortage(start, need) < end) {
                return pool;
            }
        }
        return -1;
    }

    /** Whether a booking that is in place shares a tick with more than a pool has. */
    boolean collides(int row, long start, long end) {
        for (int pool = 0; pool < pools.length && start < end; pool++) {
            if (jobs.need(row, pool) > 0 && pools[pool].firstShortage(Math.max(start, now), 0) < end) {
                return true;
            }
        }
        return false;
    }

    /** The next tick at which what is free of any pool changes. */
    long nextBreakpoint(long tick) {
        long next = NEVER;
        for (Profile pool : pools) {
            next = Math.min(next, pool.nextBreakpoint(tick));
        }
        return next;
    }

    /** The most that can be forced into a pool over an interval before what is free can no longer be counted. */
    long mostToForce(int pool, long start, long end) {
        return Integer.MAX_VALUE + Math.min(0, pools[pool].leastFree(start, Math.max(start, end)));
    }

    boolean canForce(int row, long start, long end) {
        for (int pool = 0; pool < pools.length; pool++) {
            if (jobs.need(row, pool) > mostToForce(pool, start, end)) {
                return false;
            }
        }
        return true;
    }

    boolean isOverbooked() {
        return nextOverbooked(now) != NEVER;
    }

    /** The first tick from this one at which more is booked of some pool than it has. */
    long nextOverbooked(long from) {
        long first = NEVER;
        for (Profile pool : pools) {
            first = Math.min(first, pool.firstShortage(from, 0));
        }
        return first;
    }
}
