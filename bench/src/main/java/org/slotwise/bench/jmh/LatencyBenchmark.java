package org.slotwise.bench.jmh;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.slotwise.Policy;
import org.slotwise.bench.loads.SteadyLoad;
import org.slotwise.bench.loads.SteadyLoad.Mix;

/** Percentiles of a host's turns on a conservative scheduler that keeps {@code size} jobs planned. */
@BenchmarkMode(Mode.SampleTime)
@SuppressWarnings("NullAway.Init")
public class LatencyBenchmark extends Defaults {
    @State(Scope.Thread)
    public static class Plan {
        @Param({"1000", "10000", "100000", "1000000"})
        public int size;

        SteadyLoad load;

        Mix mix() {
            return Mix.PUNCTUAL;
        }

        @Setup
        public void fill() {
            load = new SteadyLoad(Policy.conservative(), mix(), size);
        }

        @TearDown
        public void check() {
            load.host.check();
        }
    }

    public static class EndingEarly extends Plan {
        @Override
        Mix mix() {
            return Mix.EARLY;
        }
    }

    /** One submit, with whatever it takes for a job to leave the plan first. */
    @Benchmark
    public void submit(Plan plan) {
        plan.load.approachSubmission();
        plan.load.submitDrawn();
    }

    /** One finish at the job's limit and its dispatch, with the submissions since the last. */
    @Benchmark
    public void finish(Plan plan) {
        plan.load.approachFinish();
        plan.load.nextInstant();
    }

    /** The same for a finish before the limit, whose dispatch compresses the plan. */
    @Benchmark
    public void earlyFinish(EndingEarly plan) {
        finish(plan);
    }
}
