package org.slotwise.engine.base;

import java.util.Arrays;

/**
 * A pool of singly linked lists of half-open intervals: a job's later slots, or its ranges of unit ids. A list is the
 * index of its first link. Freed links form a list of their own, so steady state allocates nothing.
 */
public final class IntervalLists {
    public static final int END = -1;

    public long[] from = {};
    public long[] to = {};
    public int[] next = {};
    private int used;
    private int free = END;

    /** Puts an interval ahead of a list, and returns the longer list. */
    public int push(long start, long end, int list) {
        int link = free;
        if (link == END) {
            link = newLink();
        } else {
            free = next[link];
        }
        from[link] = start;
        to[link] = end;
        next[link] = list;
        return link;
    }

    /** Frees the first link of a list, and returns the rest. */
    public int pop(int list) {
        int rest = next[list];
        next[list] = free;
        free = list;
        return rest;
    }

    private int newLink() {
        if (used == next.length) {
            int size = Columns.grown(used, used);
            from = Arrays.copyOf(from, size);
            to = Arrays.copyOf(to, size);
            next = Arrays.copyOf(next, size);
        }
        return used++;
    }
}
