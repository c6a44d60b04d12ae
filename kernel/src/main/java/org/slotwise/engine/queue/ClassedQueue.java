package org.slotwise.engine.queue;

import static org.slotwise.engine.jobs.JobTable.NONE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.jobs.RowTrees;

/**
 * The index of a deep queue.
 *
 * <p>There is one ordered set for each class of widths, two classes to a doubling, and a bit mask of the classes that
 * are not empty. After a pass a deep queue holds narrow jobs that are too long and short jobs that are too wide; in
 * one set their minima would mix and prune nothing. Within a class the shortest length decides, so a pass finds the
 * first job that can backfill, or that there is none, in O(classes + log n).
 */
public final class ClassedQueue {
    public static final int CLASSES = 64;

    private final JobTable jobs;
    private final RowTrees sets;
    private int[] firsts = {};
    private long occupied;

    ClassedQueue(JobTable jobs) {
        this.jobs = jobs;
        sets = new RowTrees(jobs, CLASSES, 1 + jobs.needs.length);
    }

    public boolean isEmpty() {
        return occupied == 0;
    }

    public void add(int row, long key) {
        if (firsts.length == 0) {
            firsts = new int[CLASSES];
            Arrays.fill(firsts, NONE);
        }
        int widthClass = classOf(jobs.width[row]);
        sets.insert(widthClass, row, key, jobs.length(row));
        if (firsts[widthClass] == NONE || sets.precedes(row, firsts[widthClass])) {
            firsts[widthClass] = row;
        }
        occupied |= 1L << widthClass;
    }

    public void remove(int row) {
        int widthClass = classOf(jobs.width[row]);
        sets.remove(widthClass, row);
        if (firsts[widthClass] == row) {
            firsts[widthClass] = sets.next(widthClass, NONE);
        }
        if (firsts[widthClass] == NONE) {
            occupied &= ~(1L << widthClass);
        }
    }

    public long key(int row) {
        return sets.key(row);
    }

    /** The job after one that is queued, or after NONE the first. */
    public int next(int after) {
        int first = NONE;
        for (long rest = occupied; rest != 0; rest &= rest - 1) {
            int widthClass = Long.numberOfTrailingZeros(rest);
            int row = after == NONE ? firsts[widthClass] : sets.next(widthClass, after);
            if (row != NONE && (first == NONE || sets.precedes(row, first))) {
                first = row;
            }
        }
        return first;
    }

    public boolean precedes(int a, int b) {
        return sets.precedes(a, b);
    }

    /** The classes, as a mask, that may hold a job of at most this width. */
    public long classesUpTo(long width) {
        return width <= 0 ? 0 : occupied & ((2L << classOf((int) width)) - 1);
    }

    /** The next job of a class whose width and length a filter admits, after one that is or just was queued. */
    public int nextInClass(int widthClass, int after, RowTrees.Filter filter) {
        return sets.next(widthClass, after, filter);
    }

    /** Lists all the jobs: the widest class first, and each class in order. */
    void listByClass(IntArrayList rows) {
        rows.clear();
        for (long rest = occupied; rest != 0; rest &= ~Long.highestOneBit(rest)) {
            sets.addAllTo(CLASSES - 1 - Long.numberOfLeadingZeros(rest), rows);
        }
    }

    private static int classOf(int width) {
        int doublings = 31 - Integer.numberOfLeadingZeros(width);
        return doublings == 0 ? 0 : 2 * doublings + ((width >> (doublings - 1)) & 1);
    }
}
