package org.slotwise.engine;

import static org.slotwise.engine.Jobs.NONE;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Ordered sets of rows that can find their first member that is "small enough".
 *
 * <p>Each set is a treap by key, then rank, whose nodes are the rows themselves; a row is in at most one set, and the
 * caller keeps the roots. Every row has a width and a span, and every node the least of each below it. A search skips
 * a subtree whose least width and least span together fail the filter. Changes cost O(log n). So does a search, unless
 * the two minima keep coming from different rows, which is why the queue keeps one set for each class of widths.
 */
final class RowForest {
    /** A test that stays true when the width or the span shrinks. */
    interface Filter {
        boolean admits(int width, long span);

        default boolean admitsNeed(int furtherPool, int need) {
            return true;
        }
    }

    /** Admits what is within two bounds. */
    static final class Bounds implements Filter {
        private long mostWidth;
        private long mostSpan;

        Bounds of(long width, long span) {
            mostWidth = width;
            mostSpan = span;
            return this;
        }

        @Override
        public boolean admits(int width, long span) {
            return width <= mostWidth && span <= mostSpan;
        }
    }

    private final Jobs jobs;
    private long[] keys = {};
    private long[] spans = {};
    private long[] leastSpan = {};
    /** 0 for a row that is in no set. */
    private int[] leastWidth = {};

    private int[] left = {};
    private int[] right = {};

    /** For each further pool that filters are asked about, the least that a row below each node needs of it. */
    private final int[][] leastNeeds;

    RowForest(Jobs jobs) {
        this(jobs, 0);
    }

    RowForest(Jobs jobs, int furtherPools) {
        this.jobs = jobs;
        leastNeeds = new int[furtherPools][0];
    }

    boolean contains(int row) {
        return row < leastWidth.length && leastWidth[row] != 0;
    }

    long key(int row) {
        return keys[row];
    }

    /** Compares rows that are, or just were, in a set. */
    boolean precedes(int a, int b) {
        return keys[a] < keys[b] || (keys[a] == keys[b] && jobs.rank[a] < jobs.rank[b]);
    }

    /** Adds a row to a set, and returns the new root. */
    int insert(int root, int row, long key, long span) {
        if (row >= keys.length) {
            resize(Columns.grown(keys.length, row));
        }
        keys[row] = key;
        spans[row] = span;
        int height = height(row);
        int parent = NONE;
        int node = root;
        while (node != NONE && height(node) > height) {
            leastWidth[node] = Math.min(leastWidth[node], jobs.width[row]);
            leastSpan[node] = Math.min(leastSpan[node], span);
            includeNeeds(node, jobs.needs, row);
            parent = node;
            node = precedes(row, node) ? left[node] : right[node];
        }
        split(node, row);
        summarise(row);
        if (parent == NONE) {
            return row;
        }
        (precedes(row, parent) ? left : right)[parent] = row;
        return root;
    }

    /** Takes a member out of a set, and returns the new root. */
    int remove(int root, int row) {
        if (root == row) {
            leastWidth[row] = 0;
            return join(left[row], right[row]);
        }
        if (precedes(row, root)) {
            left[root] = remove(left[root], row);
        } else {
            right[root] = remove(right[root], row);
        }
        if (leastWidth[root] == jobs.width[row] || leastSpan[root] == spans[row] || leastNeeds.length > 0) {
            summarise(root);
        }
        return root;
    }

    /** The first member after a row, or the first of all if that is NONE. */
    int next(int root, int after) {
        int found = NONE;
        int node = root;
        while (node != NONE) {
            if (after == NONE || precedes(after, node)) {
                found = node;
                node = left[node];
            } else {
                node = right[node];
            }
        }
        return found;
    }

    /** As {@link #next(int, int)}, among the members whose width and span a filter admits. Needs only prune. */
    int next(int root, int after, Filter filter) {
        int bound = after;
        for (int node = root; node != NONE && mayHoldMatch(node, filter); node = right[node]) {
            if (bound == NONE || precedes(bound, node)) {
                int found = next(left[node], bound, filter);
                if (found != NONE) {
                    return found;
                }
                if (filter.admits(jobs.width[node], spans[node])) {
                    return node;
                }
                bound = NONE;
            }
        }
        return NONE;
    }

    void addAllTo(int root, IntArrayList rows) {
        for (int node = root; node != NONE; node = right[node]) {
            addAllTo(left[node], rows);
            rows.add(node);
        }
    }

    private boolean mayHoldMatch(int node, Filter filter) {
        for (int pool = 0; pool < leastNeeds.length; pool++) {
            if (!filter.admitsNeed(pool + 1, leastNeeds[pool][node])) {
                return false;
            }
        }
        return filter.admits(leastWidth[node], leastSpan[node]);
    }

    private void includeNeeds(int node, int[][] needs, int other) {
        for (int pool = 0; pool < leastNeeds.length; pool++) {
            leastNeeds[pool][node] = Math.min(leastNeeds[pool][node], needs[pool][other]);
        }
    }

    /** Makes the two halves of a subtree the children of a row. */
    private void split(int node, int row) {
        if (node == NONE) {
            left[row] = NONE;
            right[row] = NONE;
            return;
        }
        if (precedes(node, row)) {
            split(right[node], row);
            right[node] = left[row];
            left[row] = node;
        } else {
            split(left[node], row);
            left[node] = right[row];
            right[row] = node;
        }
        summarise(node);
    }

    private int join(int low, int high) {
        if (low == NONE || high == NONE) {
            return low == NONE ? high : low;
        }
        if (height(low) > height(high)) {
            right[low] = join(right[low], high);
            summarise(low);
            return low;
        }
        left[high] = join(low, left[high]);
        summarise(high);
        return high;
    }

    private void summarise(int node) {
        leastWidth[node] = jobs.width[node];
        leastSpan[node] = spans[node];
        for (int pool = 0; pool < leastNeeds.length; pool++) {
            leastNeeds[pool][node] = jobs.needs[pool][node];
        }
        include(node, left[node]);
        include(node, right[node]);
    }

    private void include(int node, int child) {
        if (child != NONE) {
            leastWidth[node] = Math.min(leastWidth[node], leastWidth[child]);
            leastSpan[node] = Math.min(leastSpan[node], leastSpan[child]);
            includeNeeds(node, leastNeeds, child);
        }
    }

    private static int height(int row) {
        return HashCommon.murmurHash3(row);
    }

    private void resize(int size) {
        keys = Arrays.copyOf(keys, size);
        spans = Arrays.copyOf(spans, size);
        leastSpan = Arrays.copyOf(leastSpan, size);
        leastWidth = Arrays.copyOf(leastWidth, size);
        left = Arrays.copyOf(left, size);
        right = Arrays.copyOf(right, size);
        for (int pool = 0; pool < leastNeeds.length; pool++) {
            leastNeeds[pool] = Arrays.copyOf(leastNeeds[pool], size);
        }
    }
}
