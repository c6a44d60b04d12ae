package org.slotwise.engine.jobs;

import static org.slotwise.engine.jobs.JobTable.NONE;
import static org.slotwise.engine.jobs.TreeNodes.FAN_OUT;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.function.IntToLongFunction;
import org.slotwise.engine.base.Columns;

/**
 * Ordered sets of rows that can find their first member that is "small enough". A row is in at most one set.
 *
 * <p>Each set is a B+-tree by key, then rank. Every row has a width and a <i>span</i>, which is any number that the
 * owner wants to bound, such as the job's length. Every inner entry holds the least width and the least span below it,
 * and a search skips a child if those two together fail the filter. Changes cost O(log n). So does a search, unless the
 * two minima keep coming from different rows, which is why the queue keeps one set for each class of jobs. A node that
 * is nearly empty is merged with its neighbour if there is room.
 */
public final class RowTrees {
    /** A test of a job, or of the minima of several. If it is true, it must stay true for smaller needs and spans. */
    public interface Filter {
        boolean admits(int width, long span, Needs needs);
    }

    /** Admits what is within two bounds. */
    public static final class Bounds implements Filter {
        private long mostWidth;
        private long mostSpan;

        public Bounds of(long width, long span) {
            mostWidth = width;
            mostSpan = span;
            return this;
        }

        @Override
        public boolean admits(int width, long span, Needs needs) {
            return width <= mostWidth && span <= mostSpan;
        }
    }

    public static final Filter ANYTHING = new Bounds().of(Integer.MAX_VALUE, Long.MAX_VALUE);

    private static final int MOST_LEVELS = 32;

    /** A scratch entry outside all trees, for the row that is being inserted or removed. */
    private static final int SCRATCH = 0;

    public final IntComparator byKey;

    private final JobTable jobs;
    private final TreeNodes nodes;

    /** The levels of each set's tree; 0 if it is empty. */
    private int[] heights = {};

    /**
     * For each set, the entry above its root, with the minima of the whole set. These fill nodes that belong to no
     * tree.
     */
    private int[] tops = {};

    private int sets;

    /** The entry that a walk of each set has reached, and the number of changes at that time. */
    private int[] walked = {};

    /** The end of the leaf that it lies in. */
    private int[] walkedLeafEnds = {};

    private long[] walkedAt = {};
    private long changes;

    /** By level, the entry above the node that a removal has passed. */
    private int[] path = {};

    private final IntArrayList members = new IntArrayList(0);

    private int lastRekeyed;
    private int[] spare = {};
    private long[] keys = {};
    private boolean[] isMember = {};

    /** Makes empty sets, whose filters can ask about the needs in the first {@code pools} pools. */
    public RowTrees(JobTable jobs, int pools) {
        this.jobs = jobs;

        nodes = new TreeNodes(pools);
        byKey = (a, b) -> jobs.compare(keys[a], a, keys[b], b);
    }

    public boolean isEmpty(int set) {
        return set >= sets || heights[set] == 0;
    }

    public boolean contains(int row) {
        return row < isMember.length && isMember[row];
    }

    /** The set must not be empty, here and in {@link #leastNeeds} and {@link #leastSpan}. */
    public int leastWidth(int set) {
        return nodes.width(tops[set]);
    }

    public Needs leastNeeds(int set) {
        return nodes.needs(tops[set]);
    }

    public long leastSpan(int set) {
        return nodes.span(tops[set]);
    }

    public long key(int row) {
        return keys[row];
    }

    /** Compares rows that are, or just were, in a set. */
    public boolean precedes(int a, int b) {
        return keys[a] < keys[b] || (keys[a] == keys[b] && jobs.rank(a) < jobs.rank(b));
    }

    public void insert(int set, int row, long key, long span) {
        fillScratch(set, row, key, span);
        insertScratch(set, row, key);
    }

    /** Inserts a row that stands for several jobs, with the least that they need. */
    public void insert(int set, int row, long key, long span, Needs least) {
        fillScratch(set, row, key, span);
        nodes.setNeeds(SCRATCH, least);
        insertScratch(set, row, key);
    }

    private void fillScratch(int set, int row, long key, long span) {
        if (row >= keys.length || set >= sets) {
            grow(set, row);
        }
        keys[row] = key;
        isMember[row] = true;
        changes++;
        nodes.describe(SCRATCH, jobs, row, key, span);
    }

    /** Splits each full node on its way down, so that the one above always has room. */
    private void insertScratch(int set, int row, long key) {
        int entry = topWithRoom(set);
        for (int level = heights[set]; level > 1; level--) {
            nodes.include(entry, SCRATCH);
            entry = childWithRoom(nodes.item(entry), key, jobs.rank(row));
        }
        nodes.include(entry, SCRATCH);
        int leaf = nodes.item(entry);
        nodes.copy(SCRATCH, nodes.open(leaf, nodes.countUpTo(leaf, key, jobs.rank(row))));
    }

    /** Removes a row if it is in a set, which must be this one. */
    public void remove(int set, int row) {
        if (!contains(row)) {
            return;
        }
        isMember[row] = false;
        changes++;
        int height = heights[set];
        int entry = tops[set];
        for (int level = height; level > 0; level--) {
            path[level] = entry;
            entry = nodes.entry(nodes.item(entry), indexOf(nodes.item(entry), keys[row], jobs.rank(row)));
        }
        nodes.copy(entry, SCRATCH);
        nodes.close(nodes.item(path[1]), entry);
        for (int level = 1; level < height; level++) {
            rebalanceChild(nodes.item(path[level + 1]), path[level], level == 1);
        }
        rebalanceTop(set);
    }

    /**
     * The first member after a row that is or just was one, or the first of all if that is NONE. A walk costs O(1) a step
     * within a leaf, while no set changes.
     */
    public int next(int set, int after) {
        return next(set, after, ANYTHING);
    }

    /** The last member, or NONE. */
    public int last(int set) {
        if (isEmpty(set)) {
            return NONE;
        }
        int item = nodes.item(tops[set]);
        for (int level = heights[set]; level > 0; level--) {
            item = nodes.item(nodes.entry(item, nodes.size(item) - 1));
        }
        return item;
    }

    /** As {@link #next(int, int)}, among the members that a filter admits. */
    public int next(int set, int after, Filter filter) {
        if (isEmpty(set)) {
            return NONE;
        }
        int entry = walked[set] + nodes.stride;
        if (!isWalking(set, after) || !nodes.passes(entry, filter)) {
            entry = nodes.passes(tops[set], filter) ? nextIn(nodes.item(tops[set]), heights[set], after, filter) : NONE;
            if (entry == NONE) {
                return NONE;
            }
            walkedLeafEnds[set] = nodes.endOfNodeWith(entry);
        }
        walked[set] = entry;
        walkedAt[set] = changes;
        return nodes.item(entry);
    }

    /** The member after the one that a set's walk has reached, if that is {@code row} and the two are in one leaf; or NONE. */
    public int peek(int set, int row) {
        return isWalking(set, row) ? nodes.item(walked[set] + nodes.stride) : NONE;
    }

    /** Whether the last step of a set's walk reached this row, and the next is beside it. */
    private boolean isWalking(int set, int row) {
        return walkedAt[set] == changes
                && nodes.item(walked[set]) == row
                && walked[set] + nodes.stride < walkedLeafEnds[set];
    }

    /**
     * Gives each member of a set a new key. The spans must be the jobs' lengths. The tree keeps its shape, so this is
     * linear if few members change places.
     */
    public void rekey(int set, IntToLongFunction newKey) {
        changes++;
        lastRekeyed = NONE;
        if (rekeyInPlace(tops[set], heights[set], newKey)) {
            return;
        }
        members.clear();
        addAllTo(set, members);
        spare = Columns.holding(spare, members.size());
        System.arraycopy(members.elements(), 0, spare, 0, members.size());
        IntArrays.mergeSort(members.elements(), 0, members.size(), byKey, spare);
        refill(tops[set], heights[set], 0);
    }

    public void addAllTo(int set, IntArrayList rows) {
        if (!isEmpty(set)) {
            addAllIn(nodes.item(tops[set]), heights[set], rows);
        }
    }

    /** Returns an entry of a leaf, or NONE. */
    private int nextIn(int node, int level, int after, Filter filter) {
        int first = after == NONE ? 0 : nodes.countUpTo(node, keys[after], jobs.rank(after));
        int entry = nodes.entry(node, level == 1 ? first : Math.max(0, first - 1));
        int bound = after;
        for (int end = nodes.entry(node, nodes.size(node)); entry < end; entry += nodes.stride) {
            if (nodes.passes(entry, filter)) {
                int found = level == 1 ? entry : nextIn(nodes.item(entry), level - 1, bound, filter);
                if (found != NONE) {
                    return found;
                }
            }
            bound = NONE;
        }
        return NONE;
    }

    private void addAllIn(int node, int level, IntArrayList rows) {
        for (int index = 0; index < nodes.size(node); index++) {
            int item = nodes.item(nodes.entry(node, index));
            if (level == 1) {
                rows.add(item);
            } else {
                addAllIn(item, level - 1, rows);
            }
        }
    }

    /** Returns whether the members below an entry are still in order, and after those that came before. */
    private boolean rekeyInPlace(int entry, int level, IntToLongFunction newKey) {
        int node = nodes.item(entry);
        int first = nodes.entry(node, 0);
        boolean sorted = true;
        for (int child = first, end = nodes.entry(node, nodes.size(node)); child < end; child += nodes.stride) {
            if (level > 1) {
                sorted &= rekeyInPlace(child, level - 1, newKey);
            } else {
                int row = nodes.item(child);
                keys[row] = newKey.applyAsLong(row);
                nodes.setKey(child, keys[row]);
                sorted &= lastRekeyed == NONE || precedes(lastRekeyed, row);
                lastRekeyed = row;
            }
        }
        nodes.copyOrder(first, entry);
        return sorted;
    }

    /** Writes the members from an index on into the leaves below an entry, and returns the index after them. */
    private int refill(int entry, int level, int first) {
        int node = nodes.item(entry);
        int next = first;
        for (int index = 0; index < nodes.size(node); index++) {
            int child = nodes.entry(node, index);
            if (level > 1) {
                next = refill(child, level - 1, next);
            } else {
                int row = members.getInt(next++);
                nodes.describe(child, jobs, row, keys[row], jobs.length(row));
            }
            if (index == 0) {
                nodes.copy(child, entry);
            } else {
                nodes.include(entry, child);
            }
        }
        nodes.setItem(entry, node);
        return next;
    }

    private int indexOf(int node, long key, long rank) {
        return Math.max(0, nodes.countUpTo(node, key, rank) - 1);
    }

    private int topWithRoom(int set) {
        int top = tops[set];
        if (heights[set] == 0 || nodes.size(nodes.item(top)) == FAN_OUT) {
            int root = nodes.allocate();
            if (heights[set]++ == 0) {
                nodes.copy(SCRATCH, top);
            } else {
                nodes.copy(top, nodes.open(root, 0));
            }
            nodes.setItem(top, root);
        }
        return top;
    }

    /** Rows mostly come in order, so a child that would grow at its end stays nearly full. */
    private int childWithRoom(int node, long key, long rank) {
        int index = indexOf(node, key, rank);
        int child = nodes.item(nodes.entry(node, index));
        if (nodes.size(child) == FAN_OUT) {
            boolean appends = index == nodes.size(node) - 1 && nodes.countUpTo(child, key, rank) == FAN_OUT;
            nodes.split(node, index, appends ? FAN_OUT - 1 : FAN_OUT / 2);
            index = indexOf(node, key, rank);
        }
        return nodes.entry(node, index);
    }

    private void rebalanceChild(int node, int entry, boolean leaves) {
        int child = nodes.item(entry);
        if (nodes.size(child) == 0) {
            nodes.recycle(child);
            nodes.close(node, entry);
            return;
        }
        nodes.exclude(entry, SCRATCH);
        if (nodes.size(child) <= FAN_OUT / 4 && nodes.size(node) > 1) {
            int left = entry == nodes.entry(node, 0) ? entry : entry - nodes.stride;
            if (nodes.size(nodes.item(left)) + nodes.size(nodes.item(left + nodes.stride)) <= FAN_OUT * 3 / 4) {
                nodes.merge(node, left, leaves);
            }
        }
    }

    private void rebalanceTop(int set) {
        int top = tops[set];
        int root = nodes.item(top);
        if (nodes.size(root) == 0) {
            nodes.recycle(root);
            heights[set] = 0;
            return;
        }
        nodes.exclude(top, SCRATCH);
        for (; heights[set] > 1 && nodes.size(root) == 1; root = nodes.item(top)) {
            nodes.setItem(top, nodes.item(nodes.entry(root, 0)));
            nodes.recycle(root);
            heights[set]--;
        }
    }

    /** The first node is set aside for the scratch entry and the first tops. */
    private void grow(int set, int row) {
        if (sets == 0) {
            path = new int[MOST_LEVELS];
            nodes.allocate();
        }
        heights = Columns.holding(heights, set);
        tops = Columns.holding(tops, set);
        walked = Columns.holding(walked, set);
        walkedLeafEnds = Columns.holding(walkedLeafEnds, set);
        walkedAt = Columns.holding(walkedAt, set);
        for (; sets <= set; sets++) {
            int place = (sets + 1) % FAN_OUT;
            tops[sets] = place == 0
                    ? nodes.entry(nodes.allocate(), 0)
                    : (sets == 0 ? SCRATCH : tops[sets - 1]) + nodes.stride;
        }
        keys = Columns.holding(keys, row);
        isMember = Columns.holding(isMember, row);
    }
}
