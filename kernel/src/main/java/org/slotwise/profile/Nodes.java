package org.slotwise.profile;

import java.util.Arrays;

/**
 * The inner nodes of the tree. A node is a block of slots in parallel arrays, and a slot sums up one child: a node or
 * a leaf. A slot's own figures are always current once the slots above it have been pushed down.
 */
final class Nodes {
    static final int BLOCK = 64;

    /** The slot that sums up the whole tree. It has the first block to itself. */
    static final int ROOT = 0;

    /** The hole bound that rules nothing out. */
    static final int UNBOUNDED = Integer.MAX_VALUE;

    private static final int NONE = -1;
    private static final int EXACT_LENGTHS = 1 << 30;
    private static final int[] NO_INTS = {};
    private static final long[] NO_LONGS = {};

    final WidthClasses classes;

    /** The child's first tick. */
    long[] start = NO_LONGS;

    /** The index of the child's first slot or step. */
    int[] child = NO_INTS;

    /** The number of the child's slots or steps. */
    int[] size = NO_INTS;

    /** The fewest units free in the child. */
    int[] least = NO_INTS;

    /** An upper bound on the most units free in the child. */
    int[] most = NO_INTS;

    /** The classes whose hole bound for this child is void. */
    private long[] stale = NO_LONGS;

    /** By class and slot, so that a search reads a node in one stride, and unused classes take no room. */
    private int[][] bounds = {NO_INTS};

    /** The classes for which some slot of the child's node may be stale. */
    private long[] staleBelow = NO_LONGS;

    private long[] pendingAdd = NO_LONGS;
    private long[] pendingStale = NO_LONGS;
    private int used;
    private int recycled = NONE;

    Nodes(int mostClasses) {
        classes = new WidthClasses(mostClasses);
    }

    /** Maps a length to a hole bound, keeping order: exactly below 2^30, and to 24 significant bits above. */
    static int boundOf(long length) {
        if (length < EXACT_LENGTHS) {
            return (int) length;
        }
        return EXACT_LENGTHS + (Float.floatToRawIntBits((float) length) - Float.floatToRawIntBits(EXACT_LENGTHS));
    }

    int bound(int slot, int widthClass) {
        return (stale[slot] >>> widthClass & 1) != 0 ? UNBOUNDED : bounds[widthClass][slot];
    }

    /** Returns the first slot in {@code [first, end)} of a refreshed node whose bound is at least this, or {@code end}. */
    int firstThatMayHold(int first, int end, int widthClass, int bound) {
        int[] row = bounds[widthClass];
        int slot = first;
        while (slot < end && row[slot] < bound) {
            slot++;
        }
        return slot;
    }

    /** Bounds a slot by the slots of its node, which has been refreshed. */
    void sumUpBounds(int parent, int widthClass) {
        int first = child[parent];
        int[] row = bounds[widthClass];
        int longest = 0;
        for (int slot = first, end = first + size[parent]; slot < end; slot++) {
            longest = Math.max(longest, row[slot]);
        }
        tighten(parent, widthClass, longest);
    }

    /** Stores a bound for a class, and for the wider ones whose own is void or looser: it spares each a scan. */
    void tighten(int slot, int widthClass, int bound) {
        long voided = stale[slot];
        int wider = widthClass;
        do {
            bounds[wider][slot] = bound;
            voided &= ~(1L << wider);
            wider++;
        } while (wider < bounds.length && ((voided >>> wider & 1) != 0 || bounds[wider][slot] > bound));
        stale[slot] = voided;
    }

    /** Gives a width a class, in place of the least useful if need be. It starts with the next narrower one's bounds. */
    void addClass(long width) {
        int[] row;
        if (classes.isFull()) {
            int rank = classes.leastUseful();
            row = bounds[rank];
            classes.remove(rank);
            shiftClasses(rank + 1, rank);
        } else {
            row = new int[start.length];
            bounds = Arrays.copyOf(bounds, bounds.length + 1);
        }
        int rank = classes.add(width);
        shiftClasses(rank - 1, rank);
        System.arraycopy(bounds[rank], 0, row, 0, used);
        bounds[rank] = row;
    }

    /** Moves what is stored for the classes from one rank on to a neighbouring rank. */
    private void shiftClasses(int from, int to) {
        System.arraycopy(bounds, from, bounds, to, classes.count() - to);
        long kept = (1L << to) - 1;
        for (int slot = 0; slot < used; slot++) {
            stale[slot] = (stale[slot] & kept) | (stale[slot] >>> from << to);
            staleBelow[slot] = (staleBelow[slot] & kept) | (staleBelow[slot] >>> from << to);
            pendingStale[slot] = (pendingStale[slot] & kept) | (pendingStale[slot] >>> from << to);
        }
    }

    int slotsInUse() {
        return used;
    }

    /** Returns the child of {@code slot} that holds {@code tick}. */
    int childAt(int slot, long tick) {
        return Steps.floorIndex(start, child[slot], child[slot] + size[slot], tick);
    }

    /** Adds {@code delta} to the whole of a child, lazily. */
    void add(int slot, long delta) {
        least[slot] = (int) (least[slot] + delta);
        most[slot] = (int) Math.min(most[slot] + delta, Integer.MAX_VALUE);
        pendingAdd[slot] += delta;
    }

    /** Voids the bounds of some classes in the whole of a child, lazily. */
    void spoil(int slot, long mask) {
        spoilPart(slot, mask);
        pendingStale[slot] |= mask;
    }

    /** Voids a slot's own bounds of some classes, when the caller deals with the slots below. */
    void spoilPart(int slot, long mask) {
        stale[slot] |= mask;
        staleBelow[slot] |= mask;
    }

    /**
     * Gives the slots of a node bounds for a class, if any is void, from the slots alone: no run passes the end of the next
     * child that has a shortage. This spares the scans where steps are so dense that one job covers many leaves.
     */
    void refresh(int parent, long parentEnd, int widthClass) {
        long bit = 1L << widthClass;
        if ((staleBelow[parent] & bit) == 0) {
            return;
        }
        staleBelow[parent] &= ~bit;
        int[] row = bounds[widthClass];
        long width = classes.widthAt(widthClass);
        long end = parentEnd;
        long cut = Profile.NEVER;
        for (int first = child[parent], slot = first + size[parent] - 1; slot >= first; slot--) {
            int bound = most[slot] < width ? 0 : cut == Profile.NEVER ? UNBOUNDED : boundOf(cut - start[slot]);
            row[slot] = (stale[slot] & bit) != 0 ? bound : Math.min(bound, row[slot]);
            stale[slot] &= ~bit;
            cut = least[slot] < width ? end : cut;
            end = start[slot];
        }
    }

    /** Hands what is pending at a slot on to the node below it. */
    void pushToNode(int slot) {
        long delta = pendingAdd[slot];
        long mask = pendingStale[slot];
        if ((delta | mask) != 0) {
            for (int below = child[slot], end = below + size[slot]; below < end; below++) {
                add(below, delta);
                spoil(below, mask);
            }
            pendingAdd[slot] = 0;
            pendingStale[slot] = 0;
        }
    }

    /** Hands what is pending at a slot on to the leaf below it. */
    void pushToLeaf(int slot, Steps steps) {
        if (pendingAdd[slot] != 0) {
            steps.add(child[slot], child[slot] + size[slot], (int) pendingAdd[slot]);
            pendingAdd[slot] = 0;
        }
    }

    /** Points a slot at a new child of which nothing is known. */
    void attach(int slot, int first, int count) {
        child[slot] = first;
        size[slot] = count;
        stale[slot] = -1;
        staleBelow[slot] = -1;
        pendingAdd[slot] = 0;
        pendingStale[slot] = 0;
    }

    /** Recomputes a slot's start and extremes from its leaf. */
    void sumUpLeaf(int slot, Steps steps) {
        sumUp(slot, steps.times, steps.free, steps.free);
    }

    /** Recomputes a slot's start and extremes from its node. */
    void sumUpNode(int slot) {
        sumUp(slot, start, least, most);
    }

    private void sumUp(int slot, long[] starts, int[] lows, int[] highs) {
        int low = Integer.MAX_VALUE;
        int high = Integer.MIN_VALUE;
        for (int below = child[slot], end = below + size[slot]; below < end; below++) {
            low = Math.min(low, lows[below]);
            high = Math.max(high, highs[below]);
        }
        start[slot] = starts[child[slot]];
        least[slot] = low;
        most[slot] = high;
    }

    /** Copies {@code count} slots of one node to a place in the same or another. */
    void move(int from, int to, int count) {
        if (count == 0) {
            return;
        }
        System.arraycopy(start, from, start, to, count);
        System.arraycopy(child, from, child, to, count);
        System.arraycopy(size, from, size, to, count);
        System.arraycopy(least, from, least, to, count);
        System.arraycopy(most, from, most, to, count);
        System.arraycopy(stale, from, stale, to, count);
        System.arraycopy(staleBelow, from, staleBelow, to, count);
        System.arraycopy(pendingAdd, from, pendingAdd, to, count);
        System.arraycopy(pendingStale, from, pendingStale, to, count);
        for (int widthClass = 0; widthClass < classes.count(); widthClass++) {
            System.arraycopy(bounds[widthClass], from, bounds[widthClass], to, count);
        }
    }

    /** Drops every node, and leaves only the block of {@link #ROOT}. */
    void reset() {
        used = 0;
        recycled = NONE;
        allocate();
        classes.prepare();
    }

    /** Returns the first slot of an unused node. */
    int allocate() {
        int node = recycled;
        if (node != NONE) {
            recycled = child[node];
            return node;
        }
        if (used == start.length) {
            grow((used + (used >> 1) + 2 * BLOCK) & -BLOCK);
        }
        used += BLOCK;
        return used - BLOCK;
    }

    void recycle(int node) {
        child[node] = recycled;
        recycled = node;
    }

    private void grow(int slots) {
        for (int widthClass = 0; widthClass < bounds.length; widthClass++) {
            bounds[widthClass] = Arrays.copyOf(bounds[widthClass], slots);
        }
        start = Arrays.copyOf(start, slots);
        child = Arrays.copyOf(child, slots);
        size = Arrays.copyOf(size, slots);
        least = Arrays.copyOf(least, slots);
        most = Arrays.copyOf(most, slots);
        stale = Arrays.copyOf(stale, slots);
        staleBelow = Arrays.copyOf(staleBelow, slots);
        pendingAdd = Arrays.copyOf(pendingAdd, slots);
        pendingStale = Arrays.copyOf(pendingStale, slots);
    }
}
