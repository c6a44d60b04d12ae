package org.slotwise.engine.compress;

import static org.slotwise.engine.base.Ticks.NEVER;

import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.plan.MovableSlots;

/**
 * Compresses a plan of one pool in a single forward pass over a flat copy of its profile.
 *
 * <p>The frontier is the start of the job being visited. That job can move only if its width is free just before the
 * frontier, or if a hole behind it is large enough, and both tests are O(1). A move that slides costs little more. A
 * jump costs a scan, so the sweep stops early if it meets too many for the size of the plan. It also stops at a job
 * whose limits have no room where the units do.
 *
 * <p>After a compression no job can move, so a new slot must begin before the end of the time freed since. The same two
 * tests at any later frontier rule that out, so from there on the frontier moves only for a job that passes one.
 *
 * <p>A job moves only into time before its own start. So for the first few jobs of a large plan it is enough to copy the
 * steps up to the last of those starts, and to make each move on the profile as well.
 */
final class FlatSweep {
    /** Copying and passing this many steps costs less than one visit by the tree sweep. */
    private static final int STEPS_PER_VISIT = 4;

    private final Bookings bookings;
    private final MovableSlots movable;
    private final SweptSteps swept = new SweptSteps();
    private final PendingSteps unswept = new PendingSteps();
    private long freedUntil;
    private boolean copiedAll;

    private int moves;
    private long entriesPassed;

    FlatSweep(Bookings bookings, MovableSlots movable) {
        this.bookings = bookings;
        this.movable = movable;
    }

    /** Compresses the entries {@code [first, end)}, which start after now, and returns the first that it has left. */
    int run(int first, int end, long endOfFreed, int workPerItem) {
        unswept.read(bookings.units(), bookings.now());
        copiedAll = true;
        int left = sweep(first, end, endOfFreed, workPerItem);
        if (moves > 0) {
            swept.ignoreHoles();
            unswept.advance(NEVER, swept);
            bookings.rewriteUnits(swept.ticks, swept.free, swept.count);
        }
        return left;
    }

    /** As {@link #run}, on a copy of as much of the profile's front as the visits can pay for. */
    int runOnFront(int first, int end, int workPerItem) {
        long mostSteps = 0;
        for (int entry = first; entry < end; entry = movable.endOfLike(entry, end)) {
            mostSteps += STEPS_PER_VISIT;
        }
        long copiedUntil = unswept.readUntil(bookings.units(), bookings.now(), movable.start(end - 1), mostSteps);
        copiedAll = false;
        return sweep(first, Math.min(end, movable.firstAfter(copiedUntil)), NEVER, workPerItem);
    }

    private int sweep(int first, int end, long endOfFreed, int workPerItem) {
        freedUntil = Math.max(endOfFreed, bookings.now() + 1);
        swept.clear(movable.shortest(), movable.narrowest());
        swept.ensureRoom(unswept.steps());

        moves = 0;
        entriesPassed = 0;
        long budget = (long) workPerItem * (unswept.steps() + end - first);
        int entry = nextCandidate(first, end);
        while (entry < end && swept.work + unswept.work + entriesPassed / 4 < budget) {
            int next = visit(entry, end);
            if (next == entry) {
                break;
            }
            entry = nextCandidate(next, end);
        }
        return entry;
    }

    private int nextCandidate(int first, int end) {
        int entry = first;
        for (; entry < end; entry = movable.endOfLike(entry, end)) {
            advance(Math.min(movable.start(entry), freedUntil));
            if (mayMove(entry) && (!advance(movable.start(entry)) || mayMove(entry))) {
                break;
            }
        }
        return entry;
    }

    private boolean mayMove(int entry) {
        int width = movable.width(entry);
        return width <= swept.lastFree() || swept.holes.mayHold(width, movable.length(entry));
    }

    /** Returns whether the frontier has moved. */
    private boolean advance(long to) {
        boolean isAhead = to > unswept.frontier;
        if (isAhead) {
            unswept.advance(to, swept);
        }
        return isAhead;
    }

    /**
     * Moves a job up, together with as many equal jobs as have room there. Returns the next entry to visit, or this one
     * if its limits have no room there.
     */
    private int visit(int entry, int end) {
        long old = movable.start(entry);
        long length = movable.length(entry);
        int width = movable.width(entry);
        long from = movable.earliest(entry, bookings.now());
        long start = from < old ? swept.earliestStart(from, width, length) : NEVER;
        if (start == NEVER) {
            return from == bookings.now() ? movable.endOfLike(entry, end) : entry + 1;
        }
        if (!bookings.moveUpInLimits(movable.row(entry), old, start, length)) {
            return entry;
        }
        long newEnd = Ticks.plus(start, length);
        long room = swept.room(start, newEnd);
        int count = from == bookings.now() && bookings.unitsDecide(movable.row(entry))
                ? movable.batchSize(entry, start, room)
                : 1;
        int units = count * width;
        if (!copiedAll) {
            bookings.moveUp(movable.row(entry), old, start, length, units);
        }
        swept.ensureRoom(unswept.steps() + 4 * ++moves);
        swept.book(start, newEnd, old, units);
        unswept.release(Math.max(old, newEnd), Ticks.plus(old, length), units, length);
        freedUntil = Math.max(freedUntil, Ticks.plus(old, length));
        for (int job = entry; job < entry + count; job++) {
            entriesPassed += movable.moveUp(job, start);
        }
        return entry + count;
    }
}
