package org.slotwise.bench.jmh;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.slotwise.bench.baseline.FlatProfile;
import org.slotwise.bench.baseline.SlotSearch;
import org.slotwise.bench.loads.Bookings;
import org.slotwise.bench.loads.Checks;
import org.slotwise.bench.loads.FullPlan;
import org.slotwise.bench.loads.JobStream;
import org.slotwise.bench.loads.JobStream.Widths;
import org.slotwise.bench.loads.TreeTimeline;

/** After a fill, cancels every tenth job and compresses the plan once. The score is for all of that but the fill. */
@SuppressWarnings("NullAway.Init")
public class CompressBenchmark extends Defaults {
    private static final int CANCEL_EVERY = 10;

    @State(Scope.Thread)
    public abstract static class Plan {
        @Param({"POWERS", "ANY"})
        public Widths widths;

        Bookings jobs;

        IntStream survivors() {
            return IntStream.range(0, jobs.size()).filter(job -> job % CANCEL_EVERY != 0);
        }

        SlotSearch fillTree(int size) {
            jobs = new Bookings(new JobStream(widths), size);
            return jobs.fill(new TreeTimeline(jobs.capacity));
        }

        void compress(SlotSearch timeline) {
            for (int job = 0; job < jobs.size(); job += CANCEL_EVERY) {
                jobs.release(timeline, job);
            }
            for (int job : jobs.byStart(survivors())) {
                jobs.release(timeline, job);
                jobs.bookEarliest(timeline, job);
            }
        }

        /** Compares with the known sum, and job by job with release and rebook on the bare tree. */
        void check(long[] starts) {
            Checks.knownCompression(widths, jobs.size(), Arrays.stream(starts).sum());
            compress(fillTree(jobs.size()));
            Checks.that(Arrays.equals(starts, survivingStarts()), "compression differs from release and rebook");
        }

        long[] survivingStarts() {
            return survivors().mapToLong(job -> jobs.start[job]).toArray();
        }
    }

    public static class InKernel extends Plan {
        @Param({"100", "1000", "10000", "100000", "1000000"})
        public int size;

        FullPlan plan;

        @Setup(Level.Invocation)
        public void fill() {
            jobs = new Bookings(new JobStream(widths), size);
            plan = new FullPlan(jobs);
        }

        @TearDown
        public void checkStarts() {
            check(survivors()
                    .mapToLong(job -> plan.scheduler.plannedStart(plan.handles[job]))
                    .toArray());
        }
    }

    public static class OnFlat extends Plan {
        @Param({"100", "1000", "10000", "100000"})
        public int size;

        FlatProfile flat;

        @Setup(Level.Invocation)
        public void fill() {
            fillTree(size);
            flat = jobs.load(new FlatProfile(jobs.capacity), IntStream.range(0, size));
        }

        @TearDown
        public void checkStarts() {
            check(survivingStarts());
        }
    }

    @Benchmark
    public void kernel(InKernel state) {
        for (int job = 0; job < state.size; job += CANCEL_EVERY) {
            state.plan.scheduler.cancel(state.plan.handles[job]);
        }
        state.plan.scheduler.dispatch();
    }

    @Benchmark
    public void flat(OnFlat state) {
        state.compress(state.flat);
    }
}
