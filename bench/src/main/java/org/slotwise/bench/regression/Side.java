package org.slotwise.bench.regression;

import java.io.IOException;
import java.util.List;
import org.slotwise.bench.harness.Case;

/** One of the two builds of a regression run. */
interface Side {
    /**
     * What one fork measured, for each operation.
     *
     * @param nanos the cost in each iteration
     */
    record Fork(List<Double> nanos, double bytes) {}

    /** Whether this build has the benchmark. */
    boolean has(Case one);

    /** Runs one fork. The other side must run its fork meanwhile, and exactly one of the two leads. */
    Fork fork(Case one, Effort effort, boolean leads) throws IOException;
}
