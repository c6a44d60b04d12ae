package org.slotwise.engine.dispatch;

import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.jobs.JobTable.NONE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;
import org.slotwise.engine.base.Discipline;
import org.slotwise.engine.base.Setting;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.capacity.Earmarks;
import org.slotwise.engine.plan.Part;
import org.slotwise.engine.queue.ClassFilter;
import org.slotwise.engine.queue.Gates;
import org.slotwise.engine.queue.Queue;
import org.slotwise.engine.quota.Entitlements;
import org.slotwise.engine.room.Preemptor;

/**
 * The one walk of the queue: entitled jobs, then overdue ones, then the heads in the policy's order, then whatever can backfill. It decides,
 * and hands each verdict to a {@link Sink}. Bookings only grow meanwhile, so no job needs a second look.
 *
 * <p>A reservation matters only to a job behind it that would fit without it. So where the order is that of the keys, the
 * walk goes from one such job to the next, and takes heads only until that job is blocked or is reached. A job that it
 * skips would have been blocked, so the starts are those of a walk that reserves for every head as it comes.
 *
 * <p>A blocked job that has no fit at any time uses up no depth, and is offered one of the {@link Earmarks} instead.
 */
public final class Pass extends Part {

    private final Queue queue;
    private final Entitlements entitlements;
    private final Gates gates;
    private final Preemptor preemptor;
    private final Earmarks earmarks;
    private final Discipline discipline;
    private final long depth;
    private final Headroom headroom;
    private final WorthAnOffer worthAnOffer;

    /** The job at which a rehearsal stops, or NONE. */
    private int last;

    private boolean stopped;
    private boolean evicted;
    private int firstBlocked;

    /** Counts the turns that have ended with a blocked job. */
    private int blocked;

    /** The reservations that use up depth, and the blocked jobs that would have had one if they had a fit. */
    private int heads;

    private int withoutFit;

    /** Once a job has reserved a start, no job that is passed over for its accounts' limits does. */
    private boolean hasReserved;

    /** Whether the jobs that the walk has yet to meet may have victims. */
    private boolean mayEvict;

    public Pass(Part shared, Queue queue, Gates gates, Preemptor preemptor, Earmarks earmarks) {
        super(shared);
        this.queue = queue;
        entitlements = queue.entitlements;
        this.gates = gates;
        this.preemptor = preemptor;
        this.earmarks = earmarks;
        discipline = rules.discipline();
        depth = discipline == Discipline.RESERVE ? rules.get(Setting.DEPTH) : 0;
        worthAnOffer = new WorthAnOffer(this, queue, preemptor, earmarks, blocks());
        headroom = new Headroom(this);
    }

    /** Whether a pass must come before the planned starts, since a more urgent job may want the room of one of them. */
    public boolean wantsDueRoom() {
        if (queue.isEmpty() || !preemptor.hasDueEvictor()) {
            return false;
        }
        if (bookings.hasQuotas()) {
            return true;
        }
        queue.inOrder.begin();
        return preemptor.isDueRoomWantedBy(queue.inOrder.next());
    }

    /** Returns false if it stopped short because a job evicted others. */
    boolean run(Sink sink, int lastToMeet) {
        last = lastToMeet;
        stopped = queue.isEmpty();
        evicted = false;
        firstBlocked = NONE;
        withoutFit = 0;
        beginCounting(0, false);
        if (!stopped) {
            mayEvict = preemptor.hasVictims();
            takeEntitled(sink);
            takeOverdue(sink);
            takeHeads(sink);
        }
        if (!stopped && !blocks() && queue.hasAnyUpTo(bookings.freeNow())) {
            if (heads < depth && !queue.order.walksByKey()) {
                queue.inOrder.begin(headFilter());
            }
            backfill(sink, NONE);
        }
        return !evicted;
    }

    /**
     * Runs as if the walk had just taken the heads of the last one, and started nothing.
     *
     * @param only the jobs that may start, in order; or null for any
     */
    void resume(Sink sink, QueueReservations taken, @Nullable IntArrayList only) {
        int lastHead = taken.row(taken.size() - 1);
        last = NONE;
        stopped = false;
        beginCounting(taken.usingDepth(), taken.withStart() > 0);
        if (!queue.hasAnyUpTo(bookings.freeNow())) {
            return;
        }
        if (heads < depth) {
            queue.inOrder.begin(headFilter(), lastHead);
        }
        if (only == null) {
            backfill(sink, lastHead);
            return;
        }
        headroom.measure();
        for (int i = 0; i < only.size(); i++) {
            tryToStart(sink, only.getInt(i));
        }
    }

    /** Whether the last run may have had more heads than it took. */
    boolean leftHeadsOut() {
        return !stopped && heads < depth;
    }

    /** Takes the heads that a run left out. */
    void reserveMore(Sink sink, QueueReservations taken) {
        last = NONE;
        beginCounting(taken.usingDepth(), taken.withStart() > 0);
        queue.inOrder.begin(headFilter());
        for (int row; heads < depth && (row = queue.inOrder.next()) != NONE; ) {
            reserveUnlessAside(sink, row);
        }
    }

    /** Goes on from a rehearsal as if every job ahead of this one were a head. */
    void reserveAhead(Sink sink, int lastToMeet) {
        if (firstBlocked != NONE && firstBlocked != lastToMeet && sink.awaitsVerdict(firstBlocked)) {
            reserve(sink, firstBlocked, true);
        }
        for (int row = nextEntitled(NONE); row != NONE; row = nextEntitled(row)) {
            if (row == lastToMeet) {
                return;
            }
            reserveAsHead(sink, row);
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

    private void beginCounting(int headsTaken, boolean anyStart) {
        queue.followLimits();
        heads = headsTaken;
        worthAnOffer.reset();
        hasReserved = false;
        if (anyStart || discipline == Discipline.SKIP) {
            noteReservation();
        }
    }

    /** A rehearsal must meet its last job, so it leaves out none. */
    private ClassFilter headFilter() {
        boolean filters = last == NONE && (bookings.hasLimits() || earmarks.mayAnyLackFit() || preemptor.hasVictims());
        return filters ? worthAnOffer : ClassFilter.ANYTHING;
    }

    /** Each entitled job has its turn here, and the later walks pass over it. */
    private void takeEntitled(Sink sink) {
        for (int row = nextEntitled(NONE); row != NONE && !isOver(); row = nextEntitled(row)) {
            offer(sink, row, false);
        }
    }

    /** A lottery's entitled jobs need no draw, and go by rank. */
    private int nextEntitled(int after) {
        int row = entitlements.nextQueued(queue.order.backfillsByKey() ? after : NONE);
        if (row != NONE && !queue.order.backfillsByKey()) {
            if (after == NONE) {
                queue.order.begin(queue, true);
            }
            do {
                row = queue.order.next(queue);
            } while (row != NONE && !entitlements.isEntitled(row));
        }
        return row;
    }

    private void takeOverdue(Sink sink) {
        int blockedBefore = blocked;
        int row = queue.nextOverdue(NONE, bookings.now());
        for (; row != NONE && !isOver() && blocked == blockedBefore; row = queue.nextOverdue(row, bookings.now())) {
            offer(sink, row, true);
        }
    }

    private boolean isOver() {
        return stopped || (blocks() && firstBlocked != NONE);
    }

    /** Walks up to the first blocked job, and on for as long as jobs may evict or the order cannot be walked later. */
    private void takeHeads(Sink sink) {
        if (queue.order.walksByKey()) {
            queue.inOrder.begin(headFilter());
        } else {
            queue.order.begin(queue, last != NONE);
        }
        while (!stopped && (firstBlocked == NONE || needsHeadsNow() || (mayEvict && !blocks()))) {
            worthAnOffer.seek(firstBlocked == NONE || heads < depth, mayEvict);
            int row = queue.order.next(queue);
            if (row == NONE) {
                stopped = true;
            } else if (row != firstBlocked && !entitlements.isEntitled(row)) {
                offer(sink, row, false);
            }
        }
        worthAnOffer.seek(true, false);
    }

    /** A lottery draws until as many winners wait as the depth. If some have no fit, the jobs that follow by rank reserve. */
    private boolean needsHeadsNow() {
        if (last != NONE || !queue.order.backfillsByKey()) {
            return heads < depth;
        }
        return !queue.order.walksByKey() && heads + withoutFit < depth;
    }

    /** Gives a job its turn at the head: it starts, stands aside, evicts, or is blocked. */
    private void offer(Sink sink, int row, boolean overdue) {
        stopped = row == last;
        if (!sink.awaitsVerdict(row)) {
            return;
        }
        boolean passedOver = isPassedOver(sink, row);
        if (!passedOver && fitsBesideReservations(sink, row)) {
            sink.start(row);
        } else if (!passedOver && gates.mustPark(row)) {
            sink.park(row);
        } else if (entitlements.isEntitled(row)
                ? preemptor.mayEvictFor(row) && evictsBesideReservations(sink, row)
                : mayEvict && evictsOthers(sink, row, overdue)) {
            sink.evict(row, preemptor.attempt.unplanned);
            evicted = !stopped;
            stopped = true;
        } else if (passedOver) {
            reserveIfFirst(sink, row);
        } else {
            blocked++;
            firstBlocked = firstBlocked == NONE ? row : firstBlocked;
            if (heads < depth || (overdue && !blocks())) {
                reserve(sink, row, true);
            }
        }
    }

    /** The queue is in order of urgency, so once a job has no victims, none behind it has. Overdue jobs come out of turn. */
    private boolean evictsOthers(Sink sink, int row, boolean overdue) {
        if (!preemptor.select(row)) {
            mayEvict = overdue;
            return false;
        }
        if (preemptor.mayEvictFor(row) && evictsBesideReservations(sink, row)) {
            return true;
        }
        if (!overdue) {
            worthAnOffer.noteTooFewVictims(row);
        }
        return false;
    }

    private boolean evictsBesideReservations(Sink sink, int row) {
        bookAllReservations(sink);
        return preemptor.evictFor(row, row == last);
    }

    private static void bookAllReservations(Sink sink) {
        for (long start = 0; start != NONE; ) {
            start = sink.bookNextReservation(NEVER);
        }
    }

    /** An overdue job waits for its accounts' jobs to end, unless a limit has been lowered below what it needs. */
    private boolean isPassedOver(Sink sink, int row) {
        if (bookings.now() == Ticks.LAST) { // Only then can an earmark put a job at its limit.
            bookAllReservations(sink);
        }
        return bookings.isAtLimit(row)
                && !(queue.isOverdue(row, bookings.now()) && bookings.limits().allowsAlone(row));
    }

    private boolean fitsBesideReservations(Sink sink, int row) {
        boolean fits = bookings.fitsNow(row);
        while (fits && sink.bookNextReservation(Ticks.plus(bookings.now(), jobs.length(row))) != NONE) {
            fits = bookings.fitsNow(row);
        }
        return fits;
    }

    private void reserveUnlessAside(Sink sink, int row) {
        if (!entitlements.isEntitled(row)) {
            reserveAsHead(sink, row);
        }
    }

    private void reserveAsHead(Sink sink, int row) {
        if (!sink.awaitsVerdict(row)) {
            return;
        }
        if (isPassedOver(sink, row)) {
            reserveIfFirst(sink, row);
        } else if (!gates.mustPark(row)) {
            reserve(sink, row, true);
        }
    }

    /** So the smaller jobs of its own account cannot starve a job that is passed over. */
    private void reserveIfFirst(Sink sink, int row) {
        if (!hasReserved && bookings.limits().allowsAlone(row) && !gates.mustPark(row)) {
            reserve(sink, row, false);
        }
    }

    private void reserve(Sink sink, int row, boolean usesDepth) {
        if (sink.reserve(row, usesDepth)) {
            heads += usesDepth ? 1 : 0;
            noteReservation();
        } else {
            withoutFit += usesDepth ? 1 : 0;
        }
    }

    private void noteReservation() {
        if (!hasReserved) {
            hasReserved = true;
            worthAnOffer.passOverJobsAtLimit();
        }
    }

    private void backfill(Sink sink, int after) {
        headroom.measure();
        queue.backfilling.begin(headroom, after);
        int row = queue.backfilling.next();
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

    /** Starts a job if it fits beside the reservations of the heads that are ahead of it. */
    private void tryToStart(Sink sink, int row) {
        long end = Ticks.plus(bookings.now(), jobs.length(row));
        boolean fits = sink.awaitsVerdict(row) && !entitlements.isEntitled(row) && headroom.fits(row);
        while (fits) {
            long start = sink.bookNextReservation(end);
            if (start != NONE) {
                headroom.measure();
                fits = stillFits(row, start, end);
            } else if (heads >= depth || !takeHeadAheadOf(sink, row)) {
                sink.start(row);
                headroom.noteStart(row, end);
                fits = false;
            }
        }
    }

    private boolean stillFits(int row, long from, long end) {
        return bookings.totals.firstShortage(row, from) >= end && bookings.fitsBeyondPools(row, jobs.length(row));
    }

    /** Takes the next head, or returns false if that is {@code row}. Like jobs that follow it need few of its tests. */
    private boolean takeHeadAheadOf(Sink sink, int row) {
        int head = queue.inOrder.next();
        if (head == row) {
            return false;
        }
        int before = heads;
        reserveUnlessAside(sink, head);
        // An overdue job reserves even at its limit, where its like would be passed over.
        boolean takesMore = heads > before
                && !queue.isOverdue(head, bookings.now())
                && !earmarks.mayAnyLackFit()
                && !entitlements.isActive();
        for (; takesMore && heads < depth; heads++) {
            int next = queue.inOrder.peek();
            if (next == NONE || next == row || !bookings.fitAlike(head, next) || !sink.awaitsVerdict(next)) {
                break;
            }
            queue.inOrder.step();
            sink.reserveLike(next);
        }
        return true;
    }
}
