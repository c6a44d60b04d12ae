package org.slotwise.bench.baseline;

import java.util.Arrays;

/**
 * One greedy pass over a workflow: latest finish first, each member at its earliest fit. The steps are one array of ticks
 * and one of what is free, with the pools of a step side by side. A pass allocates nothing.
 */
public final class FlatWorkflow {
    private final int[] sizes;
    private final int[] length;
    private final int[][] needs;
    private final int[][] after;
    private final int pools;
    private final int[] tail;
    private final long[] order;
    private final long[] starts;
    private final long[] ticks;
    private final int[] free;
    private int steps;

    /** Each member's prerequisites, in {@code after}, come before it. */
    public FlatWorkflow(int[] sizes, int[] length, int[][] needs, int[][] after) {
        this.sizes = sizes;
        this.length = length;
        this.needs = needs;
        this.after = after;
        pools = sizes.length;
        tail = new int[length.length];
        order = new long[length.length];
        starts = new long[length.length];
        ticks = new long[length.length + 1];
        free = new int[ticks.length * pools];
    }

    /** Plans all members on an empty machine, and returns their starts in an array that the next pass reuses. */
    public long[] pass() {
        sortByLatestFinish();
        steps = 1;
        System.arraycopy(sizes, 0, free, 0, pools);
        for (long key : order) {
            int member = (int) key;
            long release = 0;
            for (int before : after[member]) {
                release = Math.max(release, starts[before] + length[before]);
            }
            starts[member] = place(release, length[member], needs[member]);
        }
        return starts;
    }

    private void sortByLatestFinish() {
        Arrays.fill(tail, 0);
        for (int member = length.length - 1; member >= 0; member--) {
            for (int before : after[member]) {
                tail[before] = Math.max(tail[before], tail[member] + length[member]);
            }
            order[member] = ((long) -tail[member] << Integer.SIZE) | member;
        }
        Arrays.sort(order);
    }

    /** A release is 0 or a finish, so every start is a breakpoint already, and only the end may add one. */
    private long place(long release, int duration, int[] need) {
        int first = Arrays.binarySearch(ticks, 0, steps, release);
        int past = first;
        while (past < steps && ticks[past] - ticks[first] < duration) {
            if (!fits(past++, need)) {
                first = past;
            }
        }
        long end = ticks[first] + duration;
        if (past == steps || ticks[past] != end) {
            System.arraycopy(ticks, past, ticks, past + 1, steps - past);
            System.arraycopy(free, (past - 1) * pools, free, past * pools, (steps - past + 1) * pools);
            ticks[past] = end;
            steps++;
        }
        for (int step = first; step < past; step++) {
            for (int pool = 0; pool < pools; pool++) {
                free[step * pools + pool] -= need[pool];
            }
        }
        return ticks[first];
    }

    private boolean fits(int step, int[] need) {
        int spare = 0;
        for (int pool = 0; pool < pools; pool++) {
            spare |= free[step * pools + pool] - need[pool];
        }
        return spare >= 0;
    }
}
