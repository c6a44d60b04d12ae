package org.slotwise.bench.jmh;

import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.slotwise.bench.baseline.FlatProfile;
import org.slotwise.bench.baseline.SlotSearch;
import org.slotwise.bench.loads.Bookings;
import org.slotwise.bench.loads.JobStream;
import org.slotwise.bench.loads.JobStream.Widths;
import org.slotwise.bench.loads.TreeTimeline;

/** Releases a random booking of a full plan and books a new job. The score is for one such exchange. */
@SuppressWarnings("NullAway.Init")
public class ChurnBenchmark extends Defaults {
    /** Churn fragments the plan, and gets slower for about this many exchanges for each job. */
    private static final int AGEING_ROUNDS = 10;

    @State(Scope.Thread)
    public abstract static class Plan {
        JobStream stream;
        Bookings bookings;
        SlotSearch timeline;

        void age(int size) {
            stream = new JobStream(Widths.POWERS);
            bookings = new Bookings(stream, size);
            timeline = bookings.fill(new TreeTimeline(bookings.capacity));
            for (int i = 0; i < AGEING_ROUNDS * size; i++) {
                exchange();
            }
        }

        void exchange() {
            int job = stream.next(bookings.size());
            bookings.release(timeline, job);
            bookings.redraw(job, stream);
            bookings.bookEarliest(timeline, job);
        }

        @TearDown
        public void check() {
            bookings.audit(timeline);
        }
    }

    public static class OnTree extends Plan {
        @Param({"100", "1000", "10000", "100000", "1000000"})
        public int size;

        @Setup
        public void prepare() {
            age(size);
        }
    }

    public static class OnFlat extends Plan {
        @Param({"100", "1000", "10000", "100000"})
        public int size;

        /** Flat arrays have no history, so the tree's aged plan is the one that they would reach in minutes. */
        @Setup
        public void prepare() {
            age(size);
            timeline = bookings.load(new FlatProfile(bookings.capacity), IntStream.range(0, size));
        }
    }

    @Benchmark
    public void tree(OnTree plan) {
        plan.exchange();
    }

    @Benchmark
    public void flat(OnFlat plan) {
        plan.exchange();
    }
}
