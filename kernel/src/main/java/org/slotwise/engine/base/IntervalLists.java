package org.slotwise.engine.base;

/**
 * A pool of singly linked lists of half-open intervals: a job's later slots, or its ranges of unit ids. A list is the
 * index of its first link. Freed links form a list of their own, so steady state allocates nothing.
 */
public final class IntervalLists {
    public static final int END = -1;

    private long[] from = {};
    private long[] to = {};
    private int[] next = {};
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

    public long from(int link) {
        return from[link];
    }

    public long to(int link) {
        return to[link];
    }

    public int next(int link) {
        return next[link];
    }

    /** Adds an interval after the last link of a list, or END, and returns its last link. One that touches is joined. */
    public int append(int last, long start, long end) {
        if (last != END && to[last] == start) {
            to[last] = end;
            return last;
        }
        int link = push(start, end, END);
        if (last != END) {
            next[last] = link;
        }
        return link;
    }

    private int newLink() {
        from = Columns.holding(from, used);
        to = Columns.holding(to, used);
        next = Columns.holding(next, used);
        return used++;
    }
}
