package org.slotwise.engine;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;

/**
 * The planned jobs that compression may move, by planned start and then rank. Each is whole; one with no possible
 * start is last, at NEVER. It shows the plan as last committed.
 */
final class Agenda {
    private final Jobs jobs;
    private final RowHeap heap;
    private final IntComparator byStart;

    Agenda(Jobs jobs) {
        this.jobs = jobs;
        heap = new RowHeap(jobs);
        byStart = (a, b) -> jobs.compare(jobs.start[a], a, jobs.start[b], b);
    }

    int size() {
        return heap.size();
    }

    int first() {
        return heap.first();
    }

    long firstStart() {
        return heap.firstTime();
    }

    /** Adds a job, or moves it to another start. */
    void put(int row, long start) {
        heap.put(row, start);
    }

    /** Removes a job if it is here. */
    void remove(int row) {
        heap.remove(row);
    }

    /** Lists all the jobs, in the order of the starts that they have in the trial under way. */
    void listAll(IntArrayList rows) {
        rows.clear();
        heap.addAllTo(rows);
        IntArrays.quickSort(rows.elements(), 0, rows.size(), byStart);
    }

    /** Lists the first few jobs. No trial may have moved any. */
    void listFirst(int count, IntArrayList rows) {
        rows.clear();
        while (rows.size() < count && heap.size() > 0) {
            rows.add(heap.first());
            heap.remove(heap.first());
        }
        for (int i = 0; i < rows.size(); i++) {
            heap.put(rows.getInt(i), jobs.start[rows.getInt(i)]);
        }
    }
}
