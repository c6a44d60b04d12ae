package org.slotwise.engine;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/**
 * The blocked jobs that hold a reservation in a pass, and afterwards the estimates that the pass left. A reservation
 * goes into the profiles only when another job is about to be tested against them, and the start of a lone head is
 * searched for only when somebody asks. On a full machine neither happens.
 */
final class Heads {
    private static final long UNKNOWN = -1;

    private final IntArrayList rows = new IntArrayList(0);
    private final LongArrayList starts = new LongArrayList(0);
    private final Jobs jobs;
    private final Timeline timeline;
    private int booked;

    Heads(Jobs jobs, Timeline timeline) {
        this.jobs = jobs;
        this.timeline = timeline;
    }

    int size() {
        return rows.size();
    }

    int row(int index) {
        return rows.getInt(index);
    }

    long start(int index) {
        if (starts.getLong(index) == UNKNOWN) {
            starts.set(index, earliestFit(row(index)));
        }
        return starts.getLong(index);
    }

    long startOf(int row) {
        int index = rows.indexOf(row);
        return index < 0 ? Ticks.NEVER : start(index);
    }

    void clear() {
        rows.clear();
        starts.clear();
    }

    /** Whether there is one head, and the profiles do not show it. */
    boolean isLoneAndUnbooked() {
        return rows.size() == 1 && booked == 0;
    }

    /** Gives a job its earliest fit behind the other heads, which must be booked. */
    void add(int row) {
        add(row, rows.isEmpty() ? UNKNOWN : earliestFit(row));
    }

    void add(int row, long start) {
        rows.add(row);
        starts.add(start);
    }

    /** Makes the profiles show every reservation. */
    void book() {
        for (; booked < rows.size(); booked++) {
            timeline.book(row(booked), start(booked), end(booked));
        }
    }

    void release() {
        while (booked > 0) {
            booked--;
            timeline.release(row(booked), start(booked), end(booked));
        }
    }

    long end(int index) {
        return Ticks.plus(start(index), jobs.length(row(index)));
    }

    private long earliestFit(int row) {
        return timeline.earliestFit(row, timeline.now, jobs.length(row));
    }
}
