package org.slotwise.engine.dispatch;

import static org.slotwise.engine.base.Ticks.LAST;
import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.jobs.JobTable.NONE;
import static org.slotwise.engine.nodes.Placements.NOWHERE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import org.slotwise.engine.base.Columns;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.capacity.Earmarks;
import org.slotwise.engine.placement.Backfills;
import org.slotwise.engine.plan.Part;

/**
 * Finds and books the slots of a pass's reservations, only as far as its starts depend on them.
 *
 * <p>A job that may backfill meets only the reservations that begin before it would end, which at a great depth are few. So
 * each reservation first gets a lower bound: its earliest fit beside those that are booked, or without a search the bound of a
 * like job just ahead of it. If that is late enough, it is put off. One is booked only when none that is put off ahead of it
 * could start before it ends. So two that are booked out of turn never overlap, and each gets the start and nodes that booking
 * all in turn would give it. One that is booked again gets the nodes that it had.
 *
 * <p>Where the units decide, like jobs in a row take a slot together until it is full, and give it back together. Once enough
 * are booked to pay for a copy of the profile, the rest go into a layer, and are given back by dropping that.
 */
final class ReservedSlots extends Part {
    private static final int UNPLACED = -1;
    private static final int NO_LAYER = Integer.MAX_VALUE;

    /** Copying this many steps costs about as much as one release. */
    private static final int STEPS_PER_RELEASE = 32;

    private static final byte UNBOOKED = 0;
    private static final byte BOOKED = 1;
    private static final byte IN_LAYER = 2;
    /** The totals only rule jobs out, and a narrow reservation would add little to that. */
    private static final byte NOT_IN_TOTALS = 3;

    final Backfills backfills = new Backfills();

    private final Earmarks earmarks;
    private final IntArrayList rows;

    /** A lower bound, which is the start itself for the first {@code exact} and for any that has a placement. */
    private long[] starts = {};

    private int exact;
    private int[] placements = {};
    private byte[] states = {};

    /** For each, the number of bookings made before its last search. Its bound is its fit until another is made. */
    private long[] searchedAt = {};

    private long bookingsMade;
    private int booked;

    /** Those before this index are booked or put off. */
    private int considered;

    private final PutOffSlots putOff = new PutOffSlots();

    /** The reservations that wait for earlier ones to be settled, each with the tick before which it matters. */
    private final IntArrayList pending = new IntArrayList(0);

    private final LongArrayList horizons = new LongArrayList(0);

    /** The first that is booked in the layer. */
    private int layerFrom = NO_LAYER;

    /**
     * The last reservation of the pass, or NONE. Only backfills must fit around it, so it need not book nodes that have
     * nothing free now. {@code trimmed} says whether it has left those out.
     */
    private int trimmable = NONE;

    private boolean trimmed;

    /** @param rows the jobs in order, which the owner keeps */
    ReservedSlots(Part shared, Earmarks earmarks, IntArrayList rows) {
        super(shared);
        this.earmarks = earmarks;
        this.rows = rows;
    }

    long start(int index) {
        return starts[index];
    }

    long end(int index) {
        return Ticks.plus(starts[index], jobs.length(rows.getInt(index)));
    }

    boolean anyBooked() {
        return booked > 0;
    }

    /** Call after a row is appended. If {@code isLastOfPass}, no other reservation will have to fit around it. */
    void add(boolean isLastOfPass) {
        int index = rows.size() - 1;
        if (index == starts.length) {
            starts = Columns.holding(starts, index);
            placements = Columns.holding(placements, index);
            searchedAt = Columns.holding(searchedAt, index);
            states = Arrays.copyOf(states, starts.length);
        }
        starts[index] = bookings.now();
        placements[index] = UNPLACED;
        searchedAt[index] = -1;
        trimmable = isLastOfPass ? index : trimmable;
    }

    /** Gives the last row its start. All before it must have theirs. */
    void setLastStart(long start) {
        exact = rows.size();
        starts[exact - 1] = start;
    }

    /**
     * Books one more reservation that starts before {@code horizon}, and any that it depends on. Returns their first
     * start, or NONE if there is none.
     */
    long bookNextBefore(long horizon) {
        long first = NEVER;
        while (first == NEVER) {
            int index = putOff.firstBefore(horizon);
            if (index == NONE && considered == rows.size()) {
                return NONE;
            }
            first = settle(index == NONE ? considered++ : index, horizon);
        }
        return first;
    }

    /** Books every one, on all its nodes. */
    void bookAll() {
        if (trimmed) {
            releaseFrom(trimmable);
            forgetNodes(trimmable);
        }
        trimmable = NONE;
        for (long start = 0; start != NONE; ) {
            start = bookNextBefore(NEVER);
        }
        exact = rows.size();
    }

    /** Gives each its start. It may leave none booked. */
    void findStarts() {
        int last = rows.size() - 1;
        if (exact > last) {
            return;
        }
        for (int index; (index = putOff.firstBefore(NEVER)) != NONE && index < last; ) {
            settle(index, NEVER);
        }
        while (considered < last) {
            settle(considered++, NEVER);
        }
        search(last);
        exact = rows.size();
        releaseFrom(0);
    }

    /** Call before the owner drops the rows from an index on. */
    void cutTo(int count) {
        releaseFrom(count);
        for (int index = count; index < rows.size(); index++) {
            forgetNodes(index);
        }
        exact = Math.min(exact, count);
        if (count == 0) {
            backfills.clear();
        }
        trimmable = trimmable < count ? trimmable : NONE;
    }

    void releaseFrom(int from) {
        boolean dropsLayer = layerFrom != NO_LAYER && from <= layerFrom;
        for (int last = considered - 1, first; last >= from; last = first - 1) {
            first = last;
            byte state = states[last];
            if (state == UNBOOKED) {
                putOff.set(last, NEVER);
                continue;
            }
            while (first > from && states[first - 1] == state && starts[first - 1] == starts[last] && joins(first)) {
                first--;
            }
            release(last, (last - first + 1) * jobs.width(rows.getInt(last)), dropsLayer);
            Arrays.fill(states, first, last + 1, UNBOOKED);
            booked -= last - first + 1;
        }
        if (dropsLayer) {
            bookings.dropLayer();
            layerFrom = NO_LAYER;
        }
        considered = Math.min(considered, from);
    }

    /** Books a reservation or puts it off. Returns the first start that it has booked, or NEVER. */
    private long settle(int index, long horizon) {
        long firstBooked = NEVER;
        pending.add(index);
        horizons.add(horizon);
        while (!pending.isEmpty()) {
            int top = pending.topInt();
            if (states[top] == UNBOOKED && startsBefore(top, horizons.topLong())) {
                int ahead = putOff.firstBefore(end(top));
                if (ahead != NONE && ahead < top) {
                    pending.add(ahead);
                    horizons.add(end(top));
                    continue;
                }
                firstBooked = Math.min(firstBooked, bound(top));
                book(top);
            } else if (states[top] == UNBOOKED) {
                putOff.set(top, bound(top));
            }
            pending.popInt();
            horizons.popLong();
        }
        return firstBooked;
    }

    private boolean startsBefore(int index, long horizon) {
        if (index >= exact && followsItsLike(index)) {
            starts[index] = Math.max(starts[index], starts[index - 1]);
        }
        if (bound(index) < horizon) {
            search(index);
        }
        return bound(index) < horizon;
    }

    private void search(int index) {
        if (index >= exact && placements[index] == UNPLACED && searchedAt[index] != bookingsMade) {
            int row = rows.getInt(index);
            starts[index] = bookings.earliestFit(row, Math.max(bookings.now(), starts[index]), jobs.length(row));
            searchedAt[index] = bookingsMade;
        }
    }

    /** An earmark has no start, and is booked in the last tick. */
    private long bound(int index) {
        return starts[index] == NEVER && earmarks.isOwner(rows.getInt(index)) ? LAST : starts[index];
    }

    private void book(int index) {
        int row = rows.getInt(index);
        bookingsMade++;
        if (starts[index] == NEVER) {
            earmarks.book(row);
            mark(index, BOOKED);
            return;
        }
        place(index);
        if (bookings.isNarrow(row)) {
            bookings.bookBeyondPools(row, placements[index], starts[index], end(index), 1);
            mark(index, NOT_IN_TOTALS);
            return;
        }
        if (layerFrom == NO_LAYER
                && booked > 1
                && bookings.totalsDecide()
                && booked > bookings.units().breakpoints() / STEPS_PER_RELEASE) {
            layerFrom = index;
            bookings.openLayer();
        }
        mark(index, layerFrom == NO_LAYER ? BOOKED : IN_LAYER);
        int units = jobs.width(row) * (1 + joinLikeOnes(index));
        if (layerFrom == NO_LAYER) {
            bookings.book(row, placements[index], starts[index], end(index), units);
        } else {
            layerFrom = Math.min(layerFrom, index);
            bookings.adjustLayer(starts[index], end(index), units);
        }
    }

    private void place(int index) {
        if (placements[index] == UNPLACED) {
            int placement = bookings.place(rows.getInt(index), starts[index], end(index), backfills);
            boolean trims = index == trimmable && placement != NOWHERE && !bookings.confinesJobs();
            placements[index] = trims ? bookings.nodes().trimToFree(placement) : placement;
            trimmed |= trims;
        }
    }

    /** Gives the equal jobs that follow {@code index} the same slot while it has room, and returns how many. */
    private int joinLikeOnes(int index) {
        int next = index + 1;
        if (next == rows.size() || !joins(next)) {
            return 0;
        }
        int width = jobs.width(rows.getInt(index));
        long room = bookings.units().leastFree(starts[index], end(index)) - width;
        for (; room >= width && next < rows.size() && joins(next) && starts[next] <= starts[index]; room -= width) {
            starts[next] = starts[index];
            placements[next] = NOWHERE;
            mark(next++, states[index]);
        }
        considered = Math.max(considered, next);
        return next - index - 1;
    }

    private void mark(int index, byte state) {
        states[index] = state;
        booked++;
        putOff.set(index, NEVER);
    }

    private void release(int index, int units, boolean dropsLayer) {
        int row = rows.getInt(index);
        if (starts[index] == NEVER) {
            earmarks.release(row);
        } else if (states[index] == NOT_IN_TOTALS) {
            bookings.bookBeyondPools(row, placements[index], starts[index], end(index), -1);
        } else if (states[index] == BOOKED) {
            bookings.release(row, placements[index], starts[index], end(index), units);
        } else if (!dropsLayer) {
            bookings.adjustLayer(starts[index], end(index), -units);
        }
    }

    private void forgetNodes(int index) {
        if (placements[index] != UNPLACED) {
            bookings.free(placements[index]);
            placements[index] = UNPLACED;
        }
        trimmed &= index != trimmable;
    }

    private boolean joins(int index) {
        return bookings.totalsDecide() && starts[index] != NEVER && followsItsLike(index);
    }

    private boolean followsItsLike(int index) {
        return index > 0 && bookings.fitAlike(rows.getInt(index - 1), rows.getInt(index));
    }
}
