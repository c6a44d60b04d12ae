package org.slotwise.bench.jmh;

import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.slotwise.Scheduler;
import org.slotwise.bench.loads.Bookings;
import org.slotwise.bench.loads.Checks;
import org.slotwise.bench.loads.FullPlan;
import org.slotwise.bench.loads.JobStream;
import org.slotwise.bench.loads.JobStream.Widths;

/** Saves and restores a scheduler with {@code size} planned jobs. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class SnapshotBenchmark extends Defaults {
    @Param({"100", "10000", "1000000"})
    public int size;

    private FullPlan plan;
    private byte[] bytes;
    private @Nullable Scheduler restored;

    @Setup
    public void fill() {
        plan = new FullPlan(new Bookings(new JobStream(Widths.POWERS), size));
        plan.scheduler.dispatch();
        save();
    }

    @Benchmark
    public void save() {
        bytes = plan.scheduler.snapshot();
    }

    @Benchmark
    public Scheduler restore() {
        restored = Scheduler.restore(bytes, (job, tag) -> {});
        return restored;
    }

    @TearDown
    public void check() {
        Scheduler copy = restored == null ? restore() : restored;
        for (long job : plan.handles) {
            Checks.same("a restored start", copy.plannedStart(job), plan.scheduler.plannedStart(job));
        }
    }
}
