package org.slotwise.engine.dispatch;

import static org.slotwise.engine.base.Ticks.NEVER;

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

    /** Handles, since the estimates outlive the pass. */
    private final LongArrayList heads = new LongArrayList(0);

    private final LongArrayList starts = new LongArrayList(0);
    private final JobTable jobs;
    private final Bookings bookings;
    private int booked;

    public QueueReservations(JobTable jobs, Bookings bookings) {
        this.jobs = jobs;
        this.bookings = bookings;
    }

    public int size() {
        return heads.size();
    }

    public int row(int index) {
        return (int) heads.getLong(index);
    }

    public long start(int index) {
        if (starts.getLong(index) == UNKNOWN) {
            starts.set(index, earliestFit(row(index)));
        }
        return starts.getLong(index);
    }

    public long startOf(int row) {
        int index = heads.indexOf(jobs.handle(row));
        return index < 0 ? NEVER : start(index);
    }

    public void clear() {
        heads.clear();
        starts.clear();
    }

    /** Whether there is one head, and the profiles do not show it. */
    boolean isLoneAndUnbooked() {
        return heads.size() == 1 && booked == 0;
    }

    /** Gives a job its earliest fit behind the other heads, which must be booked. */
    public void add(int row) {
        add(row, heads.isEmpty() ? UNKNOWN : earliestFit(row));
    }

    public void add(int row, long start) {
        heads.add(jobs.handle(row));
        starts.add(start);
    }

    /** Makes the profiles show every reservation. */
    public void book() {
        for (; booked < heads.size(); booked++) {
            bookings.book(row(booked), start(booked), end(booked));
        }
    }

    public void release() {
        while (booked > 0) {
            booked--;
            bookings.release(row(booked), start(booked), end(booked));
        }
    }

    public long end(int index) {
        return Ticks.plus(start(index), jobs.length(row(index)));
    }

    private long earliestFit(int row) {
        return bookings.earliestFit(row, bookings.now(), jobs.length(row));
    }
}
