package org.slotwise.bench.loads;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.slotwise.bench.baseline.FlatProfile;
import org.slotwise.bench.baseline.SlotSearch;

/** A set of jobs from a {@link JobStream} with the start at which each is booked. */
public final class Bookings {
    private static final int PROBES = 100;

    public final int capacity;
    public final int[] width;
    final int[] duration;
    public final long[] start;

    public Bookings(JobStream stream, int size) {
        capacity = stream.widths.capacity;
        width = new int[size];
        duration = new int[size];
        start = new long[size];
        for (int job = 0; job < size; job++) {
            redraw(job, stream);
        }
    }

    public int size() {
        return start.length;
    }

    public long sumOfStarts() {
        return Arrays.stream(start).sum();
    }

    public void redraw(int job, JobStream stream) {
        width[job] = stream.nextWidth();
        duration[job] = stream.nextDuration();
    }

    public <T extends SlotSearch> T fill(T timeline) {
        for (int job = 0; job < start.length; job++) {
            bookEarliest(timeline, job);
        }
        return timeline;
    }

    public void bookEarliest(SlotSearch timeline, int job) {
        start[job] = timeline.earliestFit(0, width[job], duration[job]);
        book(timeline, job);
    }

    public void book(SlotSearch timeline, int job) {
        timeline.book(start[job], start[job] + duration[job], width[job]);
    }

    public void release(SlotSearch timeline, int job) {
        timeline.release(start[job], start[job] + duration[job], width[job]);
    }

    /** Sorts the given jobs by start, then index. */
    public int[] byStart(IntStream jobs) {
        int[] order = jobs.toArray();
        IntArrays.mergeSort(order, (a, b) -> Long.compare(start[a], start[b]));
        return order;
    }

    /** Books the given jobs where they are, without a search. In order of start that is quick on flat arrays too. */
    public <T extends SlotSearch> T load(T timeline, IntStream jobs) {
        for (int job : byStart(jobs)) {
            book(timeline, job);
        }
        return timeline;
    }

    /** Checks a fill: nothing is overbooked, and tree and flat arrays both put the last jobs where they are. */
    void auditFill() {
        int settled = Math.max(0, size() - PROBES);
        FlatProfile flat = load(new FlatProfile(capacity), IntStream.range(0, settled));
        SlotSearch tree = load(new TreeTimeline(capacity), IntStream.range(0, settled));
        for (int job = settled; job < size(); job++) {
            for (SlotSearch timeline : List.of(flat, tree)) {
                Checks.same("a start", start[job], timeline.earliestFit(0, width[job], duration[job]));
                book(timeline, job);
            }
        }
        Checks.that(flat.leastFree() >= 0, "the machine is overbooked");
    }

    /** Checks that nothing is overbooked, and that a used timeline answers as new ones with the same bookings do. */
    public void audit(SlotSearch used) {
        FlatProfile flat = load(new FlatProfile(capacity), IntStream.range(0, size()));
        Checks.that(flat.leastFree() >= 0, "the machine is overbooked");
        SlotSearch other =
                used instanceof FlatProfile ? load(new TreeTimeline(capacity), IntStream.range(0, size())) : flat;
        for (int job = 0; job < Math.min(size(), PROBES); job++) {
            Checks.same(
                    "an earliest fit",
                    used.earliestFit(0, width[job], duration[job]),
                    other.earliestFit(0, width[job], duration[job]));
        }
    }
}
