package org.slotwise.engine.compress;

import static org.slotwise.engine.base.Ticks.NEVER;

import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.plan.MovableSlots;
import org.slotwise.engine.plan.Plan;

/**
 * Compresses a plan of one pool in a single forward pass over a flat copy of its profile.
 *
 * <p>The frontier is the start of the job being visited. That job can move only if its width is free just before the
 * frontier, or if a hole behind it is large enough, and both tests are O(1). A move that slides costs little more. A
 * jump costs a scan, so the sweep stops early if it meets too many for the size of the plan.
 */
final class FlatSweep {
    private final Bookings bookings;
    private final Plan plan;
    private final MovableSlots movable;
    private final SweptSteps swept = new SweptSteps();
    private final PendingSteps unswept = new PendingSteps();
    private int steps;
    private int moves;
    private long entriesPassed;

    FlatSweep(Bookings bookings, Plan plan) {
        this.bookings = bookings;
        this.plan = plan;
        movable = plan.movable;
    }

    /** Compresses the entries {@code [first, end)}, which start after now, and returns the first that it has left. */
    int run(int first, int end, int workPerItem) {
        steps = unswept.read(bookings.units(), bookings.now());
        swept.clear(movable.shortest());
        swept.ensureRoom(steps);
        moves = 0;
        entriesPassed = 0;
        long budget = (long) workPerItem * (steps + end - first);
        int entry = nextCandidate(first, end);
        while (entry < end && swept.work + unswept.work + entriesPassed / 4 < budget) {
            entry = nextCandidate(visit(entry, end), end);
        }
        if (moves > 0) {
            unswept.advance(NEVER, swept);
            bookings.rewriteUnits(swept.ticks, swept.free, swept.count);
        }
        return entry;
    }

    private int nextCandidate(int first, int end) {
        int entry = first;
        for (; entry < end; entry = movable.endOfLike(entry, end)) {
            if (movable.start(entry) > unswept.frontier) {
                unswept.advance(movable.start(entry), swept);
            }
            int width = movable.width(entry);
            if (width <= swept.lastFree() || swept.holes.mayHold(width, movable.length(entry))) {
                break;
            }
        }
        return entry;
    }

    /** Moves a job up with as many like it as have room, and returns the next entry to visit. */
    private int visit(int entry, int end) {
        long old = movable.start(entry);
        long length = movable.length(entry);
        int width = movable.width(entry);
        long from = plan.readyAt(movable.row(entry));
        long start = from < old ? swept.earliestStart(from, width, length) : NEVER;
        if (start == NEVER) {
            return from == bookings.now() ? movable.endOfLike(entry, end) : entry + 1;
        }
        long newEnd = Ticks.plus(start, length);
        long room = swept.room(start, newEnd);
        int count = from == bookings.now() ? movable.batchSize(entry, start, room) : 1;
        long units = (long) count * width;
        swept.ensureRoom(steps + 4 * ++moves);
        swept.book(start, newEnd, old, units);
        unswept.release(Math.max(old, newEnd), Ticks.plus(old, length), units, length);
        for (int job = entry; job < entry + count; job++) {
            entriesPassed += movable.moveUp(job, start);
        }
        return entry + count;
    }
}
