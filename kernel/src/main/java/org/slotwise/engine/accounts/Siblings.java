package org.slotwise.engine.accounts;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.slotwise.engine.base.Columns;

/**
 * The children of each account, in the order in which Fair Tree walks them, able to count the leaves ahead of any level.
 *
 * <p>Each parent has a treap by usage for each share, then leaves first, then number. Decay scales all usage alike, so
 * only an account that has run moves. Priorities are a hash of the number, so the shape follows from the members, and
 * every call is O(log n) expected. Account 0, the root, is nobody's child and stands for "none".
 */
final class Siblings {
    /** A question whose answers along the order are true up to some child and false from there. */
    @FunctionalInterface
    interface Prefix {
        boolean includes(int child);
    }

    private int[] tops = {0};
    private int[] left = {0};
    private int[] right = {0};
    private double[] keys = {0};
    private boolean[] isInner = {false};

    /** The leaves of each child's own subtree of accounts, and of all the children in its subtree of the treap. */
    private int[] leaves = {0};

    private int[] sums = {0};
    private int splitLeft;
    private int splitRight;

    double key(int child) {
        return keys[child];
    }

    boolean isInner(int child) {
        return isInner[child];
    }

    int leavesBeneath(int parent) {
        return sums[tops[parent]];
    }

    void insert(int parent, int child, double key) {
        if (child >= keys.length) {
            grow(child);
        }
        keys[child] = key;
        isInner[child] = tops[child] != 0;
        leaves[child] = Math.max(1, leavesBeneath(child));
        tops[parent] = insertInto(tops[parent], child);
    }

    void remove(int parent, int child) {
        tops[parent] = removeFrom(tops[parent], child);
    }

    int leavesIn(int parent, Prefix prefix) {
        int count = 0;
        for (int node = tops[parent]; node != 0; ) {
            boolean included = prefix.includes(node);
            count += included ? sums[left[node]] + leaves[node] : 0;
            node = included ? right[node] : left[node];
        }
        return count;
    }

    /** Lists the children that the longer prefix includes and the shorter does not. */
    void listBetween(int parent, Prefix shorter, Prefix longer, IntArrayList list) {
        listIn(tops[parent], shorter, longer, list);
    }

    private void listIn(int node, Prefix shorter, Prefix longer, IntArrayList list) {
        if (node == 0) {
            return;
        }
        boolean before = shorter.includes(node);
        boolean after = !longer.includes(node);
        if (!before) {
            listIn(left[node], shorter, longer, list);
        }
        if (!before && !after) {
            list.add(node);
        }
        if (!after) {
            listIn(right[node], shorter, longer, list);
        }
    }

    private int insertInto(int node, int child) {
        if (node == 0 || outranks(child, node)) {
            split(node, child);
            left[child] = splitLeft;
            right[child] = splitRight;
            return summed(child);
        }
        if (precedes(child, node)) {
            left[node] = insertInto(left[node], child);
        } else {
            right[node] = insertInto(right[node], child);
        }
        return summed(node);
    }

    private int removeFrom(int node, int child) {
        if (node == child) {
            return merge(left[node], right[node]);
        }
        if (precedes(child, node)) {
            left[node] = removeFrom(left[node], child);
        } else {
            right[node] = removeFrom(right[node], child);
        }
        return summed(node);
    }

    private void split(int node, int pivot) {
        if (node == 0) {
            splitLeft = 0;
            splitRight = 0;
        } else if (precedes(node, pivot)) {
            split(right[node], pivot);
            right[node] = splitLeft;
            splitLeft = summed(node);
        } else {
            split(left[node], pivot);
            left[node] = splitRight;
            splitRight = summed(node);
        }
    }

    private int merge(int a, int b) {
        if (a == 0 || b == 0) {
            return a + b;
        }
        if (outranks(a, b)) {
            right[a] = merge(right[a], b);
            return summed(a);
        }
        left[b] = merge(a, left[b]);
        return summed(b);
    }

    private int summed(int node) {
        sums[node] = sums[left[node]] + leaves[node] + sums[right[node]];
        return node;
    }

    private boolean precedes(int a, int b) {
        if (keys[a] != keys[b]) {
            return keys[a] < keys[b];
        }
        return isInner[a] == isInner[b] ? a < b : isInner[b];
    }

    private static boolean outranks(int a, int b) {
        return HashCommon.murmurHash3(a) > HashCommon.murmurHash3(b);
    }

    private void grow(int child) {
        tops = Columns.holding(tops, child);
        left = Columns.holding(left, child);
        right = Columns.holding(right, child);
        keys = Columns.holding(keys, child);
        isInner = Columns.holding(isInner, child);
        leaves = Columns.holding(leaves, child);
        sums = Columns.holding(sums, child);
    }
}
