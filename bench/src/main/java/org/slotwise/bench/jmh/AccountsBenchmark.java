package org.slotwise.bench.jmh;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.slotwise.Policy;
import org.slotwise.Scheduler;
import org.slotwise.bench.loads.AccountSite;
import org.slotwise.bench.loads.SteadyLoad;
import org.slotwise.bench.loads.SteadyLoad.Mix;

/** Fair share with limits, beside {@code size} idle accounts. The score is for one job: its submit, start and early finish. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class AccountsBenchmark extends Defaults {
    private static final int WAITING = 100;

    @Param({"100", "1000", "10000", "100000"})
    public int size;

    private SteadyLoad load;

    @Setup
    public void fill() {
        load = new SteadyLoad(
                Scheduler.builder().policy(Policy.fairShare()), Mix.EARLY, WAITING, new AccountSite(size));
    }

    @Benchmark
    public void turnOver() {
        load.turnOver(1);
    }

    @TearDown
    public void check() {
        load.check();
    }
}
