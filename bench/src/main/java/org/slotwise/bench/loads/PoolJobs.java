package org.slotwise.bench.loads;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.stream.IntStream;
import org.slotwise.Policy;
import org.slotwise.Scheduler;
import org.slotwise.bench.baseline.FlatPools;
import org.slotwise.bench.loads.JobStream.Widths;
import org.slotwise.job.Request;

/** Fill jobs that also need memory, which is as scarce as units, and in one case of four GPUs, which are half so. */
public final class PoolJobs {
    static final int MEMORY = 4 * JobStream.CAPACITY;
    static final int GPUS = 64;
    private static final int[] SIZES = {JobStream.CAPACITY, MEMORY, GPUS};
    private static final int PROBES = 100;

    public final long[] start;
    private final int[][] needs;
    private final int[] duration;

    public PoolJobs(int size) {
        JobStream stream = new JobStream(Widths.POWERS);
        start = new long[size];
        needs = new int[size][SIZES.length];
        duration = new int[size];
        for (int job = 0; job < size; job++) {
            drawNeeds(stream, stream.nextWidth(), needs[job]);
            duration[job] = stream.nextDuration();
        }
    }

    static void drawNeeds(JobStream stream, int width, int[] needs) {
        needs[0] = width;
        needs[1] = width * (1 + stream.next(7));
        needs[2] = stream.next(4) == 0 ? 1 << stream.next(5) : 0;
    }

    public void fillScheduler() {
        Scheduler scheduler = Scheduler.builder()
                .capacity(JobStream.CAPACITY)
                .pools(MEMORY, GPUS)
                .policy(Policy.conservative())
                .build();
        Request request = new Request();
        for (int job = 0; job < start.length; job++) {
            request.width(needs[job][0])
                    .need(1, needs[job][1])
                    .need(2, needs[job][2])
                    .limit(duration[job]);
            start[job] = scheduler.plannedStart(scheduler.submit(request));
        }
    }

    public void fillFlat() {
        FlatPools flat = new FlatPools(SIZES);
        for (int job = 0; job < start.length; job++) {
            start[job] = flat.earliestFit(needs[job], duration[job]);
            book(flat, job);
        }
    }

    /** Checks that no pool is overbooked, and that flat arrays put the last jobs where they are. */
    public void audit() {
        FlatPools flat = new FlatPools(SIZES);
        int[] settled = IntStream.range(0, Math.max(0, start.length - PROBES)).toArray();
        IntArrays.quickSort(settled, (a, b) -> Long.compare(start[a], start[b]));
        for (int job : settled) {
            book(flat, job);
        }
        for (int job = settled.length; job < start.length; job++) {
            Checks.same("a start", start[job], flat.earliestFit(needs[job], duration[job]));
            book(flat, job);
        }
        Checks.that(!flat.isOverbooked(), "a pool is overbooked");
    }

    private void book(FlatPools flat, int job) {
        flat.book(start[job], start[job] + duration[job], needs[job]);
    }
}
