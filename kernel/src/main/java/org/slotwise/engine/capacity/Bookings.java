package org.slotwise.engine.capacity;

import static org.slotwise.engine.base.Ticks.NEVER;

import org.slotwise.engine.base.Machine;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.profile.Profile;

/**
 * The clock and one profile for each pool, asked in terms of jobs: a job fits when it fits in every pool that it
 * needs. Bookings are not checked here, because a live host can force a pool below zero; whoever books has searched
 * first, or repairs afterwards.
 */
public final class Bookings {

    public final FreedTime freed = new FreedTime();
    public final PoolSearch search;

    private final JobTable jobs;
    private final Pool[] pools;
    private final Profile units;
    private long now;

    public Bookings(JobTable jobs, Machine machine) {
        this.jobs = jobs;
        pools = new Pool[machine.pools().size()];
        for (int pool = 0; pool < pools.length; pool++) {
            pools[pool] = new Pool(machine.pools().get(pool));
        }
        units = pools[0].profile;
        search = new PoolSearch(jobs, pools, freed);
    }

    public long now() {
        return now;
    }

    public int pools() {
        return pools.length;
    }

    public Pool pool(int pool) {
        return pools[pool];
    }

    public Pool units() {
        return pools[0];
    }

    /** Whether a job fits wherever its width is free. If not, the units only rule starts out. */
    public boolean totalsDecide() {
        return pools.length == 1;
    }

    public void advanceTo(long tick) {
        now = tick;
        for (Pool pool : pools) {
            pool.profile.forgetBefore(tick);
        }
    }

    public long freeNow() {
        return units.freeAt(now);
    }

    public void book(int row, long start, long end) {
        book(row, start, end, jobs.width(row));
    }

    /** Books a job's further pools and this many units. */
    public void book(int row, long start, long end, int width) {
        for (int pool = 0; pool < pools.length; pool++) {
            int need = pool == 0 ? width : jobs.need(row, pool);
            if (need > 0) {
                pools[pool].profile.overbook(start, end, need);
            }
        }
    }

    public void release(int row, long start, long end) {
        release(row, start, end, jobs.width(row));
    }

    public void release(int row, long start, long end, int width) {
        freed.note(start, end);
        for (int pool = 0; pool < pools.length; pool++) {
            int need = pool == 0 ? width : jobs.need(row, pool);
            if (need > 0) {
                pools[pool].profile.release(start, end, need);
            }
        }
    }

    /** Frees every pool for ever. */
    public void clear() {
        freed.note(now, NEVER);
        for (Pool pool : pools) {
            pool.profile.clear();
        }
    }

    /** Takes an amount of a pool for no job, or gives it back if it is negative. */
    public void adjust(int pool, long start, long end, long amount) {
        if (amount >= 0) {
            pools[pool].profile.overbook(start, end, amount);
        } else {
            pools[pool].profile.release(start, end, -amount);
            freed.note(start, end);
        }
    }

    /** Replaces what is free of the units, as {@link Profile#setSteps} does. */
    public void rewriteUnits(long[] ticks, long[] free, int count) {
        units.setSteps(ticks, free, count);
        freed.note(now, NEVER);
    }

    public long earliestFit(int row, long from, long length) {
        return earliestFit(row, from, length, NEVER);
    }

    public long earliestFit(int row, long from, long length, long latestStart) {
        if (from > latestStart || from == NEVER) {
            return NEVER;
        }
        return totalsDecide()
                ? units.earliestFit(from, jobs.width(row), length, latestStart)
                : search.earliestFit(row, from, length, latestStart);
    }

    /** The first tick from this one at which some pool has too little for a job. */
    public long firstShortage(int row, long from) {
        long first = units().firstShortage(from, jobs.width(row));
        for (int pool = 1; pool < pools.length; pool++) {
            int need = jobs.need(row, pool);
            if (need > 0) {
                first = Math.min(first, pool(pool).firstShortage(from, need));
            }
        }
        return first;
    }

    public boolean fitsNow(int row) {
        return firstShortage(row, now) >= Ticks.plus(now, jobs.length(row));
    }

    /** The first pool that has too little for a job somewhere in an interval, or -1. */
    public int shortPool(int row, long start, long end) {
        for (int pool = 0; pool < pools.length; pool++) {
            int need = jobs.need(row, pool);
            if (need > 0 && pool(pool).firstShortage(start, need) < end) {
                return pool;
            }
        }
        return -1;
    }

    /** Whether a booking that is in place shares a tick with more than a pool has. */
    public boolean collides(int row, long start, long end) {
        for (int pool = 0; pool < pools.length && start < end; pool++) {
            if (jobs.need(row, pool) > 0 && pool(pool).firstShortage(Math.max(start, now), 0) < end) {
                return true;
            }
        }
        return false;
    }

    /** The next tick at which what is free of any pool changes. */
    public long nextBreakpoint(long tick) {
        long next = NEVER;
        for (int pool = 0; pool < pools.length; pool++) {
            next = Math.min(next, pool(pool).nextBreakpoint(tick));
        }
        return next;
    }

    /** The most that can be forced into a pool over an interval before what is free can no longer be counted. */
    public long mostToForce(int pool, long start, long end) {
        return Integer.MAX_VALUE + Math.min(0, pool(pool).leastFree(start, Math.max(start, end)));
    }

    public boolean canForce(int row, long start, long end) {
        for (int pool = 0; pool < pools.length; pool++) {
            if (jobs.need(row, pool) > mostToForce(pool, start, end)) {
                return false;
            }
        }
        return true;
    }

    public boolean isOverbooked() {
        return nextOverbooked(now) != NEVER;
    }

    /** The first tick from this one at which more is booked of some pool than it has. */
    public long nextOverbooked(long from) {
        long first = NEVER;
        for (int pool = 0; pool < pools.length; pool++) {
            first = Math.min(first, pool(pool).firstShortage(from, 0));
        }
        return first;
    }
}
