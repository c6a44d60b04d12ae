package org.slotwise.bench.jmh;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.slotwise.Policy;
import org.slotwise.bench.loads.Checks;
import org.slotwise.bench.loads.SteadyLoad;
import org.slotwise.bench.loads.SteadyLoad.Mix;
import org.slotwise.job.Urgency;

/** EASY with preemption and {@code size} jobs waiting. The score is for one finished job and the evictions meanwhile. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class PreemptionBenchmark extends Defaults {
    @Param({"100", "1000", "10000", "100000", "1000000"})
    public int size;

    @Param({"PRIORITY", "DEADLINE"})
    public Urgency urgency;

    private SteadyLoad load;

    @Setup
    public void fill() {
        load = new SteadyLoad(Policy.easy().withPreemption(urgency), Mix.PREEMPTIBLE, size);
        load.turnOver(1000);
    }

    @Benchmark
    public void turnOver() {
        load.turnOver(1);
    }

    @TearDown
    public void check() {
        load.host.check();
        Checks.that(load.host.evictions > 0, "no job was evicted");
    }
}
