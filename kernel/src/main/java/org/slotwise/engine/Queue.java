package org.slotwise.engine;

import static org.slotwise.engine.Jobs.NONE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * The best-effort jobs that wait without a slot, in the policy's order.
 *
 * <p>There is one ordered set for each class of widths, two classes to a doubling, and a bit mask of the classes that
 * are not empty. After a pass a deep queue holds narrow jobs that are too long and short jobs that are too wide; in
 * one set their minima would mix and prune nothing. Within a class the shortest length decides, so a pass finds the
 * first job that can backfill, or that there is none, in O(classes + log n).
 */
final class Queue {
    private static final int CLASSES = 64;

    final Draws draws;

    private final Jobs jobs;
    private final Rules rules;
    private final SortKeys keys;
    private final RowForest sets;
    private final int[] roots;
    private final int[] firsts;
    private long occupied;
    private int lone = NONE;

    /** Under a starvation bound: the same jobs by rank, with the time since which they wait. */
    private final RowForest byRank;

    private final RowForest.Bounds bounds = new RowForest.Bounds();
    private int byRankRoot = NONE;

    Queue(Jobs jobs, Rules rules, SortKeys keys, long seed) {
        this.jobs = jobs;
        this.rules = rules;
        this.keys = keys;
        draws = new Draws(jobs, rules, seed);
        sets = new RowForest(jobs, jobs.needs.length);
        byRank = new RowForest(jobs);
        roots = new int[rules.discipline.plans() ? 0 : CLASSES];
        Arrays.fill(roots, NONE);
        firsts = roots.clone();
    }

    boolean isEmpty() {
        return occupied == 0 && lone == NONE;
    }

    /** The only job, if it came to an empty queue and has not been filed. Most such jobs start at once. */
    int lone() {
        return lone;
    }

    /** Must precede the questions that only a pass asks. */
    void fileLone() {
        if (lone != NONE) {
            file(lone);
            lone = NONE;
        }
    }

    void add(int row) {
        jobs.state[row] = Jobs.QUEUED;
        if (isEmpty() && rules.order != Order.LOTTERY && rules.maxWait == Ticks.NEVER) {
            lone = row;
        } else {
            fileLone();
            file(row);
        }
    }

    private void file(int row) {
        int widthClass = classOf(jobs.width[row]);
        roots[widthClass] = sets.insert(roots[widthClass], row, keys.of(row), jobs.length(row));
        if (firsts[widthClass] == NONE || sets.precedes(row, firsts[widthClass])) {
            firsts[widthClass] = row;
        }
        occupied |= 1L << widthClass;
        if (rules.maxWait != Ticks.NEVER) {
            byRankRoot = byRank.insert(byRankRoot, row, jobs.rank[row], jobs.waitingSince[row]);
        }
        if (rules.order == Order.LOTTERY) {
            draws.enter(row);
        }
    }

    void remove(int row) {
        jobs.state[row] = Jobs.LOOSE;
        if (row == lone) {
            lone = NONE;
        } else {
            unfile(row);
        }
    }

    private void unfile(int row) {
        int widthClass = classOf(jobs.width[row]);
        roots[widthClass] = sets.remove(roots[widthClass], row);
        if (firsts[widthClass] == row) {
            firsts[widthClass] = sets.next(roots[widthClass], NONE);
        }
        if (roots[widthClass] == NONE) {
            occupied &= ~(1L << widthClass);
        }
        if (rules.maxWait != Ticks.NEVER) {
            byRankRoot = byRank.remove(byRankRoot, row);
        }
        if (rules.order == Order.LOTTERY) {
            draws.leave(row);
        }
    }

    /** Files a job again, if it is queued, after a change to its terms. It stays a lottery's head if it is one. */
    void refile(int row) {
        if (jobs.state[row] == Jobs.QUEUED && row != lone) {
            int widthClass = classOf(jobs.width[row]);
            int rest = sets.remove(roots[widthClass], row);
            roots[widthClass] = sets.insert(rest, row, keys.of(row), jobs.length(row));
            firsts[widthClass] = sets.next(roots[widthClass], NONE);
        }
    }

    /** The job after one that is or just was queued, or after NONE the first. */
    int next(int after) {
        fileLone();
        int first = NONE;
        for (long rest = occupied; rest != 0; rest &= rest - 1) {
            int widthClass = Long.numberOfTrailingZeros(rest);
            int row = after == NONE ? firsts[widthClass] : sets.next(roots[widthClass], after);
            if (row != NONE && (first == NONE || sets.precedes(row, first))) {
                first = row;
            }
        }
        return first;
    }

    boolean precedes(int a, int b) {
        return sets.precedes(a, b);
    }

    /** The first job by rank that has waited as long as the starvation bound. */
    int firstOverdue(long now) {
        return byRank.next(byRankRoot, NONE, bounds.of(Integer.MAX_VALUE, now - rules.maxWait));
    }

    /** The classes, as a mask, that may hold a job of at most this width. */
    long classesUpTo(long width) {
        return width <= 0 ? 0 : occupied & ((2L << classOf((int) width)) - 1);
    }

    /** The next job of a class whose width and length a filter admits. */
    int nextInClass(int widthClass, int after, RowForest.Filter filter) {
        return sets.next(roots[widthClass], after, filter);
    }

    /** Lists all the jobs: the widest class first, and each class in order. */
    void listByClass(IntArrayList rows) {
        rows.clear();
        for (long rest = occupied; rest != 0; rest &= ~Long.highestOneBit(rest)) {
            sets.addAllTo(roots[CLASSES - 1 - Long.numberOfLeadingZeros(rest)], rows);
        }
    }

    private static int classOf(int width) {
        int doublings = 31 - Integer.numberOfLeadingZeros(width);
        return doublings == 0 ? 0 : 2 * doublings + ((width >> (doublings - 1)) & 1);
    }
}
