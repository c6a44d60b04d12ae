package org.slotwise.engine.dispatch;

import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.nodes.Placements.NOWHERE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import org.slotwise.engine.base.Columns;
import org.slotwise.engine.base.Rules;
import org.slotwise.engine.base.Setting;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.jobs.JobTable;

/**
 * The blocked jobs that hold a reservation in a pass, in order, and afterwards the estimates that the pass left. The first
 * few have their starts, and the first few of those are booked. Both happen only on demand, so on a full machine neither does.
 *
 * <p>Where the units decide, like jobs in a row take a slot together until it is full, and give it back together.
 */
public final class QueueReservations {
    private final JobTable jobs;
    private final Bookings bookings;
    private final long depth;

    /** The end of any job outdates the estimates, so a row here is never read for its next job. */
    private final IntArrayList heads = new IntArrayList(0);

    private final LongArrayList starts = new LongArrayList(0);
    private final IntArrayList placements = new IntArrayList(0);

    /** For each row, where it was last listed. */
    private int[] places = {};

    private boolean trimmed;

    public QueueReservations(JobTable jobs, Bookings bookings, Rules rules) {
        this.jobs = jobs;
        this.bookings = bookings;
        depth = rules.get(Setting.DEPTH);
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
        releaseFrom(0);
    }

    /** Keeps only the first so many. */
    void cutTo(int count) {
        releaseFrom(count);
        heads.size(count);
        starts.size(Math.min(starts.size(), count));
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

    void add(int row) {
        if (row >= places.length) {
            places = Columns.holding(places, row);
        }
        places[row] = size();
        heads.add(row);
    }

    void bookAll() {
        releaseFrom(trimmed ? booked() - 1 : booked());
        while (booked() < size()) {
            book(place());
        }
    }

    /**
     * Books more for the walk. The last that a pass can have matters only to jobs that start now, so it leaves out the nodes
     * that have nothing free now.
     */
    void bookNext() {
        int placement = place();
        trimmed = placement != NOWHERE && booked() + 1 == depth;
        book(trimmed ? bookings.nodes().trimToFree(placement) : placement);
    }

    /** Gives each its start. It may leave none booked. */
    void findStarts() {
        if (starts.size() < size()) {
            while (booked() < size() - 1) {
                book(place());
            }
            findStart(size() - 1);
            release();
        }
    }

    private int place() {
        int index = booked();
        findStart(index);
        return bookings.place(row(index), start(index), end(index));
    }

    private void findStart(int index) {
        if (index == starts.size()) {
            starts.add(bookings.earliestFit(
                    row(index), followsItsLike(index) ? start(index - 1) : bookings.now(), jobs.length(row(index))));
        }
    }

    private void book(int placement) {
        int first = booked();
        int width = jobs.width(row(first));
        placements.add(placement);
        long room = followsItsLike(first + 1) ? bookings.units().leastFree(start(first), end(first)) - width : 0;
        for (; room >= width && start(first) != NEVER && followsItsLike(booked()); room -= width) {
            if (starts.size() == booked()) {
                starts.add(start(first));
            }
            placements.add(NOWHERE);
        }
        bookings.book(row(first), placement, start(first), end(first), (booked() - first) * width);
    }

    private void releaseFrom(int index) {
        trimmed &= index >= booked();
        while (booked() > index) {
            int last = booked() - 1;
            int first = last;
            while (first > index
                    && start(first) == start(first - 1)
                    && start(first) != NEVER
                    && followsItsLike(first)) {
                first--;
            }
            bookings.release(
                    row(last),
                    placements.getInt(last),
                    start(last),
                    end(last),
                    (last - first + 1) * jobs.width(row(last)));
            bookings.free(placements.getInt(last));
            placements.size(first);
        }
    }

    private boolean followsItsLike(int index) {
        return index > 0 && index < size() && bookings.totalsDecide() && jobs.areAlike(row(index - 1), row(index));
    }
}
