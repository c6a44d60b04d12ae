package org.slotwise.profile;

import java.util.Arrays;

/**
 * The leaves of the tree: steps in two parallel arrays, where {@code free[i]} holds from {@code times[i]} until the
 * next step. A leaf is a range {@code [lo, hi)} within one block; a lone root leaf may use the whole of the arrays.
 */
final class Steps {
    /** As many steps as a mask has bits. */
    static final int BLOCK = 64;

    private static final int NONE = -1;

    long[] times = new long[4];
    int[] free = new int[4];

    /** What {@link #select} found: the steps {@code [first, last)}, and the extremes of their free units. */
    int first;

    int last;
    int least;
    int most;

    /** The step at which the last search ended, where a booking is likely to follow. Only a guess. */
    int lastFit;

    private int used;
    private int recycled = NONE;

    /** Returns the last index in {@code [lo, hi)} whose time is at most {@code tick}, or {@code lo}. */
    static int floorIndex(long[] times, int lo, int hi, long tick) {
        int index = lo;
        for (int count = hi - lo; count > 1; ) {
            int half = count >>> 1;
            index += half & ~(int) ((tick - times[index + half]) >> 63); // No branch to mispredict.
            count -= half;
        }
        return index;
    }

    /** Returns the step of a leaf that holds {@code tick}. */
    int find(int lo, int hi, long tick) {
        return lo + 1 == hi || tick < times[lo + 1] ? lo : floorIndex(times, lo + 1, hi, tick);
    }

    /** Selects the steps of a leaf that meet {@code [start, end)}. */
    void select(int lo, int hi, long start, long end) {
        int step = lastFit >= lo && lastFit < hi && times[lastFit] == start ? lastFit : find(lo, hi, start);
        first = step;
        int low = free[step];
        int high = low;
        for (step++; step < hi && times[step] < end; step++) {
            low = Math.min(low, free[step]);
            high = Math.max(high, free[step]);
        }
        last = step;
        least = low;
        most = high;
    }

    /**
     * Adds {@code delta} over the selected interval, splitting and merging the steps at its edges, and returns the
     * change in their number. The leaf must have room for two more.
     */
    int addToSelection(int lo, int hi, long leafEnd, long start, long end, int delta) {
        int after = free[last - 1];
        int atEnd = end < (last < hi ? times[last] : leafEnd) ? 1 : last < hi && free[last] == after + delta ? -1 : 0;
        int atStart = times[first] < start ? 1 : first > lo && free[first - 1] == free[first] + delta ? -1 : 0;
        int tail = atEnd < 0 ? last + 1 : last;
        int growth = atStart + atEnd;
        if (growth > 0) {
            move(tail, tail + growth, hi - tail);
        }
        shiftSelection(atStart, start, delta);
        if (growth < 0) {
            move(tail, tail + growth, hi - tail);
        }
        if (atEnd > 0) {
            times[last + atStart] = end;
            free[last + atStart] = after;
        }
        return growth;
    }

    private void shiftSelection(int shift, long start, int delta) {
        if (shift > 0) {
            for (int step = last; step > first; step--) {
                times[step] = times[step - 1];
                free[step] = free[step - 1] + delta;
            }
            times[first + 1] = start;
        } else if (shift < 0) {
            for (int step = first + 1; step < last; step++) {
                times[step - 1] = times[step];
                free[step - 1] = free[step] + delta;
            }
        } else {
            add(first, last, delta);
        }
    }

    void add(int lo, int hi, int delta) {
        for (int step = lo; step < hi; step++) {
            free[step] += delta;
        }
    }

    /** Returns the first step in {@code [lo, hi)} with fewer than {@code width} free, or {@code hi}. */
    int firstBelow(int lo, int hi, long width) {
        int step = lo;
        while (step < hi && free[step] >= width) {
            step++;
        }
        return step;
    }

    /** Returns the last step in {@code [lo, hi)} with fewer than {@code width} free, or {@code lo - 1}. */
    int lastBelow(int lo, int hi, long width) {
        int step = hi - 1;
        while (step >= lo && free[step] >= width) {
            step--;
        }
        return step;
    }

    /** Returns a mask whose bit i tells whether step {@code lo + i} has {@code width} free. */
    long wideEnough(int lo, int hi, long width) {
        long mask = 0;
        for (int step = hi - 1; step >= lo; step--) {
            mask = mask + mask + ((width - 1 - free[step]) >>> 63);
        }
        return mask;
    }

    void move(int from, int to, int count) {
        System.arraycopy(times, from, times, to, count);
        System.arraycopy(free, from, free, to, count);
    }

    void ensureLength(int length) {
        if (length > times.length) {
            int grown = Math.max(length, times.length + (times.length >> 1));
            times = Arrays.copyOf(times, grown);
            free = Arrays.copyOf(free, grown);
        }
    }

    /** Declares the first {@code blocks} blocks taken and all others free. */
    void resetBlocks(int blocks) {
        used = blocks * BLOCK;
        recycled = NONE;
        ensureLength(used);
    }

    /** Returns the first index of an unused block. */
    int allocate() {
        int block = recycled;
        if (block != NONE) {
            recycled = free[block];
            return block;
        }
        used += BLOCK;
        ensureLength(used);
        return used - BLOCK;
    }

    /** Takes back the block that holds {@code step}. */
    void recycle(int step) {
        int block = step & -BLOCK;
        free[block] = recycled;
        recycled = block;
    }
}
