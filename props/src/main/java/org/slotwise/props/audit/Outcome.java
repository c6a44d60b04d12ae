package org.slotwise.props.audit;

import java.util.ArrayList;
import java.util.List;

/**
 * What became of one job, filled in by the caller in any order. A job counts as accepted unless it is marked rejected.
 * Every method is O(1), apart from copying unit ids.
 */
public final class Outcome {
    final JobSpec job;
    final List<Piece> pieces = new ArrayList<>(1);
    boolean rejected;
    boolean cancelled;
    boolean evicted;
    long cancelledAt;
    long promise = JobSpec.NEVER;
    long headReservation = JobSpec.NEVER;

    Outcome(JobSpec job) {
        this.job = job;
    }

    /**
     * Adds a piece without unit ids.
     *
     * @param start the first tick in which the job holds its units, to work or to resume
     * @param end the tick in which they are free again, after any suspension
     * @return this outcome
     */
    public Outcome ran(long start, long end) {
        pieces.add(new Piece(job, start, end, null));
        return this;
    }

    /**
     * Adds a piece with its unit ids, which count from 0.
     *
     * @param start the first tick in which the job holds its units, to work or to resume
     * @param end the tick in which they are free again, after any suspension
     * @param unitRanges pairs of first and last id: {@code {0, 3, 8, 8}} is the units 0, 1, 2, 3 and 8
     * @return this outcome
     * @throws IllegalArgumentException if the array's length is odd
     */
    public Outcome ran(long start, long end, int[] unitRanges) {
        if (unitRanges.length % 2 != 0) {
            throw new IllegalArgumentException(
                    "unit ranges come in pairs, but there are " + unitRanges.length + " ids");
        }
        pieces.add(new Piece(job, start, end, unitRanges.clone()));
        return this;
    }

    /**
     * Notes that the scheduler rejected the job.
     *
     * @return this outcome
     */
    public Outcome rejected() {
        rejected = true;
        return this;
    }

    /**
     * Notes that the host cancelled the job, which it may do to any job.
     *
     * @param time the tick from which the job is gone
     * @return this outcome
     */
    public Outcome cancelled(long time) {
        cancelled = true;
        cancelledAt = time;
        return this;
    }

    /**
     * Notes that the scheduler cancelled the job, which it may do only to a cancellable best-effort job.
     *
     * @param time the tick from which the job is gone
     * @return this outcome
     */
    public Outcome evicted(long time) {
        evicted = true;
        return cancelled(time);
    }

    /**
     * Notes a promise. Of several, the soonest binds.
     *
     * @param latestStart the tick by which the job must first start
     * @return this outcome
     */
    public Outcome promised(long latestStart) {
        promise = Math.min(promise, latestStart);
        return this;
    }

    /**
     * Notes the start reserved for the job as head of the queue. Of several, the soonest binds, so give them only where
     * nothing may overtake the head: a queue in submission order, without earliest times or guaranteed jobs.
     *
     * @param reservedStart the tick by which the job must first start
     * @return this outcome
     */
    public Outcome reservedAsHead(long reservedStart) {
        headReservation = Math.min(headReservation, reservedStart);
        return this;
    }
}
