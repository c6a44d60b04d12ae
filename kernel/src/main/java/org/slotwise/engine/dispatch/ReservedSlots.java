package org.slotwise.engine.dispatch;

import static org.slotwise.engine.base.Ticks.LAST;
import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.jobs.JobTable.NONE;
import static org.slotwise.engine.nodes.Placements.NOWHERE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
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
 * <p>Where the units decide, like jobs in a row take a slot together until it is full, and give it back together. A
 * narrow job on nodes is not booked in the totals, which only rule jobs out.
 */
final class ReservedSlots extends Part {
    private static final int UNPLACED = -1;

    final Backfills backfills = new Backfills();

    private final Earmarks earmarks;
    private final IntArrayList rows;

    /** A lower bound, which is the start itself for the first {@code exact} and for any that has a placement. */
    private long[] starts = {};

    private int exact;
    private long[] lengths = {};
    private int[] placements = {};
    private boolean[] isBooked = {};

    /** Whether each fits at the same times as the one before it. Such a one need not be considered until that is booked. */
    private boolean[] isLike = {};

    /** For each, the number of bookings made before its last search. Its bound is its fit until another is made. */
    private long[] searchedAt = {};

    private long bookingsMade;

    /** Those before this index are booked, put off, or wait for their like. */
    private int considered;

    private final PutOffSlots putOff = new PutOffSlots();

    /** The reservations that wait for earlier ones to be settled, each with the tick before which it matters. */
    private final IntArrayList pending = new IntArrayList(0);

    private final LongArrayList horizons = new LongArrayList(0);

    /**
     * The last reservation of the pass, or NONE. Only backfills must fit around it, so it need not book all its nodes.
     * {@code trimmed} says whether it has left some out.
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
        return Ticks.plus(starts[index], lengths[index]);
    }

    /**
     * Whether the only reservation is sure to have the start that it had before some time up to a tick was freed. It will get
     * its nodes afresh.
     */
    boolean keepsFirstStart(long freedUntil) {
        if (bookings.hasNodes()) {
            releaseFrom(0);
            forgetNodes(0);
            backfills.clear();
        }
        long now = bookings.now();
        return exact > 0
                && starts[0] > now
                && (freedUntil <= now
                        || bookings.totals.earlierStart(rows.getInt(0), now, starts[0], lengths[0]) >= freedUntil);
    }

    /** Call after a row is appended. If {@code isLastOfPass}, no other reservation will have to fit around it. */
    void add(boolean isLastOfPass, boolean followsItsLike) {
        int index = rows.size() - 1;
        if (index == starts.length) {
            starts = Columns.holding(starts, index);
            placements = Columns.holding(placements, index);
            searchedAt = Columns.holding(searchedAt, index);
            isBooked = Columns.holding(isBooked, index);
            lengths = Columns.holding(lengths, index);
            isLike = Columns.holding(isLike, index);
        }
        isLike[index] = followsItsLike;
        lengths[index] = jobs.length(rows.getInt(index));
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
            while (index == NONE && considered < rows.size() && waitsForItsLike(considered)) {
                considered++;
            }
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
        for (int index = considered - 1, count = 1; index >= from; index--) {
            if (!isBooked[index]) {
                putOff.set(index, NEVER);
            } else if (index > from && isBooked[index - 1] && starts[index - 1] == starts[index] && joins(index)) {
                count++;
            } else {
                release(index, count);
                count = 1;
            }
            isBooked[index] = false;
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
            if (!isBooked[top] && startsBefore(top, horizons.topLong())) {
                int ahead = putOff.firstBefore(end(top));
                if (ahead != NONE && ahead < top) {
                    pending.add(ahead);
                    horizons.add(end(top));
                    continue;
                }
                firstBooked = Math.min(firstBooked, bound(top));
                book(top);
            } else if (!isBooked[top]) {
                putOff.set(top, bound(top));
            }
            pending.popInt();
            horizons.popLong();
        }
        return firstBooked;
    }

    private boolean startsBefore(int index, long horizon) {
        if (index >= exact && isLike[index]) {
            starts[index] = Math.max(starts[index], starts[index - 1]);
        }
        if (bound(index) < horizon) {
            search(index);
        }
        return bound(index) < horizon;
    }

    private void search(int index) {
        if (index >= exact && placements[index] == UNPLACED && searchedAt[index] != bookingsMade) {
            starts[index] =
                    bookings.earliestFit(rows.getInt(index), Math.max(bookings.now(), starts[index]), lengths[index]);
            searchedAt[index] = bookingsMade;
            exact = index == 0 ? 1 : exact;
        }
    }

    /** An earmark has no start, and is booked in the last tick. */
    private long bound(int index) {
        return starts[index] == NEVER && earmarks.isOwner(rows.getInt(index)) ? LAST : starts[index];
    }

    private void book(int index) {
        int row = rows.getInt(index);
        bookingsMade++;
        markBooked(index);
        if (starts[index] == NEVER) {
            earmarks.book(row);
            return;
        }
        place(index);
        if (trimmed && index == trimmable) {
            bookings.nodes().closed.closeAt(starts[index]);
        }
        if (bookings.isNarrow(row)) {
            bookings.bookBeyondPools(row, placements[index], starts[index], end(index), 1);
        } else {
            bookings.book(
                    row, placements[index], starts[index], end(index), jobs.width(row) * (1 + joinLikeOnes(index)));
        }
    }

    /** Releases a reservation, and the like ones that share its slot, {@code count} in all. */
    private void release(int index, int count) {
        int row = rows.getInt(index);
        if (trimmed && index == trimmable) {
            bookings.nodes().closed.closeAt(NEVER);
        }
        if (starts[index] == NEVER) {
            earmarks.release(row);
        } else if (bookings.isNarrow(row)) {
            bookings.bookBeyondPools(row, placements[index], starts[index], end(index), -1);
        } else {
            bookings.release(row, placements[index], starts[index], end(index), count * jobs.width(row));
        }
    }

    private void place(int index) {
        if (placements[index] == UNPLACED) {
            int placement = bookings.place(rows.getInt(index), starts[index], end(index), backfills);
            boolean trims = index == trimmable && placement != NOWHERE && !bookings.confinesJobs();
            placements[index] = trims ? bookings.nodes().trim(rows.getInt(index), placement, starts[index]) : placement;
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
            markBooked(next++);
        }
        considered = Math.max(considered, next);
        return next - index - 1;
    }

    private boolean waitsForItsLike(int index) {
        return isLike[index] && !isBooked[index - 1];
    }

    private void markBooked(int index) {
        isBooked[index] = true;
        putOff.set(index, NEVER);
        if (index + 1 < considered && isLike[index + 1] && !isBooked[index + 1]) {
            putOff.set(index + 1, Math.max(bound(index), bound(index + 1)));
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
        return isLike[index] && starts[index] != NEVER && bookings.unitsDecide(rows.getInt(index));
    }
}
