package org.slotwise.engine.queue;

import static org.slotwise.engine.jobs.JobTable.NONE;

import java.util.Arrays;
import org.slotwise.engine.base.Columns;
import org.slotwise.engine.jobs.JobTable;

/**
 * Queued jobs as a doubly linked list by key, then rank. A job looks for its place from the back, so one that comes in
 * order costs O(1), as does any removal. A search is a walk.
 */
public final class LinkedQueue {
    private final JobTable jobs;
    private long[] keys = {};

    // Indexed by row + 1, so that NONE has links too: to the first job and to the last.
    private int[] next = {NONE};
    private int[] previous = {NONE};

    LinkedQueue(JobTable jobs) {
        this.jobs = jobs;
    }

    /** The job after one that is or just was queued, or after NONE the first. */
    public int next(int after) {
        return next[after + 1];
    }

    public long key(int row) {
        return keys[row];
    }

    /** Adds a job, or returns false if it would have to pass more than so many others. */
    public boolean add(int row, long key, int mostPassed) {
        int before = previous[0];
        for (int passed = 0; before != NONE && jobs.compare(key, row, keys[before], before) < 0; passed++) {
            if (passed == mostPassed) {
                return false;
            }
            before = previous[before + 1];
        }
        if (row >= keys.length) {
            resize(Columns.grown(keys.length, row));
        }
        keys[row] = key;
        link(row, next(before));
        link(before, row);
        return true;
    }

    public void remove(int row) {
        link(previous[row + 1], next(row));
    }

    private void link(int before, int after) {
        next[before + 1] = after;
        previous[after + 1] = before;
    }

    private void resize(int size) {
        keys = Arrays.copyOf(keys, size);
        next = Arrays.copyOf(next, size + 1);
        previous = Arrays.copyOf(previous, size + 1);
    }
}
