package org.slotwise.bench.loads;

import org.slotwise.bench.baseline.SlotSearch;
import org.slotwise.profile.Profile;

/** The kernel's profile behind the interface that the baselines share. */
public final class TreeTimeline implements SlotSearch {
    private final Profile profile;

    public TreeTimeline(int capacity) {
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
