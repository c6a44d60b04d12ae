package org.slotwise.engine.jobs;

import static org.slotwise.engine.jobs.JobTable.NONE;

import java.util.Arrays;

/**
 * The nodes of a {@link RowTrees}. A node is a few entries in order, side by side in one array, so that reading one
 * misses the cache once and not once for each column. An entry is named by the index of its first word.
 *
 * <p>In a leaf, an entry is a row with its key, rank, span, width and needs. Elsewhere it is a child, with a key and rank
 * that nothing in the child precedes, and the least span, width and needs in it. The key of a node's first child means
 * nothing.
 */
final class TreeNodes {
    static final int FAN_OUT = 16;

    private static final int KEY = 0;
    private static final int RANK = 1;
    private static final int ITEM = 2;
    private static final int SPAN = 3;
    /** The width, and then the need of each further pool. */
    private static final int NEEDS = 4;

    final int stride;

    private long[] words = {};
    private int[] sizes = {};
    private int used;
    private int recycled = NONE;
    private int viewed;
    private final Needs view = pool -> (int) words[viewed + NEEDS + pool];

    TreeNodes(int pools) {
        stride = NEEDS + pools;
    }

    int size(int node) {
        return sizes[node];
    }

    int entry(int node, int index) {
        return (node * FAN_OUT + index) * stride;
    }

    int endOfNodeWith(int entry) {
        int node = entry / stride / FAN_OUT;
        return entry(node, sizes[node]);
    }

    /** The row or the child. */
    int item(int entry) {
        return (int) words[entry + ITEM];
    }

    int width(int entry) {
        return (int) words[entry + NEEDS];
    }

    long span(int entry) {
        return words[entry + SPAN];
    }

    void setItem(int entry, int item) {
        words[entry + ITEM] = item;
    }

    void setKey(int entry, long key) {
        words[entry + KEY] = key;
    }

    /** Copies an entry's key and rank. */
    void copyOrder(int from, int to) {
        words[to + KEY] = words[from + KEY];
        words[to + RANK] = words[from + RANK];
    }

    void describe(int entry, JobTable jobs, int row, long key, long span) {
        words[entry + KEY] = key;
        words[entry + RANK] = jobs.rank(row);
        words[entry + ITEM] = row;
        words[entry + SPAN] = span;
        for (int word = NEEDS; word < stride; word++) {
            words[entry + word] = jobs.need(row, word - NEEDS);
        }
    }

    void setNeeds(int entry, Needs needs) {
        for (int word = NEEDS; word < stride; word++) {
            words[entry + word] = needs.of(word - NEEDS);
        }
    }

    void copy(int from, int to) {
        System.arraycopy(words, from, words, to, stride);
    }

    /** How many of a node's entries do not come after a key and rank. */
    int countUpTo(int node, long key, long rank) {
        int count = sizes[node];
        for (int entry = entry(node, count - 1); count > 0 && follows(entry, key, rank); entry -= stride) {
            count--;
        }
        return count;
    }

    boolean follows(int entry, long key, long rank) {
        return words[entry + KEY] > key || (words[entry + KEY] == key && words[entry + RANK] > rank);
    }

    boolean passes(int entry, RowTrees.Filter filter) {
        return filter.admits((int) words[entry + NEEDS], words[entry + SPAN], needs(entry));
    }

    /** A view of an entry's needs, until the next call. */
    Needs needs(int entry) {
        viewed = entry;
        return view;
    }

    /** Lowers an entry's minima to those of another. */
    void include(int entry, int other) {
        words[entry + SPAN] = Math.min(words[entry + SPAN], words[other + SPAN]);
        words[entry + NEEDS] = Math.min(words[entry + NEEDS], words[other + NEEDS]);
        for (int word = NEEDS + 1; word < stride; word++) {
            words[entry + word] = Math.min(words[entry + word], words[other + word]);
        }
    }

    /** Recomputes the minima of an entry whose child, which is not empty, has lost what another entry describes. */
    void exclude(int entry, int other) {
        for (int word = SPAN; word < stride; word++) {
            if (words[entry + word] == words[other + word]) {
                words[entry + word] = least(item(entry), word, words[other + word]);
            }
        }
    }

    /** Makes room for an entry, and returns it. */
    int open(int node, int index) {
        int entry = entry(node, index);
        if (index < sizes[node]) {
            System.arraycopy(words, entry, words, entry + stride, (sizes[node] - index) * stride);
        }
        sizes[node]++;
        return entry;
    }

    void close(int node, int entry) {
        System.arraycopy(words, entry + stride, words, entry, entry(node, --sizes[node]) - entry);
    }

    /** Moves all but the first few entries of a node's child to a new child after it. */
    void split(int node, int index, int kept) {
        int added = allocate();
        int left = entry(node, index);
        int right = open(node, index + 1);
        moveTail(item(left), kept, added);
        copy(entry(added, 0), right);
        setItem(right, added);
        for (int word = SPAN; word < stride; word++) {
            words[left + word] = least(item(left), word, Long.MIN_VALUE);
            words[right + word] = least(added, word, Long.MIN_VALUE);
        }
    }

    /** Moves the entries of the next child to this one, which has room. */
    void merge(int node, int left, boolean leaves) {
        int right = left + stride;
        int emptied = item(right);
        if (!leaves) {
            copyOrder(right, entry(emptied, 0));
        }
        moveTail(emptied, 0, item(left));
        recycle(emptied);
        include(left, right);
        close(node, right);
    }

    /** Returns an empty node. */
    int allocate() {
        int node = recycled;
        if (node != NONE) {
            recycled = sizes[node];
            sizes[node] = 0;
            return node;
        }
        if (used == sizes.length) {
            sizes = Arrays.copyOf(sizes, used + used / 2 + 2);
            words = Arrays.copyOf(words, Math.multiplyExact(sizes.length, FAN_OUT * stride));
        }
        return used++;
    }

    void recycle(int node) {
        sizes[node] = recycled;
        recycled = node;
    }

    /** The least of one word in a node, which is known to be no less than a floor. */
    private long least(int node, int word, long floor) {
        long least = Long.MAX_VALUE;
        for (int at = entry(node, 0) + word, end = entry(node, sizes[node]); at < end && least > floor; at += stride) {
            least = Math.min(least, words[at]);
        }
        return least;
    }

    private void moveTail(int from, int kept, int to) {
        int count = sizes[from] - kept;
        System.arraycopy(words, entry(from, kept), words, entry(to, sizes[to]), count * stride);
        sizes[from] = kept;
        sizes[to] += count;
    }
}
