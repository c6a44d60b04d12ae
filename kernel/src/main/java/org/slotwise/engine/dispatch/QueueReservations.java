package org.slotwise.engine.dispatch;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.jobs.JobTable;

/**
 * The blocked jobs that hold a reservation in a pass, and afterwards the estimates that the pass left. A reservation
 * goes into the profiles only when another job is about to be tested against them, and the start of a lone head is
 * searched for only when somebody asks. On a full machine neither happens.
 */
public final class QueueReservations {
    private static final long UNKNOWN = -1;

    private final IntArrayList rows = new IntArrayList(0);
    private final LongArrayList starts = new LongArrayList(0);
    private final JobTable jobs;
    private final Bookings timeline;
    private int booked;

    public QueueReservations(JobTable jobs, Bookings timeline) {
        this.jobs = jobs;
        this.timeline = timeline;
    }

    public int size() {
        return rows.size();
    }

    public int row(int index) {
        return rows.getInt(index);
    }

    public long start(int index) {
        if (starts.getLong(index) == UNKNOWN) {
            starts.set(index, earliestFit(row(index)));
        }
        return starts.getLong(index);
    }

    public long startOf(int row) {
        int index = rows.indexOf(row);
        return index < 0 ? Ticks.NEVER : start(index);
    }

    public void clear() {
        rows.clear();
        starts.clear();
    }

    /** Whether there is one head, and the profiles do not show it. */
    boolean isLoneAndUnbooked() {
        return rows.size() == 1 && booked == 0;
    }

    /** Gives a job its earliest fit behind the other heads, which must be booked. */
    public void add(int row) {
        add(row, rows.isEmpty() ? UNKNOWN : earliestFit(row));
    }

    public void add(int row, long start) {
        rows.add(row);
        starts.add(start);
    }

    /** Makes the profiles show every reservation. */
    public void book() {
        for (; booked < rows.size(); booked++) {
            timeline.book(row(booked), start(booked), end(booked));
        }
    }

    public void release() {
        while (booked > 0) {
            booked--;
            timeline.release(row(booked), start(booked), end(booked));
        }
    }

    public long end(int index) {
        return Ticks.plus(start(index), jobs.length(row(index)));
    }

    private long earliestFit(int row) {
        return timeline.earliestFit(row, timeline.now, jobs.length(row));
    }
}
