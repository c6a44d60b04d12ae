package org.slotwise.bench.jmh;

import org.slotwise.bench.baseline.Timeline;
import org.slotwise.profile.Profile;

/** The kernel's profile behind the interface that the baselines share. */
final class TreeTimeline implements Timeline {
    private final Profile profile;

    TreeTimeline(int capacity) {
        profile = new Profile(capacity);
    }

    @Override
    public long earliestFit(long from, int width, long duration) {
        return profile.earliestFit(from, width, duration);
    }

    @Override
    public void book(long start, long end, int width) {
        profile.book(start, end, width);
    }

    @Override
    public void release(long start, long end, int width) {
        profile.release(start, end, width);
    }
}
