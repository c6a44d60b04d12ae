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
    /** The number of pools. */
    public final int pools;

    public final PoolSearch jointSearch;
    public long now;

    /** An interval that covers all that has been given back since the last compression. */
    public long freedFrom = NEVER;

    public long freedUntil;

    private final JobTable jobs;
    private final Profile[] profiles;
    private final Profile units;
    private final Backlog backlog;

    /** Whether the units' profile has yet to hear of the time or of the backlog. */
    private boolean behind;

    /** What that profile has free from now until a tick, as long as nobody is handed it. */
    private long level;

    private long levelUntil;

    public Bookings(JobTable jobs, Machine machine) {
        this.jobs = jobs;
        pools = machine.pools.length;
        profiles = new Profile[pools];
        for (int pool = 0; pool < pools; pool++) {
            profiles[pool] = new Profile(machine.pools[pool]);
        }
        units = profiles[0];
        jointSearch = new PoolSearch(jobs, profiles);
        backlog = new Backlog(jobs);
    }

    /** A pool's profile, which is up to date until the time moves or {@link #bookFromNow} is called. */
    public Profile pool(int pool) {
        return pool == 0 ? units() : profiles[pool];
    }

    public Profile units() {
        if (behind) {
            catchUp();
        }
        levelUntil = 0;
        return units;
    }

    private void catchUp() {
        behind = false;
        units.forgetBefore(now);
        backlog.bookAll(units);
    }

    public long capacity(int pool) {
        return profiles[pool].capacity();
    }

    public void advanceTo(long tick) {
        now = tick;
        behind = true;
        for (int pool = 1; pool < pools; pool++) {
            profiles[pool].forgetBefore(tick);
        }
    }

    /** Exact in a pass. Before a dispatch has dealt with the runs that are past their end, it may be too low. */
    public long freeNow() {
        if (now >= levelUntil) {
            units.forgetBefore(now);
            level = units.freeAt(now);
            levelUntil = units.nextBreakpoint(now);
        }
        return level - backlog.units();
    }

    /** Books a job that has nothing booked and fits now. When it leaves, {@link #withdraw} must be tried first. */
    public void bookFromNow(int row, long end) {
        if (pools == 1) {
            behind = true;
            backlog.add(row, end);
        } else {
            book(row, now, end);
        }
    }

    /** Takes back a booking from {@link #bookFromNow} if the profile does not show it, and returns whether it did. */
    public boolean withdraw(int row) {
        return backlog.remove(row);
    }

    public void book(int row, long start, long end) {
        book(row, start, end, jobs.width[row]);
    }

    /** Books a job's further pools and this many units. */
    public void book(int row, long start, long end, int width) {
        for (int pool = 0; pool < pools; pool++) {
            int need = pool == 0 ? width : jobs.need(row, pool);
            if (need > 0) {
                pool(pool).overbook(start, end, need);
            }
        }
    }

    public void release(int row, long start, long end) {
        release(row, start, end, jobs.width[row]);
    }

    public void release(int row, long start, long end, int width) {
        noteFreed(start, end);
        for (int pool = 0; pool < pools; pool++) {
            int need = pool == 0 ? width : jobs.need(row, pool);
            if (need > 0) {
                pool(pool).release(start, end, need);
            }
        }
    }

    /** Frees every pool for ever. */
    public void clear() {
        jointSearch.noteFreed(now);
        for (int pool = 0; pool < pools; pool++) {
            pool(pool).clear();
        }
    }

    /** Whoever gives a profile more than it had must say so here. */
    public void noteFreed(long start, long end) {
        jointSearch.noteFreed(start);
        freedFrom = Math.min(freedFrom, start);
        freedUntil = Math.max(freedUntil, end);
    }

    public void forgetFreed() {
        freedFrom = NEVER;
        freedUntil = 0;
    }

    public long earliestFit(int row, long from, long length) {
        return earliestFit(row, from, length, NEVER);
    }

    public long earliestFit(int row, long from, long length, long latestStart) {
        if (from > latestStart || from == NEVER) {
            return NEVER;
        }
        Profile current = units();
        return pools == 1
                ? current.earliestFit(from, jobs.width[row], length, latestStart)
                : jointSearch.earliestFit(row, from, length, latestStart);
    }

    /** The first tick from this one at which some pool has too little for a job. */
    public long firstShortage(int row, long from) {
        long first = units().firstShortage(from, jobs.width[row]);
        for (int pool = 1; pool < pools; pool++) {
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
        for (int pool = 0; pool < pools; pool++) {
            int need = jobs.need(row, pool);
            if (need > 0 && pool(pool).firstShortage(start, need) < end) {
                return pool;
            }
        }
        return -1;
    }

    /** Whether a booking that is in place shares a tick with more than a pool has. */
    public boolean collides(int row, long start, long end) {
        for (int pool = 0; pool < pools && start < end; pool++) {
            if (jobs.need(row, pool) > 0 && pool(pool).firstShortage(Math.max(start, now), 0) < end) {
                return true;
            }
        }
        return false;
    }

    /** The next tick at which what is free of any pool changes. */
    public long nextBreakpoint(long tick) {
        long next = NEVER;
        for (int pool = 0; pool < pools; pool++) {
            next = Math.min(next, pool(pool).nextBreakpoint(tick));
        }
        return next;
    }

    /** The most that can be forced into a pool over an interval before what is free can no longer be counted. */
    public long mostToForce(int pool, long start, long end) {
        return Integer.MAX_VALUE + Math.min(0, pool(pool).leastFree(start, Math.max(start, end)));
    }

    public boolean canForce(int row, long start, long end) {
        for (int pool = 0; pool < pools; pool++) {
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
        for (int pool = 0; pool < pools; pool++) {
            first = Math.min(first, pool(pool).firstShortage(from, 0));
        }
        return first;
    }
}
