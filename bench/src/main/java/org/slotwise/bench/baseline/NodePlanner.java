package org.slotwise.bench.baseline;

/** The work that is timed on nodes, for one {@link NodeTrace} and with first-fit placement. */
public interface NodePlanner {
    /** Books every job at its earliest fit from tick 0. */
    void fill();

    /** After a fill, cancels the jobs whose index is a multiple of this, and compresses once. */
    void compress(int cancelEvery);

    /** Replays the jobs under EASY backfilling. */
    void replayEasy();

    /** When each job starts or is planned to, and 0 for one that was cancelled. */
    long[] starts();
}
