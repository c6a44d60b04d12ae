package org.slotwise.bench.yarn;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.slotwise.bench.baseline.SlotSearch;
import org.slotwise.bench.jmh.Defaults;
import org.slotwise.bench.loads.FillSets;
import org.slotwise.bench.loads.JobStream;

/** The fill suite on YARN's plan. The score is for the whole set. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class YarnBenchmark extends Defaults {
    @Param({"100", "1000", "10000"})
    public int size;

    private FillSets sets;

    /** The first use of YARN's classes reads its configuration, which is no part of a fill. */
    @Setup
    public void draw() {
        sets = new FillSets(JobStream.Widths.POWERS, size);
        new FillSets(JobStream.Widths.POWERS, 1000).fillNext(new YarnTimeline(JobStream.CAPACITY));
    }

    @Benchmark
    public SlotSearch fill() {
        return sets.fillNext(new YarnTimeline(JobStream.CAPACITY));
    }

    @TearDown
    public void check() {
        sets.check();
    }
}
