package org.slotwise.engine.capacity;

import java.util.Arrays;
import org.slotwise.profile.Profile;

/** The questions that a pool's {@link Profile} answers. Only this package can change it. */
public final class Pool {
    /** In a large profile dropping past steps costs as much for one as for many, so it waits, and questions are clipped. */
    private static final int TICKS_TO_FORGET = 16;

    private static final int FEW_STEPS = 256;

    private Profile profile;
    private long now;
    private int ticksSeen;

    /** What the pool has. Above what a profile can count, nothing is booked. */
    private long size;

    Pool(long size) {
        this.size = size;
        profile = new Profile(Math.max(1, size));
    }

    public boolean isCounted() {
        return size <= Integer.MAX_VALUE;
    }

    long now() {
        return now;
    }

    void advanceTo(long tick) {
        now = tick;
        if (profile.breakpoints() <= FEW_STEPS || ++ticksSeen % TICKS_TO_FORGET == 0) {
            profile.forgetBefore(tick);
        }
    }

    /** The profile with its origin at now. */
    Profile current() {
        profile.forgetBefore(now);
        return profile;
    }

    void take(long start, long end, long amount) {
        if (isCounted() && end > now) {
            profile.overbook(Math.max(start, now), end, amount);
        }
    }

    void give(long start, long end, long amount) {
        if (isCounted() && end > now) {
            profile.release(Math.max(start, now), end, amount);
        }
    }

    /** Takes the clock and the steps of a pool of the same size. */
    void become(Pool original) {
        now = original.now;
        long[] ticks = new long[original.breakpoints()];
        long[] free = new long[ticks.length];
        original.getSteps(ticks, free);
        current().setSteps(ticks, free, ticks.length);
    }

    /** Adds to what the pool has, from now on. A profile's capacity is fixed, so it makes a new one. */
    void grow(long amount) {
        if (amount == 0 || !isCounted()) {
            return;
        }
        size += amount;
        Profile larger = new Profile(Math.min(size, Integer.MAX_VALUE));
        larger.forgetBefore(current().origin());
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
        return profile.freeAt(Math.max(tick, now));
    }

    public long leastFree(long start, long end) {
        return profile.leastFree(Math.max(start, now), Math.max(end, now));
    }

    public long firstShortage(long from, long amount) {
        return profile.firstShortage(Math.max(from, now), amount);
    }

    long freeSince(long tick, long amount) {
        return Math.max(now, profile.freeSince(Math.max(tick, now), amount));
    }

    public long earliestFit(long from, long amount, long length, long latestStart) {
        return profile.earliestFit(Math.max(from, now), amount, length, latestStart);
    }

    public long nextBreakpoint(long tick) {
        return profile.nextBreakpoint(Math.max(tick, now));
    }

    public int breakpoints() {
        return current().breakpoints();
    }

    public int getSteps(long[] ticks, long[] free) {
        return current().getSteps(ticks, free);
    }
}
