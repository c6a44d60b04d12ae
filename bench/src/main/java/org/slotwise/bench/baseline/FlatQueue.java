package org.slotwise.bench.baseline;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntToLongFunction;

/** The queue policies for the flat scheduler: a sorted array, walked once in each pass while units are free. */
final class FlatQueue implements FlatScheduler.Waiting {
    private final FlatScheduler scheduler;
    private final Trace trace;
    private final IntToLongFunction key;
    private final boolean blocks;
    private final int depth;
    private final IntArrayList heads = new IntArrayList();
    private final IntArrayList queue = new IntArrayList();

    FlatQueue(FlatScheduler scheduler, String policy) {
        Trace jobs = scheduler.trace;
        this.scheduler = scheduler;
        trace = jobs;
        blocks = policy.equals("fcfs");
        depth = policy.equals(FlatScheduler.EASY_AT_DEPTH_ALL) ? Integer.MAX_VALUE : policy.equals("first-fit") ? 0 : 1;
        key = switch (policy) {
            case "fcfs", "first-fit", "easy", FlatScheduler.EASY_AT_DEPTH_ALL -> job -> 0;
            case "sjf" -> job -> jobs.limit[job];
            case "ljf" -> job -> -jobs.limit[job];
            case "saf" -> job -> jobs.limit[job] * jobs.width[job];
            case "multi-queue" -> job -> jobs.priority[job];
            default -> throw new IllegalArgumentException("the flat scheduler has no policy '" + policy + "'");
        };
    }

    @Override
    public void add(int job, long now) {
        long own = key.applyAsLong(job);
        int high = queue.size();
        int low = high > 0 && key.applyAsLong(queue.getInt(high - 1)) <= own ? high : 0;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (key.applyAsLong(queue.getInt(middle)) <= own) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        queue.add(low, job);
    }

    @Override
    public void timeFreed(long now) {}

    @Override
    public void startDue(long now) {
        FlatProfile profile = scheduler.profile;
        int[] jobs = queue.elements();

        int kept = 0;
        int seen = 0;
        for (; seen < queue.size() && profile.freeNow() > 0; seen++) {
            int job = jobs[seen];
            if (profile.fitsNow(trace.width[job], trace.limit[job])) {
                scheduler.book(job, now);
                scheduler.launch(job);
            } else if (blocks) {
                break;
            } else {
                jobs[kept++] = job;
                if (heads.size() < depth) {
                    heads.add(job);
                    scheduler.book(job, scheduler.earliestFit(job, now));
                }
            }
        }
        if (kept < seen) {
            queue.removeElements(kept, seen);
        }
        while (!heads.isEmpty()) {
            int head = heads.popInt();
            scheduler.release(head, scheduler.start[head]);
        }
    }

    @Override
    public long nextStart() {
        return Long.MAX_VALUE;
    }
}
