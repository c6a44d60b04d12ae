package org.slotwise.engine.queue;

import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.jobs.JobTable.NONE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.slotwise.engine.base.Columns;
import org.slotwise.engine.base.Machine;
import org.slotwise.engine.base.Rules;
import org.slotwise.engine.base.Setting;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.jobs.RowTrees;

/**
 * The best-effort jobs that wait without a slot, by the key that their order gives them.
 *
 * <p>There is one ordered set for each class of widths, two classes to a doubling, and a bit mask of the classes that
 * are not empty. After a pass a deep queue holds narrow jobs that are too long and short jobs that are too wide; in one
 * set their minima would mix and prune nothing. Within a class the shortest length decides, so a pass finds the first
 * job that can backfill, or that there is none, in O(classes + log n).
 */
public final class Queue {
    private static final int CLASSES = 64;

    /** Merges the classes into one walk by key, over the jobs that a filter admits. The filter may grow stricter. */
    public final class Cursor {
        private int[] candidates = {};
        private long classes;
        private RowTrees.Filter filter = RowTrees.ANYTHING;
        private int last = NONE;

        /** Starts a walk over the jobs of at most about this width. */
        public void begin(RowTrees.Filter admitted, long width) {
            candidates = Columns.holding(candidates, CLASSES - 1 - Long.numberOfLeadingZeros(occupied));
            filter = admitted;
            last = NONE;
            classes = classesUpTo(width);
            for (long rest = classes; rest != 0; rest &= rest - 1) {
                advance(Long.numberOfTrailingZeros(rest), NONE);
            }
        }

        public void narrowTo(long width) {
            classes &= classesUpTo(width);
        }

        /** The next job that the filter admitted when its class was last searched, or NONE. */
        public int next() {
            if (last != NONE && (classes >>> classOf(jobs.width(last)) & 1) != 0) {
                advance(classOf(jobs.width(last)), last);
            }
            last = NONE;
            for (long rest = classes; rest != 0; rest &= rest - 1) {
                int row = candidates[Long.numberOfTrailingZeros(rest)];
                last = last == NONE || sets.precedes(row, last) ? row : last;
            }
            return last;
        }

        private void advance(int widthClass, int after) {
            boolean isFirst = after == NONE && filter == RowTrees.ANYTHING;
            candidates[widthClass] = isFirst ? firsts[widthClass] : sets.next(widthClass, after, filter);
            if (candidates[widthClass] == NONE) {
                classes &= ~(1L << widthClass);
            }
        }
    }

    public final QueueOrder order;
    public final Cursor inOrder = new Cursor();
    public final Cursor backfilling = new Cursor();

    private final JobTable jobs;
    private final long maxWait;
    private final RowTrees sets;
    private int[] firsts = {};
    private long occupied;

    /** Under a starvation bound: the same jobs by rank, with the time since which they wait. */
    private final RowTrees byRank;

    private final RowTrees.Bounds bounds = new RowTrees.Bounds();

    public Queue(QueueOrder order, JobTable jobs, Machine machine, Rules rules) {
        this.order = order;
        this.jobs = jobs;
        maxWait = rules.get(Setting.MAX_WAIT);
        sets = new RowTrees(jobs, CLASSES, machine.pools().size());
        byRank = new RowTrees(jobs, 1, 1);
    }

    public boolean isEmpty() {
        return occupied == 0;
    }

    public boolean contains(int row) {
        return sets.contains(row);
    }

    public boolean precedes(int a, int b) {
        return sets.precedes(a, b);
    }

    public void add(int row) {
        file(row);
        order.add(row);
    }

    public void remove(int row) {
        unfile(row);
        order.remove(row);
    }

    /** Files a job again after a change to its terms. It stays a lottery's head if it is one. */
    public void refile(int row) {
        unfile(row);
        file(row);
    }

    public boolean isOverdue(int row, long now) {
        return now - jobs.waitingSince(row) >= maxWait;
    }

    /** The next job by rank that has waited as long as the starvation bound; after NONE, the first. */
    public int nextOverdue(int after, long now) {
        return byRank.next(0, after, bounds.of(Integer.MAX_VALUE, now - maxWait));
    }

    /** Where the key falls with the width: adds a job and all that follow it to a list. */
    void addWidestFrom(int first, IntArrayList rows) {
        int start = rows.size();
        for (long rest = classesUpTo(jobs.width(first)); rest != 0; rest &= ~Long.highestOneBit(rest)) {
            sets.addAllTo(CLASSES - 1 - Long.numberOfLeadingZeros(rest), rows);
        }
        rows.removeElements(start, rows.lastIndexOf(first));
    }

    private void file(int row) {
        int widthClass = classOf(jobs.width(row));
        firsts = Columns.holding(firsts, widthClass);
        sets.insert(widthClass, row, order.key(row), jobs.length(row));
        if ((occupied >>> widthClass & 1) == 0 || sets.precedes(row, firsts[widthClass])) {
            firsts[widthClass] = row;
        }
        occupied |= 1L << widthClass;
        if (maxWait != NEVER) {
            byRank.insert(0, row, jobs.rank(row), jobs.waitingSince(row));
        }
    }

    private void unfile(int row) {
        int widthClass = classOf(jobs.width(row));
        sets.remove(widthClass, row);
        byRank.remove(0, row);
        if (sets.isEmpty(widthClass)) {
            occupied &= ~(1L << widthClass);
        } else if (firsts[widthClass] == row) {
            firsts[widthClass] = sets.next(widthClass, NONE);
        }
    }

    /** The classes, as a mask, that may hold a job of at most this width. */
    private long classesUpTo(long width) {
        return width <= 0 ? 0 : occupied & ((2L << classOf((int) width)) - 1);
    }

    public boolean hasAnyUpTo(long width) {
        return classesUpTo(width) != 0;
    }

    private static int classOf(int width) {
        int doublings = 31 - Integer.numberOfLeadingZeros(width);
        return doublings == 0 ? 0 : 2 * doublings + ((width >> (doublings - 1)) & 1);
    }
}
