package org.slotwise.bench.baseline;

import java.util.Arrays;

/** The flat-array baseline. It trusts its caller: jobs are finite, fit the machine and are never overbooked. */
public final class FlatProfile implements SlotSearch {
    /*
     * free[i] holds from ticks[i] up to ticks[i + 1], for first <= i < end. Neighbours differ, and the last step has
     * the whole machine free, which ends every scan. Forgetting the past only moves `first`; the dead prefix is
     * reclaimed when the arrays are full. A search and an update are O(n), over contiguous memory.
     */
    private long[] ticks = new long[256];
    private int[] free = new int[256];
    private int first;
    private int end = 1;

    public FlatProfile(int capacity) {
        free[0] = capacity;
    }

    @Override
    public long earliestFit(long from, int width, long duration) {
        int step = stepAt(from);
        while (true) {
            while (free[step] < width) {
                step++;
            }
            long start = Math.max(from, ticks[step]);
            step = firstShortage(step + 1, start + duration, width);
            if (step < 0) {
                return start;
            }
        }
    }

    @Override
    public void book(long start, long end, int width) {
        change(start, end, -width);
    }

    @Override
    public void release(long start, long end, int width) {
        change(start, end, width);
    }

    /** Returns the fewest units that are free at any tick; negative if the profile was overbooked. */
    public int leastFree() {
        return Arrays.stream(free, first, end).min().orElseThrow();
    }

    /** The fewest units that are free at any tick of an interval. */
    int leastFree(long from, long until) {
        int least = Integer.MAX_VALUE;
        for (int step = stepAt(from); step < end && ticks[step] < until && least > 0; step++) {
            least = Math.min(least, free[step]);
        }
        return least;
    }

    void advanceTo(long now) {
        first = stepAt(now);
        ticks[first] = now;
    }

    int freeNow() {
        return free[first];
    }

    boolean fitsNow(int width, long duration) {
        return free[first] >= width && firstShortage(first + 1, ticks[first] + duration, width) < 0;
    }

    private int firstShortage(int from, long until, int width) {
        for (int step = from; step < end && ticks[step] < until; step++) {
            if (free[step] < width) {
                return step;
            }
        }
        return -1;
    }

    private int stepAt(long tick) {
        if (tick == ticks[first]) {
            return first;
        }
        int found = Arrays.binarySearch(ticks, first, end, tick);
        return found >= 0 ? found : -found - 2;
    }

    private void change(long from, long until, int units) {
        if (from >= until) {
            return;
        }
        if (end + 2 > ticks.length) {
            makeRoom();
        }
        int left = split(stepAt(from), from);
        int right = split(stepAt(until), until);
        for (int step = left; step < right; step++) {
            free[step] += units;
        }
        dropIfLevel(right);
        dropIfLevel(left);
    }

    private int split(int step, long tick) {
        if (ticks[step] == tick) {
            return step;
        }
        shift(step, step + 1);
        ticks[step + 1] = tick;
        return step + 1;
    }

    private void dropIfLevel(int step) {
        if (step > first && free[step] == free[step - 1]) {
            shift(step + 1, step);
        }
    }

    private void shift(int from, int to) {
        System.arraycopy(ticks, from, ticks, to, end - from);
        System.arraycopy(free, from, free, to, end - from);
        end += to - from;
    }

    private void makeRoom() {
        shift(first, 0);
        first = 0;
        if (2 * end > ticks.length) {
            ticks = Arrays.copyOf(ticks, 2 * ticks.length);
            free = Arrays.copyOf(free, ticks.length);
        }
    }
}
