package org.slotwise.engine.admit;

import static org.slotwise.engine.base.Ticks.NEVER;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.slotwise.engine.base.Columns;

/**
 * The jobs that one search for a plan has met, in that order, each with an interval that covers all that it has booked.
 * They are met roughly by time, so an interval for each page of them lets a look at some ticks pass over most pages.
 */
final class NearJobs {
    private static final int PAGE = 64;

    final IntArrayList rows = new IntArrayList(0);

    /** For each row, its index plus one, or 0. */
    private int[] places = {};

    // Two words for each job, and for each page.
    private long[] spans = {};
    private long[] pageSpans = {};

    int size() {
        return rows.size();
    }

    boolean contains(int row) {
        return row < places.length && places[row] != 0;
    }

    void clear() {
        while (!rows.isEmpty()) {
            places[rows.popInt()] = 0;
        }
    }

    /** Adds a job, or gives it another interval. */
    void put(int row, long from, long to) {
        if (!contains(row)) {
            add(row);
        }
        int index = places[row] - 1;
        int page = index / PAGE;
        spans[2 * index] = from;
        spans[2 * index + 1] = to;
        pageSpans[2 * page] = Math.min(pageSpans[2 * page], from);
        pageSpans[2 * page + 1] = Math.max(pageSpans[2 * page + 1], to);
    }

    /** Lists the jobs whose intervals meet [start, end). */
    void listIn(long start, long end, IntArrayList found) {
        found.clear();
        for (int first = 0; first < size(); first += PAGE) {
            int past = meets(pageSpans, first / PAGE, start, end) ? Math.min(size(), first + PAGE) : first;
            for (int index = first; index < past; index++) {
                if (meets(spans, index, start, end)) {
                    found.add(rows.getInt(index));
                }
            }
        }
    }

    private static boolean meets(long[] intervals, int index, long start, long end) {
        return intervals[2 * index] < end && intervals[2 * index + 1] > start;
    }

    private void add(int row) {
        int index = size();
        rows.add(row);
        places = Columns.holding(places, row);
        places[row] = size();
        spans = Columns.holding(spans, 2 * index + 1);
        if (index % PAGE == 0) {
            int page = index / PAGE;
            pageSpans = Columns.holding(pageSpans, 2 * page + 1);
            pageSpans[2 * page] = NEVER;
            pageSpans[2 * page + 1] = 0;
        }
    }
}
