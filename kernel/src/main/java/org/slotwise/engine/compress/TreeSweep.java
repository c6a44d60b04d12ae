package org.slotwise.engine.compress;

import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.nodes.Placements.NOWHERE;

import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.capacity.BookingVisitor;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.capacity.FreedTime;
import org.slotwise.engine.jobs.RowHeap;
import org.slotwise.engine.plan.MovableSlots;
import org.slotwise.engine.plan.Part;

/**
 * Compresses a plan of any size, on any machine, on the bookings themselves.
 *
 * <p>After a compression no job can move, so at the next one a job's new slot must touch time that has been freed
 * since. Jobs that start before all such time are not visited. Those that start after it can only jump back into it,
 * and a few failed searches show which shapes cannot, so the rest are passed over without a search. On nodes, or where
 * its limits have no room where the pools do, a job is released and searched for if {@link Bookings#earlierStart}
 * leaves it a chance.
 *
 * <p>Once it is clear that most jobs move, the totals are built again. A job can only move into time before its own start, so on
 * the totals later jobs never constrain it, and booking the jobs in order gives the same starts as moving each. That saves a
 * release for each job, and keeps the profiles' hole bounds tight. Nodes and limits are still released job by job.
 */
final class TreeSweep extends Part {
    /** If more than one job in this many is new, it is quicker to visit all jobs than to test the new ones first. */
    private static final int FEW_NEWCOMERS = 8;

    /** Rebuilding pays if more than one visited job in this many moves. */
    private static final int MANY_MOVES = 3;

    /**
     * It also waits until one job of the whole plan in this many has moved, so that a short burst does not trigger it.
     */
    private static final int ENOUGH_MOVES = 64;
    /**
     * On nodes or under limits it waits for this many more moves. There a rebuild searches for every job, and real logs have
     * many bursts of a few hundred moves.
     */
    private static final int MORE_MOVES_ON_NODES = 1024;

    private final FreedTime.Cursor freed;

    private final MovableSlots movable;

    private final BookingVisitor inTotals;

    /** The slots that begin before the end of freed time. */
    private final HoleBounds holes = new HoleBounds();

    private int moves;
    int rebuilds;

    TreeSweep(Part shared, FreedTime.Cursor freed) {
        super(shared);
        this.freed = freed;

        inTotals = (row, placement, start, end, width) -> bookings.bookInTotals(row, start, end, width);
        movable = plan.movable;
    }

    /** A job that has come since the last compression may not be at its earliest fit: then that counts as freed. */
    void examineNewcomers() {
        RowHeap newcomers = movable.newcomers;
        if (newcomers.size() > movable.size() / FEW_NEWCOMERS) {
            freed.add(bookings.now(), NEVER);
            return;
        }
        for (int i = 0; i < newcomers.size(); i++) {
            int row = newcomers.rowAt(i);
            long start = plan.hasSlot(row)
                    ? bookings.totals.earlierStart(row, plan.readyAt(row), plan.start(row), jobs.length(row))
                    : NEVER;
            if (start != NEVER) {
                freed.add(start, plan.start(row));
            }
        }
    }

    /** Compresses the entries {@code [first, end)}, which start after now. */
    void run(int first, int end) {
        moves = 0;

        forgetHoles();
        int entry = nextCandidate(first, end);
        while (entry < end && !mostJobsMove(first, entry, end)) {
            entry = nextCandidate(visit(entry, end), end);
        }
        if (entry < end) {
            rebuild(entry, end);
        }
        movable.settleEntries();
    }

    private boolean mostJobsMove(int first, int entry, int end) {
        return movable.newcomers.size() == 0
                && moves > movable.size() / ENOUGH_MOVES + (bookings.poolsDecide() ? 1 : MORE_MOVES_ON_NODES)
                && moves > (entry - first) / MANY_MOVES
                && end - entry > movable.size() / 2;
    }

    private int nextCandidate(int first, int end) {
        long freedUntil = freed.until();
        int entry = first;
        for (; entry < end && movable.start(entry) > freedUntil; entry++) {
            int width = movable.width(entry);
            long length = movable.length(entry);
            if (holes.mayHold(width, length)) {
                if (bookings.units().earliestFit(bookings.now(), width, length, freedUntil - 1) != NEVER) {
                    break;
                }
                holes.exclude(width, length);
            }
        }
        return entry;
    }

    /** Moves a job up, together with as many equal jobs as have room there. Returns the next entry to visit. */
    private int visit(int entry, int end) {
        int row = movable.row(entry);
        long old = movable.start(entry);
        long length = movable.length(entry);
        long from = plan.readyAt(row);
        long start = bookings.earlierStart(row, plan.placement(row), from, old, length);
        if (start != NEVER && (bookings.hasNodes() || !bookings.moveUpInLimits(row, old, start, length))) {
            bookings.release(row, plan.placement(row), old, Ticks.plus(old, length));
            bookAtEarliestFit(entry, start, start > from && bookings.isNarrow(row));
            forgetHoles();
            return entry + 1;
        }
        boolean holdsForEqualJobs = bookings.unitsDecide(row) && from == bookings.now();
        if (start == NEVER) {
            return holdsForEqualJobs ? movable.endOfLike(entry, end) : entry + 1;
        }
        long gainedUntil = Math.min(Ticks.plus(start, length), old);
        boolean batch = holdsForEqualJobs && movable.endOfLike(entry, Math.min(end, entry + 2)) > entry + 1;
        int count = batch ? movable.batchSize(entry, start, bookings.units().leastFree(start, gainedUntil)) : 1;
        bookings.moveUp(row, old, start, length, count * movable.width(entry));
        for (int job = entry; job < entry + count; job++) {
            movable.moveUpLater(job, start, NOWHERE);
        }
        moves++;
        forgetHoles();
        return entry + count;
    }

    /**
     * Books a job that has been released: at its earliest fit from {@code from} on, or else where it was.
     *
     * @param isLikely whether it mostly fits at {@code from}, which is quicker to test than to search for
     */
    private void bookAtEarliestFit(int entry, long from, boolean isLikely) {
        int row = movable.row(entry);
        long old = movable.start(entry);
        long length = movable.length(entry);
        int placement = plan.placement(row);
        long start = isLikely && bookings.earliestFit(row, from, length, from) == from
                ? from
                : Math.min(old, bookings.earliestFit(row, from, length, old - 1));
        if (start < old) {
            bookings.free(placement);
            placement = bookings.place(row, start, Ticks.plus(start, length));
            movable.moveUpLater(entry, start, placement);
            moves++;
        }
        bookings.book(row, placement, start, Ticks.plus(start, length));
    }

    /** Compresses the entries {@code [first, end)}, after which no job has a slot. */
    private void rebuild(int first, int end) {
        rebuilds++;
        bookings.clearTotals();
        outages.bookAgain();
        plan.visitRuns(inTotals);
        for (int i = 0; i < plan.fixed.size(); i++) {
            plan.visitSlots(plan.fixed.rowAt(i), inTotals);
        }
        for (int entry = movable.firstEntry(); entry < first; entry++) {
            plan.visitSlots(movable.row(entry), inTotals);
        }
        for (int entry = first; entry < end; entry++) {
            int row = movable.row(entry);
            long old = movable.start(entry);
            bookings.bookBeyondPools(row, plan.placement(row), old, Ticks.plus(old, movable.length(entry)), -1);
            bookAtEarliestFit(entry, plan.readyAt(row), false);
        }
    }

    private void forgetHoles() {
        holes.clear();
        holes.add(bookings.units().capacity(), NEVER);
    }
}
