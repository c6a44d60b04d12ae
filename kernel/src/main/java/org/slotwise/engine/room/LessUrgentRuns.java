package org.slotwise.engine.room;

import static org.slotwise.engine.jobs.JobTable.NONE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import org.slotwise.engine.base.Rules;
import org.slotwise.engine.base.Setting;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.jobs.Stage;
import org.slotwise.engine.plan.Runs;
import org.slotwise.engine.queue.KeyOrder;
import org.slotwise.engine.queue.QueueOrder;

/**
 * The runs that an urgent job may evict, the cheapest first. Within a dispatch neither their order nor their urgency changes,
 * so jobs of one urgency share a list until another such run starts, and each reads only as far as it needs.
 */
final class LessUrgentRuns {
    private final JobTable jobs;
    private final Bookings bookings;
    private final Runs runs;
    private final QueueOrder byUrgency;
    private final double threshold;
    private final IntArrayList rows = new IntArrayList(0);

    /** The list is of the runs less urgent than this, as of so many opened. Those before the first have been told to stop. */
    private long urgency;

    private long opened = -1;
    private int first;
    private boolean sorted;
    private boolean shared;

    final IntComparator cheapestFirst = this::compareLoss;

    LessUrgentRuns(JobTable jobs, Bookings bookings, Runs runs, Rules rules) {
        this.jobs = jobs;
        this.bookings = bookings;
        this.runs = runs;
        byUrgency = KeyOrder.urgency(jobs, rules.get(Setting.PREEMPT));
        threshold = rules.get(Setting.THRESHOLD);
    }

    void share(boolean withinDispatch) {
        shared = withinDispatch;
        opened = -1;
    }

    /** Turns to the runs that are less urgent than a job, and returns the index of the first. */
    int listFor(int row) {
        if (!shared || opened != runs.preemptibleOpened() || urgency != byUrgency.key(row)) {
            opened = runs.preemptibleOpened();
            urgency = byUrgency.key(row);
            list();
        }
        while (first < rows.size() && !isRunning(rows.getInt(first))) {
            first++;
        }
        return first;
    }

    int end() {
        return rows.size();
    }

    /** The run at an index, or NONE if it cannot be stopped any sooner. */
    int get(int index) {
        int row = rows.getInt(index);
        return isRunning(row) && runs.until(row) > runs.startedAt(row) + 1 && runs.canStopSooner(row) ? row : NONE;
    }

    /** Until then the list is in no order, which is enough to tell that it cannot help. */
    void sort() {
        if (!sorted) {
            IntArrays.quickSort(rows.elements(), first, rows.size(), cheapestFirst);
            sorted = true;
        }
    }

    private boolean isRunning(int row) {
        return jobs.stage(row) == Stage.RUNNING && runs.preemptible.contains(row);
    }

    private void list() {
        rows.clear();
        first = 0;
        sorted = false;
        for (int i = 0; i < runs.preemptible.size(); i++) {
            int other = runs.preemptible.rowAt(i);
            if (byUrgency.key(other) > urgency && !jobs.is(other, JobTable.OVERDUE) && completion(other) <= threshold) {
                rows.add(other);
            }
        }
    }

    /** Cancellable before suspendable, then the least complete, then the highest rank. */
    private int compareLoss(int a, int b) {
        int order = Boolean.compare(jobs.is(a, JobTable.SUSPENDABLE), jobs.is(b, JobTable.SUSPENDABLE));
        if (order == 0) {
            order = Double.compare(completion(a), completion(b));
        }
        return order != 0 ? order : Long.compare(jobs.rank(b), jobs.rank(a));
    }

    private double completion(int row) {
        return (double) (jobs.done(row) + Math.max(0, bookings.now() - runs.workStart(row))) / jobs.limit(row);
    }
}
