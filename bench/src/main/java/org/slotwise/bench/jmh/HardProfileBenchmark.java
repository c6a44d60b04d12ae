package org.slotwise.bench.jmh;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.slotwise.bench.baseline.SlotSearch;
import org.slotwise.bench.loads.Bookings;
import org.slotwise.bench.loads.FillSets;
import org.slotwise.bench.loads.JobStream;
import org.slotwise.bench.loads.JobStream.Widths;
import org.slotwise.bench.loads.TreeTimeline;

/** Inputs chosen to defeat the profile's hole bounds, at sizes ten times apart. */
@SuppressWarnings("NullAway.Init")
public class HardProfileBenchmark extends Defaults {
    @State(Scope.Thread)
    public static class AwkwardWidths {
        @Param({"1000", "10000", "100000", "1000000"})
        public int size;

        @Param({"ABOVE_POWERS", "MILLION", "MILLION_NARROW"})
        public Widths widths;

        FillSets sets;

        @Setup
        public void draw() {
            sets = new FillSets(widths, size);
        }

        @TearDown
        public void check() {
            sets.check();
        }
    }

    @State(Scope.Thread)
    public abstract static class FullPlan {
        @Param({"1000", "10000", "100000", "1000000"})
        public int size;

        JobStream stream;
        Bookings bookings;
        SlotSearch timeline;

        void draw() {
            stream = new JobStream(Widths.POWERS);
            bookings = new Bookings(stream, size);
        }

        long search() {
            return timeline.earliestFit(0, stream.nextWidth(), stream.nextDuration());
        }
    }

    public static class Spanned extends FullPlan {
        static final int SPAN_WIDTH = 1024;
        static final long SPAN_END = Long.MAX_VALUE / 2;

        @Setup
        public void fill() {
            draw();
            timeline = new TreeTimeline(bookings.capacity + SPAN_WIDTH);
            timeline.book(0, SPAN_END, SPAN_WIDTH);
            bookings.fill(timeline);
        }

        @TearDown
        public void check() {
            bookings.audit(timeline);
        }
    }

    public static class Spoiled extends FullPlan {
        int[] widest;

        @Setup
        public void fill() {
            draw();
            timeline = bookings.fill(new TreeTimeline(bookings.capacity));
            int most = Arrays.stream(bookings.width).max().orElseThrow();
            widest = bookings.byStart(IntStream.range(0, size).filter(job -> bookings.width[job] == most));
        }

        @TearDown
        public void check() {
            bookings.audit(timeline);
        }
    }

    /** A whole fill with widths that suit the width classes badly. */
    @Benchmark
    public SlotSearch fill(AwkwardWidths jobs) {
        return jobs.sets.fillNext(new TreeTimeline(jobs.widths.capacity));
    }

    /** Releases a job that spans the whole plan, books it again and searches once. */
    @Benchmark
    public long spanningJob(Spanned plan) {
        plan.timeline.release(0, Spanned.SPAN_END, Spanned.SPAN_WIDTH);
        plan.timeline.book(0, Spanned.SPAN_END, Spanned.SPAN_WIDTH);
        return plan.search();
    }

    /** Releases one of the widest jobs, books it back and searches once: the bounds promise holes that are gone. */
    @Benchmark
    public long spoiledBounds(Spoiled plan) {
        int job = plan.widest[plan.stream.next(plan.widest.length)];
        plan.bookings.release(plan.timeline, job);
        plan.bookings.book(plan.timeline, job);
        return plan.search();
    }
}
