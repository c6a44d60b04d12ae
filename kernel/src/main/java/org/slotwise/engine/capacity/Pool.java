package org.slotwise.engine.capacity;

import java.util.Arrays;
import org.slotwise.engine.base.Columns;
import org.slotwise.profile.Profile;

/** The queries of a pool's {@link Profile}. Only this package can change it. */
public final class Pool {
    /**
     * In a large profile it costs as much to drop one past step as many, so that is done only every this many ticks.
     */
    private static final int TICKS_TO_FORGET = 16;

    private static final int FEW_STEPS = 256;
    private static final long UNKNOWN = Long.MIN_VALUE;

    private Profile profile;
    private long now;
    private int ticksSeen;

    private long[] copiedTicks = {};
    private long[] copiedFree = {};

    /** What the pool has. Above what a profile can count, nothing is booked. */
    private long size;

    /** Grows with every change to what is free. */
    private long version;

    /** What is free now, or UNKNOWN. */
    private long freeNow = UNKNOWN;

    Pool(long size) {
        this.size = size;
        profile = new Profile(Math.max(1, size));
    }

    public boolean isCounted() {
        return size <= Integer.MAX_VALUE;
    }

    /** Whether a change of size would decide whether the pool is counted. */
    public boolean changesCounting(long amount) {
        return isCounted() != (size + amount <= Integer.MAX_VALUE);
    }

    long now() {
        return now;
    }

    void advanceTo(long tick) {
        now = tick;
        freeNow = UNKNOWN;
        if (profile.breakpoints() <= FEW_STEPS || ++ticksSeen % TICKS_TO_FORGET == 0) {
            profile.forgetBefore(tick);
        }
    }

    /** The profile with its origin at now. The caller may change it, so this counts as a change. */
    Profile current() {
        profile.forgetBefore(now);
        noteChange();
        return profile;
    }

    void take(long start, long end, long amount) {
        if (isCounted() && end > now) {
            noteChange();
            profile.overbook(Math.max(start, now), end, amount);
        }
    }

    void give(long start, long end, long amount) {
        if (isCounted() && end > now) {
            noteChange();
            profile.release(Math.max(start, now), end, amount);
        }
    }

    /** Takes the clock and the steps of a pool of the same size. */
    void become(Pool original) {
        now = original.now;
        copiedTicks = Columns.holding(copiedTicks, original.breakpoints());
        copiedFree = Columns.holding(copiedFree, original.breakpoints());
        current().setSteps(copiedTicks, copiedFree, original.getSteps(copiedTicks, copiedFree));
    }

    /**
     * Adds to what the pool has, from now on. A profile's capacity is fixed, so it makes a new one. Nothing may be
     * booked if the pool shrinks to a size that can be counted.
     */
    void grow(long amount) {
        boolean wasCounted = isCounted();
        size += amount;
        if (amount == 0 || (!wasCounted && !isCounted())) {
            return;
        }
        Profile larger = new Profile(Math.max(1, Math.min(size, Integer.MAX_VALUE)));
        larger.forgetBefore(current().origin());
        if (isCounted()) {
            long[] ticks = new long[profile.breakpoints()];
            long[] free = new long[ticks.length];
            profile.getSteps(ticks, free);
            Arrays.setAll(free, step -> free[step] + larger.capacity() - profile.capacity());
            larger.setSteps(ticks, free, ticks.length);
        }
        profile = larger;
    }

    private void noteChange() {
        version++;
        freeNow = UNKNOWN;
    }

    public long version() {
        return version;
    }

    public long freeNow() {
        freeNow = freeNow == UNKNOWN ? profile.freeAt(now) : freeNow;
        return freeNow;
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
