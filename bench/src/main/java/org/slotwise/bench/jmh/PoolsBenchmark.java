package org.slotwise.bench.jmh;

import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.slotwise.bench.loads.Checks;
import org.slotwise.bench.loads.PoolJobs;

/** A fill with three pools, through the scheduler and on flat arrays. The score is for the whole set. */
@SuppressWarnings("NullAway.Init")
public class PoolsBenchmark extends Defaults {
    @State(Scope.Thread)
    public static class ForKernel {
        @Param({"100", "1000", "10000", "100000", "1000000"})
        public int size;

        PoolJobs jobs;

        @Setup
        public void draw() {
            jobs = new PoolJobs(size);
        }

        @TearDown
        public void check() {
            jobs.audit();
        }
    }

    @State(Scope.Thread)
    public static class ForFlat {
        @Param({"100", "1000", "10000", "100000"})
        public int size;

        PoolJobs jobs;

        @Setup
        public void draw() {
            jobs = new PoolJobs(size);
        }

        @TearDown
        public void check() {
            long[] flat = jobs.start.clone();
            jobs.fillScheduler();
            Checks.that(Arrays.equals(flat, jobs.start), "flat arrays and the kernel give different starts");
        }
    }

    @Benchmark
    public void kernel(ForKernel state) {
        state.jobs.fillScheduler();
    }

    @Benchmark
    public void flat(ForFlat state) {
        state.jobs.fillFlat();
    }
}
