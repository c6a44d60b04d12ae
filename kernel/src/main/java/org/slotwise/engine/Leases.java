package org.slotwise.engine;

import static org.slotwise.engine.Jobs.NONE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.slotwise.job.Admission;

/**
 * Which deadline jobs the admission rule may split or move, and two indexes of those that it may move.
 *
 * <p>One is an interval tree over the time from each job's first booked tick to its last, so that a search for a new
 * plan costs what the conflict holds and not what the plan does. The other holds the jobs that wait: by deadline for
 * bringing them forward, or newest first for the rules that look at the order of acceptance. Both show the plan as
 * last committed.
 */
final class Leases {
    private final Jobs jobs;
    private final Rules rules;
    private final boolean byAcceptance;
    private final RowForest booked;
    private final RowForest waiting;
    private final RowForest.Bounds bounds = new RowForest.Bounds();

    Leases(Jobs jobs, Rules rules) {
        this.jobs = jobs;
        this.rules = rules;
        byAcceptance = rules.admission == Admission.SWAP || rules.admission == Admission.AHP;
        booked = new RowForest(jobs, 1, 1);
        waiting = new RowForest(jobs, 1, 1);
    }

    /** Whether a deadline would leave a job so little slack that it is placed whole and never moved. */
    boolean isTight(int row, long deadline) {
        return rules.admission != Admission.REPLAN
                && rules.admission != Admission.WHOLE
                && (double) (deadline - jobs.earliest[row]) / jobs.limit[row] <= rules.tightSlack;
    }

    boolean allowsPieces() {
        return rules.admission != Admission.WHOLE && rules.admission != Admission.SWAP;
    }

    boolean isMovable(int row) {
        return jobs.is(row, Jobs.DEADLINE) && !jobs.is(row, Jobs.BROKEN) && !isTight(row, jobs.deadline[row]);
    }

    boolean isSplittable(int row) {
        return jobs.is(row, Jobs.SUSPENDABLE) && allowsPieces() && isMovable(row);
    }

    /** Indexes a job whose bookings lie in [first, last), if it can be moved. */
    void add(int row, long first, long last) {
        if (!isMovable(row) || !(jobs.hasSlot(row) || isSplittable(row))) {
            return;
        }
        booked.insert(0, row, first, -last);
        if (jobs.state[row] == Jobs.PLANNED && !(byAcceptance && jobs.is(row, Jobs.STARTED))) {
            long key = byAcceptance ? -jobs.rank[row] : jobs.deadline[row];
            waiting.insert(0, row, key, jobs.earliest[row]);
        }
    }

    void remove(int row) {
        if (booked.contains(row)) {
            booked.remove(0, row);
        }
        if (waiting.contains(row)) {
            waiting.remove(0, row);
        }
    }

    boolean anyWaiting() {
        return !waiting.isEmpty(0);
    }

    /** Lists the jobs whose bookings span some of [from, to), by first booked tick. */
    void listBookedIn(long from, long to, IntArrayList rows) {
        rows.clear();
        bounds.of(Integer.MAX_VALUE, -from - 1);
        int row = booked.next(0, NONE, bounds);
        while (row != NONE && booked.key(row) < to) {
            rows.add(row);
            row = booked.next(0, row, bounds);
        }
    }

    /** Under swap and ahp: the unstarted job accepted before this one, or after NONE the last accepted. */
    int acceptedBefore(int row) {
        return waiting.next(0, row);
    }

    /** Under replan: the next waiting job by deadline that may start by now and is at most this wide. */
    int nextReady(int after, long now, long width) {
        return waiting.next(0, after, bounds.of(width, now));
    }
}
