package org.slotwise.engine.capacity;

import java.util.Arrays;
import org.slotwise.profile.Profile;

/** The questions that a pool's {@link Profile} answers. Only this package can change it. */
public final class Pool {
    Profile profile;

    /** What the pool has. Above what a profile can count, nothing is booked. */
    private long size;

    Pool(long size) {
        this.size = size;
        profile = new Profile(Math.max(1, size));
    }

    public boolean isCounted() {
        return size <= Integer.MAX_VALUE;
    }

    void take(long start, long end, long amount) {
        if (isCounted()) {
            profile.overbook(start, end, amount);
        }
    }

    void give(long start, long end, long amount) {
        if (isCounted()) {
            profile.release(start, end, amount);
        }
    }

    /** Adds to what the pool has, from now on. A profile's capacity is fixed, so it makes a new one. */
    void grow(long amount) {
        if (amount == 0 || !isCounted()) {
            return;
        }
        size += amount;
        Profile larger = new Profile(Math.min(size, Integer.MAX_VALUE));
        larger.forgetBefore(profile.origin());
        if (isCounted()) {
            long[] ticks = new long[profile.breakpoints()];
            long[] free = new long[ticks.length];
            profile.getSteps(ticks, free);
            Arrays.setAll(free, step -> free[step] + size - profile.capacity());
            larger.setSteps(ticks, free, ticks.length);
        }
        profile = larger;
    }

    public long capacity() {
        return profile.capacity();
    }

    public long freeAt(long tick) {
        return profile.freeAt(tick);
    }

    public long leastFree(long start, long end) {
        return profile.leastFree(start, end);
    }

    public long firstShortage(long from, long amount) {
        return profile.firstShortage(from, amount);
    }

    long freeSince(long tick, long amount) {
        return profile.freeSince(tick, amount);
    }

    public long earliestFit(long from, long amount, long length, long latestStart) {
        return profile.earliestFit(from, amount, length, latestStart);
    }

    public long nextBreakpoint(long tick) {
        return profile.nextBreakpoint(tick);
    }

    public int breakpoints() {
        return profile.breakpoints();
    }

    public int getSteps(long[] ticks, long[] free) {
        return profile.getSteps(ticks, free);
    }
}
