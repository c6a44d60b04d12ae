package org.slotwise.profile;

import static org.slotwise.profile.Profile.NEVER;

import java.util.Map;
import java.util.TreeMap;

/** The obvious profile, as a sorted map from each breakpoint to the units free from there on. */
final class MapProfile {
    final TreeMap<Long, Long> steps = new TreeMap<>();
    final long capacity;

    MapProfile(long capacity) {
        this.capacity = capacity;
        steps.put(0L, capacity);
    }

    long origin() {
        return steps.firstKey();
    }

    long freeAt(long tick) {
        return steps.floorEntry(Math.max(tick, origin())).getValue();
    }

    /** Adds {@code delta} over an interval if all of it then stays from {@code floor} to the capacity. */
    boolean add(long start, long end, long delta, long floor) {
        long first = Math.max(start, origin());
        if (first >= end || delta == 0) {
            return true;
        }
        split(first);
        split(end);
        var inside = steps.subMap(first, end);
        boolean allowed = inside.values().stream().allMatch(free -> free + delta >= floor && free + delta <= capacity);
        if (allowed) {
            inside.replaceAll((tick, free) -> free + delta);
        }
        merge(first);
        merge(end);
        return allowed;
    }

    long leastFree(long start, long end) {
        long least = capacity;
        for (long tick = Math.max(start, origin()); tick < end; tick = nextBreakpoint(tick)) {
            least = Math.min(least, freeAt(tick));
        }
        return least;
    }

    long nextBreakpoint(long tick) {
        Long next = steps.higherKey(Math.max(tick, origin()));
        return next == null ? NEVER : next;
    }

    long firstShortage(long from, long width) {
        long tick = Math.max(from, origin());
        while (tick != NEVER && freeAt(tick) >= width) {
            tick = nextBreakpoint(tick);
        }
        return tick;
    }

    long freeSince(long tick, long width) {
        long since = Math.max(tick, origin());
        while (since > origin() && freeAt(since - 1) >= width) {
            since = steps.lowerKey(since);
        }
        return since;
    }

    long earliestFit(long from, long width, long duration) {
        long start = Math.max(from, origin());
        long free = freeAt(start);
        for (Map.Entry<Long, Long> next : steps.tailMap(start, false).entrySet()) {
            if (free < width) {
                start = next.getKey();
            } else if (next.getKey() - start >= duration) {
                return start;
            }
            free = next.getValue();
        }
        return free < width ? NEVER : start;
    }

    void forgetBefore(long tick) {
        if (tick > origin()) {
            split(tick);
            steps.headMap(tick).clear();
        }
    }

    void clear() {
        long origin = origin();
        steps.clear();
        steps.put(origin, capacity);
    }

    private void split(long tick) {
        if (tick != NEVER) {
            steps.put(tick, freeAt(tick));
        }
    }

    private void merge(long tick) {
        if (tick != NEVER && tick > origin() && freeAt(tick - 1) == freeAt(tick)) {
            steps.remove(tick);
        }
    }
}
