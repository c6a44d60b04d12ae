package org.slotwise.lottery;

import static org.slotwise.lottery.Lottery.MAX_TICKETS;

import java.util.Arrays;

/** The tickets of all ids, laid end to end in id order. */
final class TicketTree {
    /*
     * A tree of sums with fan-out 32 and an array for each level: a node of level 0 covers 32 ids, and the top level has
     * one node. A node holds base + ageing x gained tickets, where ageing counts the entries below it that still gain
     * and gained is the sum of all gains, so ageing everybody is one addition. An entry stopped at MAX_TICKETS has ageing
     * 0 and its tickets as its base; an absent one has 0 for both. An entry packs the two as 2 x base + ageing, since
     * cache misses there are most of a draw. Bases and gained may wrap round: every true sum fits in a long, so
     * arithmetic modulo 2^64 gives it exactly.
     *
     * highestBase bounds the bases of the ageing entries below a node. A change only raises it, and the search for
     * entries past the limit tightens it, so each put pays for at most one descent.
     *
     * A Fenwick tree is shorter to write, but has no place for that bound and takes 20 dependent loads for a million
     * entries, where this scans 4 short runs.
     */
    private static final int SHIFT = 5;
    private static final int FAN_OUT = 1 << SHIFT;

    private long[] entries = new long[FAN_OUT];
    private long[][] base = {new long[1]};
    private int[][] ageing = {new int[1]};
    private long[][] highestBase = {new long[1]};
    private int top;
    private long gained;

    int capacity() {
        return entries.length;
    }

    long tickets(int id) {
        return (entries[id] + 2 * gained * (entries[id] & 1)) >>> 1;
    }

    long total() {
        return base[top][0] + ageing[top][0] * gained;
    }

    void put(int id, long tickets) {
        long newBase = tickets - gained;
        for (int level = 0, node = id >> SHIFT; level <= top; level++, node >>= SHIFT) {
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
        int id = node << SHIFT;
        while (rest >= tickets(id)) {
            rest -= tickets(id++);
        }
        return id;
    }

    void makeRoomFor(int id) {
        if (id < capacity()) {
            return;
        }
        int capacity = Integer.highestOneBit(id) << 1;
        int newTop = (Integer.numberOfTrailingZeros(capacity) - 1) / SHIFT;
        long[][] newBase = new long[newTop + 1][];
        int[][] newAgeing = new int[newTop + 1][];
        long[][] newHighest = new long[newTop + 1][];
        for (int level = 0; level <= newTop; level++) {
            int nodes = Math.max(1, capacity >> ((level + 1) * SHIFT));
            int oldLevel = Math.min(level, top); // The first node of a new level covers all that the old root did.
            newBase[level] = Arrays.copyOf(base[oldLevel], nodes);
            newAgeing[level] = Arrays.copyOf(ageing[oldLevel], nodes);
            newHighest[level] = Arrays.copyOf(highestBase[oldLevel], nodes);
        }
        entries = Arrays.copyOf(entries, capacity);
        base = newBase;
        ageing = newAgeing;
        highestBase = newHighest;
        top = newTop;
    }

    private void replace(int id, long newBase, int newAgeing) {
        int oldAgeing = (int) (entries[id] & 1);
        long baseChange = newBase - (tickets(id) - oldAgeing * gained);
        entries[id] = 2 * newBase + newAgeing;
        for (int level = 0, node = id >> SHIFT; level <= top; level++, node >>= SHIFT) {
            base[level][node] += baseChange;
            ageing[level][node] += newAgeing - oldAgeing;
        }
    }

    /** Stops the entries below a node that have passed the limit, and returns a bound on the others' tickets. */
    private long stopAtLimit(int level, int node) {
        long bound = ageing[level][node] == 0 ? 0 : highestBase[level][node] + gained;
        if (bound <= MAX_TICKETS) {
            return bound;
        }
        long mostTickets = 0;
        int end = Math.min((node + 1) << SHIFT, level == 0 ? entries.length : base[level - 1].length);
        for (int child = node << SHIFT; child < end; child++) {
            mostTickets = Math.max(mostTickets, level == 0 ? stopEntryAtLimit(child) : stopAtLimit(level - 1, child));
        }
        highestBase[level][node] = mostTickets - gained;
        return mostTickets;
    }

    private long stopEntryAtLimit(int id) {
        if (tickets(id) > MAX_TICKETS) {
            replace(id, MAX_TICKETS, 0);
        }
        return (entries[id] & 1) * tickets(id);
    }
}
