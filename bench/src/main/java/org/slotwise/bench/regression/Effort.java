package org.slotwise.bench.regression;

/**
 * The work of one fork. It is counted and not timed, so a fork is equally warm however little of a core it gets.
 *
 * @param batch the operations in each iteration
 * @param iterations the measured iterations, after as many to warm up
 */
record Effort(int batch, int iterations) {
    /** For a benchmark whose cost is not known yet. */
    static final Effort FIRST = new Effort(1, 25);

    private static final double ITERATION_NANOS = 5e6;
    private static final double FORK_NANOS = 300e6;
    private static final int MOST_BATCH = 10_000_000;

    /** Iterations of about 5 ms: short beside the machine's moods, and long beside the error of its timers. */
    static Effort forCost(double nanos) {
        int batch = (int) Math.min(MOST_BATCH, Math.ceil(ITERATION_NANOS / nanos));
        return new Effort(batch, (int) Math.max(5, Math.min(40, FORK_NANOS / (batch * nanos))));
    }

    /** Whether iterations were long enough to count, given what an operation turned out to cost. */
    boolean sufficed(double nanos) {
        return batch == MOST_BATCH || batch * nanos >= ITERATION_NANOS / 4;
    }
}
