package org.slotwise.bench.regression;

import java.io.IOException;
import org.slotwise.bench.harness.Case;

/** One of the two builds of a regression run. */
public interface Side {
    /** What one fork measured, for each operation. */
    record Sample(double nanos, double bytes) {}

    /** Whether this build has the benchmark. */
    boolean has(Case one);

    /** Runs one fork, with {@code batch} operations in each iteration. */
    Sample fork(Case one, int batch) throws IOException;
}
