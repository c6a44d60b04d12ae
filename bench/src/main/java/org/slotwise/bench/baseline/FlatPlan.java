package org.slotwise.bench.baseline;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.ints.IntHeaps;

/** Conservative backfilling for the flat scheduler: a heap by planned start, compressed by release and rebook. */
final class FlatPlan implements FlatScheduler.Waiting {
    private final FlatScheduler scheduler;
    private final IntComparator byStart;
    private final int[] heap;
    private int size;

    FlatPlan(FlatScheduler scheduler) {
        long[] start = scheduler.start;
        this.scheduler = scheduler;
        byStart = (a, b) -> start[a] != start[b] ? Long.compare(start[a], start[b]) : Integer.compare(a, b);
        heap = new int[start.length];
    }

    @Override
    public void add(int job, long now) {
        scheduler.book(job, scheduler.earliestFit(job, now));
        heap[size++] = job;
        IntHeaps.upHeap(heap, size, size - 1, byStart);
    }

    @Override
    public void timeFreed(long now) {
        IntArrays.quickSort(heap, 0, size, byStart);
        for (int i = 0; i < size; i++) {
            int job = heap[i];
            if (scheduler.start[job] > now) {
                scheduler.release(job, scheduler.start[job]);
                scheduler.book(job, scheduler.earliestFit(job, now));
            }
        }
        IntHeaps.makeHeap(heap, size, byStart);
    }

    @Override
    public void startDue(long now) {
        while (nextStart() == now) {
            scheduler.launch(heap[0]);
            heap[0] = heap[--size];
            if (size > 0) {
                IntHeaps.downHeap(heap, size, 0, byStart);
            }
        }
    }

    @Override
    public long nextStart() {
        return size == 0 ? Long.MAX_VALUE : scheduler.start[heap[0]];
    }
}
