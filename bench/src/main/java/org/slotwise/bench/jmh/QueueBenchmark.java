package org.slotwise.bench.jmh;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.slotwise.bench.loads.SteadyLoad;
import org.slotwise.bench.loads.SteadyLoad.Mix;

/** Each queue order with {@code size} jobs waiting. The score is for one job: its submit, start and early finish. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class QueueBenchmark extends Defaults {
    @Param({"100", "1000", "10000", "100000", "1000000"})
    public int size;

    @Param({
        "easy",
        "fcfs",
        "first-fit",
        "multi-queue",
        "sjf",
        "ljf",
        "saf",
        "iba",
        "ahp",
        "lottery",
        "host-order",
        "depth-8",
        "max-wait"
    })
    public String policy;

    private SteadyLoad load;

    @Setup
    public void fill() {
        load = new SteadyLoad(SteadyLoad.policy(policy), Mix.EARLY, size);
    }

    @Benchmark
    public void turnOver() {
        load.turnOver(1);
    }

    @TearDown
    public void check() {
        load.host.check();
    }
}
