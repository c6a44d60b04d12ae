package org.slotwise.engine.compress;

import static org.slotwise.engine.base.Ticks.NEVER;

import org.slotwise.engine.base.Columns;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.placement.NodeBookings;
import org.slotwise.engine.plan.Plan;

/**
 * Compresses a plan in which more than the pools decide when a job may start. It visits every job, and releases only
 * those that may move.
 *
 * <p>On nodes, a job that starts sooner has room for a chunk either on a node of its own just before its start, or on
 * some node for its whole length. If no node had such room at its last visit, that node must also have been released
 * since. The totals must allow the move as well.
 */
final class VisitingSweep {
    private static final int RELEASES = 0;
    private static final int SHAPE = 1;
    private static final int LENGTH = 2;
    private static final int BEFORE = 3;
    private static final int FACT = 4;

    private final Bookings bookings;
    private final Plan plan;

    /**
     * For each row, what its last visit showed: as of so many releases, no node had room for this shape and length
     * before a tick.
     */
    private long[] known = {};

    VisitingSweep(Bookings bookings, Plan plan) {
        this.bookings = bookings;
        this.plan = plan;
    }

    /** Moves the job of an entry to its earliest fit, if that is sooner. */
    void moveUp(int entry) {
        int row = plan.movable.row(entry);
        long old = plan.movable.start(entry);
        long length = plan.movable.length(entry);
        int placement = plan.placement(row);
        if (bookings.hasNodes() && !nodesMayAllow(row, old, length)) {
            return;
        }
        long from = bookings.totals.earlierStart(row, plan.readyAt(row), old, length);
        if (from == NEVER) {
            return;
        }
        bookings.release(row, placement, old, plan.end(row));
        long start = bookings.earliestFit(row, from, length, old - 1);
        if (start == NEVER) {
            bookings.book(row, placement, old, plan.end(row));
            return;
        }
        bookings.free(placement);
        placement = bookings.place(row, start, Ticks.plus(start, length));
        bookings.book(row, placement, start, Ticks.plus(start, length));
        plan.movable.moveUpLater(entry, start, placement);
    }

    private boolean nodesMayAllow(int row, long old, long length) {
        NodeBookings nodes = bookings.nodes();
        int fact = row * FACT;
        if (fact + FACT > known.length) {
            known = Columns.holding(known, fact + FACT);
        }
        long shape = nodes.shapes.of(row).serial();
        boolean holds = known[fact + SHAPE] == shape && known[fact + LENGTH] <= length && known[fact + BEFORE] >= old;
        long since = holds ? known[fact + RELEASES] : 0;
        if (nodes.gainedRoomOn(row, plan.placement(row), since, old - 1) || nodes.gainedRoom(row, since, length, old)) {
            return true;
        }
        known[fact + RELEASES] = nodes.releases();
        known[fact + SHAPE] = shape;
        known[fact + LENGTH] = length;
        known[fact + BEFORE] = old;
        return false;
    }
}
