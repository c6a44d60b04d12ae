package org.slotwise.engine.dispatch;

import static org.slotwise.engine.base.Ticks.NEVER;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import org.slotwise.engine.base.Columns;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.jobs.JobTable;

/**
 * The blocked jobs that hold a reservation in a pass, in order, and afterwards the estimates that the pass left. The
 * first few have their starts, and the first few of those are booked. Both happen only on demand, so on a full machine
 * neither does.
 */
public final class QueueReservations {
    private final JobTable jobs;
    private final Bookings bookings;

    /** The end of any job outdates the estimates, so a row here is never read for its next job. */
    private final IntArrayList heads = new IntArrayList(0);

    private final LongArrayList starts = new LongArrayList(0);
    private final IntArrayList placements = new IntArrayList(0);

    /** For each row, where it was last listed. */
    private int[] places = {};

    public QueueReservations(JobTable jobs, Bookings bookings) {
        this.jobs = jobs;
        this.bookings = bookings;
    }

    public int size() {
        return heads.size();
    }

    public int row(int index) {
        return heads.getInt(index);
    }

    public long start(int index) {
        return starts.getLong(index);
    }

    public long startOf(int row) {
        return contains(row) ? start(places[row]) : NEVER;
    }

    /** Adds a reservation from a snapshot. */
    public void add(int row, long start) {
        add(row);
        starts.add(start);
    }

    /** Gives back what is booked. */
    public void release() {
        while (!placements.isEmpty()) {
            releaseLast();
        }
    }

    void dropLast() {
        if (booked() == size()) {
            releaseLast();
        }
        heads.popInt();
        starts.size(Math.min(starts.size(), size()));
    }

    boolean contains(int row) {
        return size() > 0
                && (size() == 1
                        ? row(0) == row
                        : row < places.length && places[row] < size() && row(places[row]) == row);
    }

    int booked() {
        return placements.size();
    }

    long end(int index) {
        return Ticks.plus(start(index), jobs.length(row(index)));
    }

    void clear() {
        heads.clear();
        starts.clear();
    }

    void add(int row) {
        if (row >= places.length) {
            places = Columns.holding(places, row);
        }
        places[row] = size();
        heads.add(row);
    }

    /** Books the first so many. */
    void bookUpTo(int count) {
        for (int index = booked(); index < count; index++) {
            findStart(index);
            placements.add(bookings.place(row(index), start(index), end(index)));
            bookings.book(row(index), placements.topInt(), start(index), end(index));
        }
    }

    /** Gives each its start. It may leave none booked. */
    void findStarts() {
        if (starts.size() < size()) {
            bookUpTo(size() - 1);
            findStart(size() - 1);
            release();
        }
    }

    private void findStart(int index) {
        if (index == starts.size()) {
            starts.add(bookings.earliestFit(row(index), bookings.now(), jobs.length(row(index))));
        }
    }

    private void releaseLast() {
        int placement = placements.popInt();
        bookings.release(row(booked()), placement, start(booked()), end(booked()));
        bookings.free(placement);
    }
}
