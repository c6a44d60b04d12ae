package org.slotwise.props.audit;

import org.jspecify.annotations.Nullable;

/** A stretch of time [start, end) in which a job holds its units, overheads included. */
final class Piece {
    private static final int[] NO_NODES = {};

    final JobSpec job;
    final long start;
    final long end;
    /** Pairs of first and last unit id, or null if the scheduler gave none. */
    final int @Nullable [] units;
    /** Pairs of a node's index and its chunks. */
    int[] nodes = NO_NODES;

    Piece(JobSpec job, long start, long end, int @Nullable [] units) {
        this.job = job;
        this.start = start;
        this.end = end;
        this.units = units;
    }
}
