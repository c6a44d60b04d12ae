package org.slotwise.bench.jmh;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.slotwise.Policy;
import org.slotwise.bench.loads.SteadyLoad;
import org.slotwise.bench.loads.SteadyLoad.Mix;

/** Single calls, each timed alone, on a conservative scheduler that keeps {@code size} jobs planned. */
@BenchmarkMode(Mode.SampleTime)
@SuppressWarnings("NullAway.Init")
public class LatencyBenchmark extends Defaults {
    @State(Scope.Thread)
    public abstract static class Plan {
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

    public static class BeforeSubmit extends Plan {
        @Setup(Level.Invocation)
        public void makeRoom() {
            while (!load.isShort()) {
                load.host.advanceTo(load.host.nextTick());
                load.host.scheduler.dispatch();
            }
            load.draw();
        }
    }

    public static class BeforeFinish extends Plan {
        @Setup(Level.Invocation)
        public void approach() {
            load.topUp();
            while (load.host.nextTick() < load.host.nextEnd()) {
                load.host.advanceTo(load.host.nextTick());
                load.host.scheduler.dispatch();
            }
        }

        void finish() {
            load.host.advanceTo(load.host.nextEnd());
            load.host.scheduler.dispatch();
        }
    }

    public static class BeforeEarlyFinish extends BeforeFinish {
        @Override
        Mix mix() {
            return Mix.EARLY;
        }
    }

    /** One submit, which searches and books. */
    @Benchmark
    public void submit(BeforeSubmit plan) {
        plan.load.submitDrawn();
    }

    /** One finish at the job's limit, with the advance before it and the dispatch after it. */
    @Benchmark
    public void finish(BeforeFinish plan) {
        plan.finish();
    }

    /** The same for a finish before the limit, whose dispatch compresses the plan. */
    @Benchmark
    public void earlyFinish(BeforeEarlyFinish plan) {
        plan.finish();
    }
}
