package org.slotwise.lottery;

import static org.slotwise.lottery.Lottery.MAX_TICKETS;

import java.util.Arrays;

/** The tickets of all ids, laid end to end in id order. */
final class TicketTree {
    /*
     * A tree of sums with fan-out 16 and an array for each level: level 0 has a node for each id, and the top level one
     * node. A node holds base + ageing x gained tickets, where ageing counts the entries below it that still gain and
     * gained is the sum of all gains, so ageing everybody is one addition. An entry stopped at MAX_TICKETS has ageing 0
     * and its tickets as its base; an absent one has 0 for both. Bases and gained may wrap round: every true sum fits
     * in a long, so arithmetic modulo 2^64 gives it exactly.
     *
     * Above level 0, highestBase bounds the bases of the ageing entries below. A change only raises it, and the search
     * for entries past the limit tightens it, so each put pays for at most one descent.
     *
     * A Fenwick tree is shorter to write, but has no place for that bound and takes 20 dependent loads for a million
     * entries, where this scans 5 short runs.
     */
    private static final int SHIFT = 4;
    private static final int FAN_OUT = 1 << SHIFT;

    private long[][] base = {new long[FAN_OUT], new long[1]};
    private int[][] ageing = {new int[FAN_OUT], new int[1]};
    private long[][] highestBase = {base[0], new long[1]};
    private int top = 1;
    private long gained;

    int capacity() {
        return base[0].length;
    }

    long tickets(int id) {
        return base[0][id] + ageing[0][id] * gained;
    }

    long total() {
        return base[top][0] + ageing[top][0] * gained;
    }

    void put(int id, long tickets) {
        long newBase = tickets - gained;
        for (int level = 1, node = id >> SHIFT; level <= top; level++, node >>= SHIFT) {
            if (ageing[level][node] == 0 || newBase - highestBase[level][node] > 0) {
                highestBase[level][node] = newBase;
            }
        }
        replace(id, newBase, 1);
    }

    void clear(int id) {
        replace(id, 0, 0);
    }

    void age(long gain) {
        gained += gain;
        stopAtLimit(top, 0);
    }

    /** Returns the id that holds the given ticket, counting from 0 and below {@link #total()}. */
    int holderOf(long ticket) {
        long rest = ticket;
        int node = 0;
        for (int level = top - 1; level >= 0; level--) {
            long[] bases = base[level];
            int[] counts = ageing[level];
            node <<= SHIFT;
            long held = bases[node] + counts[node] * gained;
            while (rest >= held) {
                rest -= held;
                node++;
                held = bases[node] + counts[node] * gained;
            }
        }
        return node;
    }

    void makeRoomFor(int id) {
        if (id < capacity()) {
            return;
        }
        int capacity = Integer.highestOneBit(id) << 1;
        int newTop = (Integer.numberOfTrailingZeros(capacity) + SHIFT - 1) / SHIFT;
        long[][] newBase = new long[newTop + 1][];
        int[][] newAgeing = new int[newTop + 1][];
        long[][] newHighest = new long[newTop + 1][];
        for (int level = 0; level <= newTop; level++) {
            int nodes = Math.max(1, capacity >> (level * SHIFT));
            int oldLevel = Math.min(level, top); // The first node of a new level covers all that the old root did.
            newBase[level] = Arrays.copyOf(base[oldLevel], nodes);
            newAgeing[level] = Arrays.copyOf(ageing[oldLevel], nodes);
            newHighest[level] = level == 0 ? newBase[0] : Arrays.copyOf(highestBase[oldLevel], nodes);
        }
        base = newBase;
        ageing = newAgeing;
        highestBase = newHighest;
        top = newTop;
    }

    private void replace(int id, long newBase, int newAgeing) {
        long baseChange = newBase - base[0][id];
        int ageingChange = newAgeing - ageing[0][id];
        for (int level = 0, node = id; level <= top; level++, node >>= SHIFT) {
            base[level][node] += baseChange;
            ageing[level][node] += ageingChange;
        }
    }

    private void stopAtLimit(int level, int node) {
        if (ageing[level][node] == 0 || highestBase[level][node] + gained <= MAX_TICKETS) {
            return;
        }
        if (level == 0) {
            replace(node, MAX_TICKETS, 0);
            return;
        }
        long mostTickets = 0;
        int end = Math.min((node + 1) << SHIFT, base[level - 1].length);
        for (int child = node << SHIFT; child < end; child++) {
            stopAtLimit(level - 1, child);
            if (ageing[level - 1][child] > 0) {
                mostTickets = Math.max(mostTickets, highestBase[level - 1][child] + gained);
            }
        }
        highestBase[level][node] = mostTickets - gained;
    }
}
