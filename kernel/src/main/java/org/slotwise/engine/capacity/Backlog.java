package org.slotwise.engine.capacity;

import java.util.Arrays;
import org.slotwise.engine.base.Columns;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.profile.Profile;

/**
 * Bookings that have begun and that the profile has not yet been told of.
 *
 * <p>While nothing is booked ahead, the sum of the running jobs' widths decides who may start. A run that comes and goes
 * before anybody asks about the future thus never touches the profile, and under first come, first served none does.
 * The bookings are a dense list that knows where each row is, so every call but {@link #bookAll} is O(1).
 */
final class Backlog {
    private final JobTable jobs;
    private int[] rows = {};
    private long[] ends = {};
    /** For each row, its index in the list plus one, or 0. */
    private int[] places = {};

    private int size;
    private long units;

    Backlog(JobTable jobs) {
        this.jobs = jobs;
    }

    long units() {
        return units;
    }

    void add(int row, long end) {
        if (row >= places.length || size == rows.length) {
            grow(row);
        }
        rows[size] = row;
        ends[size] = end;
        places[row] = ++size;
        units += jobs.width[row];
    }

    /** Removes a row's booking, and returns whether it had one. */
    boolean remove(int row) {
        int place = row < places.length ? places[row] : 0;
        if (place == 0) {
            return false;
        }
        size--;
        rows[place - 1] = rows[size];
        ends[place - 1] = ends[size];
        places[rows[size]] = place;
        places[row] = 0;
        units -= jobs.width[row];
        return true;
    }

    void bookAll(Profile profile) {
        units = 0;
        while (size > 0) {
            int row = rows[--size];
            places[row] = 0;
            profile.overbook(0, ends[size], jobs.width[row]);
        }
    }

    private void grow(int row) {
        if (row >= places.length) {
            places = Arrays.copyOf(places, Columns.grown(places.length, row));
        }
        if (size == rows.length) {
            rows = Arrays.copyOf(rows, Columns.grown(size, size));
            ends = Arrays.copyOf(ends, rows.length);
        }
    }
}
