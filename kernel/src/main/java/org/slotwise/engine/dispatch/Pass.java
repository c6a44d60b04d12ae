package org.slotwise.engine.dispatch;

import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.jobs.JobTable.NONE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;
import org.slotwise.engine.base.Discipline;
import org.slotwise.engine.base.Rules;
import org.slotwise.engine.base.Setting;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.queue.ClassFilter;
import org.slotwise.engine.queue.Gates;
import org.slotwise.engine.queue.Queue;
import org.slotwise.engine.room.Evictions;

/**
 * The one walk of the queue: overdue jobs, then the heads in the policy's order, then whatever can backfill. It decides,
 * and hands each verdict to a {@link Sink}. Bookings only grow meanwhile, so no job needs a second look.
 *
 * <p>A reservation matters only to a job behind it that would fit without it. So where the order is that of the keys, the
 * walk goes from one such job to the next, and takes heads only until that job is blocked or is reached. A job that it
 * skips would have been blocked, so the starts are those of a walk that reserves for every head as it comes.
 */
public final class Pass {

    private final JobTable jobs;
    private final Bookings bookings;
    private final Queue queue;
    private final Gates gates;
    private final Evictions evictions;
    private final Discipline discipline;
    private final long depth;
    private final Headroom headroom;
    private final WithinLimits withinLimits;

    /** The job at which a rehearsal stops, or NONE. */
    private int last;

    private boolean stopped;
    private boolean evicted;
    private int firstBlocked;
    private int heads;

    /** The job that the walk of the heads has met and not yet taken, or NONE. */
    private int upcoming;

    /** While the headroom stands in for the one reservation: the last end of a job for which that is exact. Else NONE. */
    private long sparedUntil;

    public Pass(Bookings bookings, Queue queue, Gates gates, Evictions evictions, JobTable jobs, Rules rules) {
        this.bookings = bookings;
        this.queue = queue;
        this.gates = gates;
        this.evictions = evictions;
        discipline = rules.discipline();
        depth = discipline == Discipline.RESERVE ? rules.get(Setting.DEPTH) : 0;
        this.jobs = jobs;
        withinLimits = new WithinLimits(bookings);
        headroom = new Headroom(jobs, bookings);
    }

    /** Returns false if it stopped short because a job evicted others. */
    boolean run(Sink sink, int lastToMeet) {
        last = lastToMeet;
        stopped = queue.isEmpty();
        evicted = false;
        firstBlocked = NONE;
        heads = 0;
        upcoming = NONE;
        if (!stopped) {
            takeOverdue(sink);
            takeHeads(sink);
        }
        if (!stopped && !blocks() && queue.hasAnyUpTo(bookings.freeNow())) {
            backfill(sink, NONE);
        }
        return !evicted;
    }

    /**
     * Runs as if the walk had just taken so many heads, up to this one, and started nothing.
     *
     * @param only the jobs that may start, in order; or null for any
     */
    void resume(Sink sink, int taken, int lastHead, @Nullable IntArrayList only) {
        last = NONE;
        stopped = false;
        heads = taken;
        upcoming = NONE;
        if (!queue.hasAnyUpTo(bookings.freeNow())) {
            return;
        }
        if (heads < depth) {
            queue.inOrder.begin(ClassFilter.ANYTHING, NEVER, lastHead);
        }
        if (only == null) {
            backfill(sink, lastHead);
            return;
        }
        measureHeadroom(sink, true);
        for (int i = 0; i < only.size(); i++) {
            tryToStart(sink, only.getInt(i));
        }
    }

    /** Whether the last run may have had more heads than it took. */
    boolean leftHeadsOut() {
        return !stopped && heads < depth;
    }

    /** Takes the heads that a run left out, given how many it took. */
    void reserveMore(Sink sink, int taken) {
        queue.order.begin(queue, true);
        int count = taken;
        for (int row; count < depth && (row = queue.order.next(queue)) != NONE; ) {
            count += reserveUnlessAside(sink, row) ? 1 : 0;
        }
    }

    /** Goes on from a rehearsal as if every job ahead of this one were a head. */
    void reserveAhead(Sink sink, int lastToMeet) {
        if (firstBlocked != NONE && firstBlocked != lastToMeet && sink.awaitsVerdict(firstBlocked)) {
            sink.reserve(firstBlocked);
        }
        queue.order.begin(queue, true);
        for (int row = queue.order.next(queue); row != lastToMeet; row = queue.order.next(queue)) {
            reserveUnlessAside(sink, row);
        }
    }

    /** Whether nothing may pass a blocked job. */
    boolean blocks() {
        return discipline == Discipline.BLOCK;
    }

    int firstBlocked() {
        return firstBlocked;
    }

    private void takeOverdue(Sink sink) {
        int row = queue.nextOverdue(NONE, bookings.now());
        for (; row != NONE && !stopped && firstBlocked == NONE; row = queue.nextOverdue(row, bookings.now())) {
            offer(sink, row, true);
        }
    }

    private void takeHeads(Sink sink) {
        boolean rehearsal = last != NONE;
        long wanted = rehearsal || !queue.order.walksByKey() ? depth : 0;
        if (!rehearsal
                && bookings.hasLimits()
                && queue.order.walksByKey()
                && queue.nextOverdue(NONE, bookings.now()) == NONE) {
            queue.inOrder.begin(withinLimits, NEVER, NONE);
        } else {
            queue.order.begin(queue, rehearsal);
        }
        while (!stopped && (firstBlocked == NONE || heads < wanted)) {
            int row = queue.order.next(queue);
            if (row == NONE) {
                stopped = true;
            } else if (row != firstBlocked) {
                offer(sink, row, false);
            }
        }
    }

    /** Gives a job its turn at the head: it starts, stands aside, evicts, or is blocked. */
    private void offer(Sink sink, int row, boolean overdue) {
        stopped = row == last;
        if (!sink.awaitsVerdict(row) || isPassedOver(row)) {
            return;
        }
        if (fitsBesideReservations(sink, row)) {
            sink.start(row);
        } else if (gates.mustPark(row)) {
            sink.park(row);
        } else if (firstBlocked == NONE && evictions.preemptFor(row)) {
            sink.evict(row);
            evicted = !stopped;
            stopped = true;
        } else {
            firstBlocked = firstBlocked == NONE ? row : firstBlocked;
            if (depth > 0 || (overdue && !blocks())) {
                sink.reserve(row);
                heads++;
            }
        }
    }

    /** An overdue job waits for its accounts' jobs to end, unless a limit has been lowered below what it needs. */
    private boolean isPassedOver(int row) {
        return bookings.isAtLimit(row)
                && !(queue.isOverdue(row, bookings.now()) && bookings.limits().allowsAlone(row));
    }

    private boolean fitsBesideReservations(Sink sink, int row) {
        boolean fits = bookings.fitsNow(row);
        while (fits && sink.bookNextReservation() != NONE) {
            fits = bookings.fitsNow(row);
        }
        return fits;
    }

    private boolean reserveUnlessAside(Sink sink, int row) {
        boolean reserves = sink.awaitsVerdict(row) && !isPassedOver(row) && !gates.mustPark(row);
        if (reserves) {
            sink.reserve(row);
        }
        return reserves;
    }

    private void backfill(Sink sink, int after) {
        measureHeadroom(sink, bookings.poolsDecide());
        queue.backfilling.begin(headroom, bookings.freeNow(), after);
        int row = queue.backfilling.next();
        if (row != NONE
                && !bookings.poolsDecide()
                && heads >= depth) { // The search is dear here, so it waits for a candidate.
            measureHeadroom(sink, true);
        }
        if (queue.order.backfillsByKey()) {
            for (;
                    row != NONE && (last == NONE || !queue.precedes(last, row));
                    row = queue.backfilling.next(headroom.unitsFree())) {
                tryToStart(sink, row);
            }
        } else if (row != NONE) {
            for (row = queue.order.next(queue);
                    row != NONE && headroom.unitsFree() > 0;
                    row = row == last ? NONE : queue.order.next(queue)) {
                tryToStart(sink, row);
            }
        }
    }

    private void measureHeadroom(Sink sink, boolean maySearch) {
        headroom.reserveNothing();
        long start = maySearch && heads >= depth ? sink.spareBooking(headroom) : NONE;
        sparedUntil = start != NONE && bookings.poolsDecide() ? NEVER : start;
        headroom.reset();
    }

    /** Starts a job if it fits beside the reservations of the heads that are ahead of it. */
    private void tryToStart(Sink sink, int row) {
        long end = Ticks.plus(bookings.now(), jobs.length(row));
        boolean fits = sink.awaitsVerdict(row) && headroom.fits(row);
        while (fits) {
            long start = end <= sparedUntil ? NONE : sink.bookNextReservation();
            if (start != NONE) {
                sparedUntil = NONE;
                headroom.reserveNothing();
                headroom.reset();
                fits = start >= end || stillFits(row, start, end);
            } else if (heads < depth && upcoming != row) {
                takeLikeHeads(sink, row);
            } else {
                upcoming = upcoming == row ? NONE : upcoming;
                sink.start(row);
                headroom.reset();
                fits = false;
            }
        }
    }

    private boolean stillFits(int row, long from, long end) {
        return bookings.totals.firstShortage(row, from) >= end
                && (bookings.poolsDecide() || bookings.fitsBeyondPools(row, jobs.length(row)));
    }

    /**
     * Takes heads ahead of a job up to the first that differs from the one before, so that like ones are booked
     * together.
     */
    private void takeLikeHeads(Sink sink, int row) {
        boolean alike = true;
        for (int previous = NONE; alike && heads < depth; ) {
            int ahead = upcoming == NONE ? queue.order.next(queue) : upcoming;
            upcoming = ahead == row ? row : NONE;
            heads += ahead != row && reserveUnlessAside(sink, ahead) ? 1 : 0;
            alike = ahead != row && bookings.totalsDecide() && (previous == NONE || jobs.areAlike(previous, ahead));
            previous = ahead;
        }
    }
}
