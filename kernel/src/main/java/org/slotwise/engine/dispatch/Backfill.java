package org.slotwise.engine.dispatch;

import static org.slotwise.engine.jobs.JobTable.NONE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.slotwise.engine.Wiring;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.lifecycle.Lifecycle;
import org.slotwise.engine.queue.ClassedQueue;
import org.slotwise.engine.queue.Queue;

/**
 * The end of a pass: starts the first queued job that fits beside the heads, until none does. Bookings only grow
 * meanwhile, so no job is looked at twice.
 */
final class Backfill {
    private final JobTable jobs;
    private final Bookings timeline;
    private final Queue queue;
    private final ClassedQueue classed;
    private final QueueReservations heads;
    private final Lifecycle lifecycle;
    private final Headroom headroom;

    /** For each class of widths, its first job that could backfill when last looked at. */
    private int[] candidates = {};

    Backfill(Wiring state, Lifecycle lifecycle) {
        this.lifecycle = lifecycle;
        jobs = state.jobs;
        timeline = state.timeline;
        queue = state.queue;
        classed = queue.classed;
        heads = state.heads;
        headroom = new Headroom(state);
    }

    void run() {
        if (queue.isClassed()) {
            runByClass();
        } else {
            runAlongList();
        }
    }

    /** Tries the jobs in an order of the caller's, from an index on. */
    void run(IntArrayList order, int first) {
        showHeads();
        long free = headroom.reset();
        for (int index = first; index < order.size() && free > 0; index++) {
            if (tryToStart(order.getInt(index))) {
                free = headroom.reset();
            }
        }
    }

    /** Whether any job of a classed queue has its units. */
    boolean mayStartAny() {
        return findCandidates() != 0;
    }

    private void runAlongList() {
        long free = headroom.reset();
        int row = nextNarrowEnough(NONE, free);
        if (row != NONE) {
            showHeads();
        }
        for (; row != NONE; row = nextNarrowEnough(row, free)) {
            if (tryToStart(row)) {
                free = headroom.reset();
            }
        }
    }

    private int nextNarrowEnough(int after, long free) {
        int row = free > 0 ? queue.linked.next(after) : NONE;
        while (row != NONE && jobs.width[row] > free) {
            row = queue.linked.next(row);
        }
        return row;
    }

    private void runByClass() {
        long classes = findCandidates();
        while (classes != 0) {
            int widthClass = firstCandidate(classes);
            int row = candidates[widthClass];
            if (tryToStart(row)) {
                classes &= classed.classesUpTo(headroom.reset());
            }
            candidates[widthClass] = classed.nextInClass(widthClass, row, headroom);
            if (candidates[widthClass] == NONE) {
                classes &= ~(1L << widthClass);
            }
        }
    }

    /** Finds each class's first job that has its units, and returns the classes that have one. */
    private long findCandidates() {
        if (candidates.length == 0) {
            candidates = new int[ClassedQueue.CLASSES];
        }
        long classes = classed.classesUpTo(headroom.reset());
        if (classes != 0) {
            showHeads();
        }
        for (long rest = classes; rest != 0; rest &= rest - 1) {
            int widthClass = Long.numberOfTrailingZeros(rest);
            candidates[widthClass] = classed.nextInClass(widthClass, NONE, headroom);
            if (candidates[widthClass] == NONE) {
                classes &= ~(1L << widthClass);
            }
        }
        return classes;
    }

    private int firstCandidate(long classes) {
        int first = Long.numberOfTrailingZeros(classes);
        for (long rest = classes & (classes - 1); rest != 0; rest &= rest - 1) {
            int widthClass = Long.numberOfTrailingZeros(rest);
            if (classed.precedes(candidates[widthClass], candidates[first])) {
                first = widthClass;
            }
        }
        return first;
    }

    /** Makes the headroom respect the heads. */
    private void showHeads() {
        if (heads.isLoneAndUnbooked() && timeline.pools == 1) {
            headroom.reserve(heads.start(0), heads.end(0), jobs.width[heads.row(0)]);
        } else {
            heads.book();
            headroom.reserveNothing();
        }
    }

    private boolean tryToStart(int row) {
        boolean fits =
                headroom.admits(jobs.width[row], jobs.length(row)) && (timeline.pools == 1 || timeline.fitsNow(row));
        if (fits) {
            lifecycle.startQueued(row);
        }
        return fits;
    }
}
