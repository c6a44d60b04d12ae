package org.slotwise.bench.jmh;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.slotwise.bench.baseline.FlatProfile;
import org.slotwise.bench.baseline.SlotSearch;
import org.slotwise.bench.loads.FillSets;
import org.slotwise.bench.loads.JobStream;
import org.slotwise.bench.loads.JobStream.Widths;
import org.slotwise.bench.loads.TreeTimeline;

/** Books {@code size} jobs, each at its earliest fit, on a new profile. The score is for the whole set. */
@SuppressWarnings("NullAway.Init")
public class FillBenchmark extends Defaults {
    @State(Scope.Thread)
    public abstract static class Jobs {
        @Param({"POWERS", "ANY"})
        public Widths widths;

        FillSets sets;

        @TearDown
        public void check() {
            sets.check();
        }
    }

    public static class ForTree extends Jobs {
        @Param({"100", "1000", "10000", "100000", "1000000"})
        public int size;

        @Setup
        public void draw() {
            sets = new FillSets(widths, size);
        }
    }

    public static class ForFlat extends Jobs {
        @Param({"100", "1000", "10000", "100000"})
        public int size;

        @Setup
        public void draw() {
            sets = new FillSets(widths, size);
        }
    }

    @Benchmark
    public SlotSearch tree(ForTree jobs) {
        return jobs.sets.fillNext(new TreeTimeline(JobStream.CAPACITY));
    }

    @Benchmark
    public SlotSearch flat(ForFlat jobs) {
        return jobs.sets.fillNext(new FlatProfile(JobStream.CAPACITY));
    }
}
