package org.slotwise.bench.baseline;

import java.util.Arrays;

/** The flat-array baseline for a machine with three pools: one list of ticks, and what is free of each pool there. */
public final class FlatPools {
    private long[] ticks = new long[256];
    private final int[][] free = new int[3][256];
    private int steps = 1;

    public FlatPools(int[] sizes) {
        for (int pool = 0; pool < free.length; pool++) {
            free[pool][0] = sizes[pool];
        }
    }

    /** Returns the first tick from which all three needs are free for {@code duration} ticks. */
    public long earliestFit(int[] needs, long duration) {
        int[] first = free[0];
        int[] second = free[1];
        int[] third = free[2];
        int ofFirst = needs[0];
        int ofSecond = needs[1];
        int ofThird = needs[2];
        for (int step = 0; ; ) {
            while (first[step] < ofFirst || second[step] < ofSecond || third[step] < ofThird) {
                step++;
            }
            long start = ticks[step];
            do {
                if (++step == steps || ticks[step] - start >= duration) {
                    return start;
                }
            } while (first[step] >= ofFirst && second[step] >= ofSecond && third[step] >= ofThird);
        }
    }

    /** Takes the needs over [start, end). */
    public void book(long start, long end, int[] needs) {
        int left = split(start);
        int right = split(end);
        for (int pool = 0; pool < free.length; pool++) {
            for (int step = left; step < right; step++) {
                free[pool][step] -= needs[pool];
            }
        }
    }

    /** Whether any pool has less than nothing free at some tick. */
    public boolean isOverbooked() {
        return Arrays.stream(free).flatMapToInt(Arrays::stream).anyMatch(amount -> amount < 0);
    }

    private int split(long tick) {
        int found = Arrays.binarySearch(ticks, 0, steps, tick);
        if (found >= 0) {
            return found;
        }
        if (steps == ticks.length) {
            ticks = Arrays.copyOf(ticks, 2 * steps);
            Arrays.setAll(free, pool -> Arrays.copyOf(free[pool], 2 * steps));
        }
        int at = -found - 1;
        System.arraycopy(ticks, at, ticks, at + 1, steps - at);
        ticks[at] = tick;
        for (int[] amounts : free) {
            System.arraycopy(amounts, at - 1, amounts, at, steps - at + 1);
        }
        steps++;
        return at;
    }
}
