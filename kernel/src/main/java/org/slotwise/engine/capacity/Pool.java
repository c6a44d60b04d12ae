package org.slotwise.engine.capacity;

import org.slotwise.profile.Profile;

/** The questions that a pool's {@link Profile} answers. Only this package can change it. */
public final class Pool {
    final Profile profile;

    Pool(long capacity) {
        profile = new Profile(capacity);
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

    public long freeSince(long tick, long amount) {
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
