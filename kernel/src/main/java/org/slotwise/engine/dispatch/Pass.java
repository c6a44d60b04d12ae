package org.slotwise.engine.dispatch;

import static org.slotwise.engine.jobs.JobTable.NONE;

import org.slotwise.engine.admit.Evictions;
import org.slotwise.engine.base.Discipline;
import org.slotwise.engine.base.Rules;
import org.slotwise.engine.base.Setting;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.queue.Gates;
import org.slotwise.engine.queue.Queue;

/**
 * The one walk of the queue: overdue jobs, then the heads in the policy's order, then whatever can backfill. It decides,
 * and hands each verdict to a {@link Sink}. Bookings only grow meanwhile, so no job needs a second look.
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

    /** The job at which a rehearsal stops, or NONE. */
    private int last;

    private boolean stopped;
    private boolean evicted;
    private int firstBlocked;
    private int heads;

    public Pass(JobTable jobs, Bookings bookings, Queue queue, Gates gates, Evictions evictions, Rules rules) {
        this.jobs = jobs;
        this.bookings = bookings;
        this.queue = queue;
        this.gates = gates;
        this.evictions = evictions;
        discipline = rules.discipline();
        depth = discipline == Discipline.RESERVE ? rules.get(Setting.DEPTH) : 0;
        headroom = new Headroom(bookings);
    }

    /**
     * Starts what can start, and leaves the reservations for the caller to release. Returns false if it stopped short
     * because a job evicted others, whose orders must go out before the walk begins again.
     */
    public boolean run(Starter starter) {
        return queue.isEmpty() || run(starter, NONE);
    }

    boolean run(Sink sink, int lastToMeet) {
        last = lastToMeet;
        stopped = false;
        evicted = false;
        firstBlocked = NONE;
        heads = 0;
        takeOverdue(sink);
        takeHeads(sink);
        if (!stopped && firstBlocked != NONE && !blocks() && queue.hasAnyUpTo(bookings.freeNow())) {
            backfill(sink);
        }
        return !evicted;
    }

    /** Goes on from a rehearsal as if every job up to this one were a head. */
    void reserveUpTo(Sink sink, int lastToMeet) {
        if (firstBlocked != NONE && firstBlocked != lastToMeet && sink.awaitsVerdict(firstBlocked)) {
            sink.reserve(firstBlocked);
        }
        queue.order.begin(queue, true);
        for (int row = queue.order.next(queue); row != lastToMeet; row = queue.order.next(queue)) {
            if (sink.awaitsVerdict(row) && !gates.mustPark(row)) {
                sink.reserve(row);
            }
        }
        sink.reserve(lastToMeet);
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
        queue.order.begin(queue, last != NONE);
        while (!stopped && (firstBlocked == NONE || heads < depth)) {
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
        if (!sink.awaitsVerdict(row)) {
            return;
        }
        sink.bookReservations();
        if (bookings.fitsNow(row)) {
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

    private void backfill(Sink sink) {
        headroom.reserveNothing();
        sink.protectReservations(headroom);
        Queue.Cursor cursor = queue.backfilling;
        cursor.begin(headroom, headroom.reset());
        int row = cursor.next();
        if (queue.order.backfillsByKey()) {
            for (; row != NONE && (last == NONE || !queue.precedes(last, row)); row = cursor.next()) {
                if (tryToStart(sink, row)) {
                    cursor.narrowTo(headroom.reset());
                }
            }
        } else if (row != NONE) {
            backfillAlongWalk(sink);
        }
    }

    private void backfillAlongWalk(Sink sink) {
        long free = headroom.reset();
        for (int row = queue.order.next(queue);
                row != NONE && free > 0;
                row = row == last ? NONE : queue.order.next(queue)) {
            if (tryToStart(sink, row)) {
                free = headroom.reset();
            }
        }
    }

    private boolean tryToStart(Sink sink, int row) {
        boolean fits = headroom.admits(jobs.width(row), jobs.length(row))
                && (bookings.totalsDecide() || bookings.fitsNow(row))
                && sink.awaitsVerdict(row);
        if (fits) {
            sink.start(row);
        }
        return fits;
    }
}
