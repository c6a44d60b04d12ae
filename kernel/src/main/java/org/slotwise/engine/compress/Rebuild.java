package org.slotwise.engine.compress;

import static org.slotwise.engine.nodes.Placements.NOWHERE;

import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.capacity.BookingVisitor;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.capacity.Outages;
import org.slotwise.engine.plan.MovableSlots;
import org.slotwise.engine.plan.Plan;

/**
 * Compresses by building the plan again. A job can only move into time before its own start, where later jobs hold
 * nothing, so booking the jobs in their order gives the same starts as moving each. It releases nothing, which keeps
 * the profiles' hole bounds tight.
 */
final class Rebuild {
    private final Bookings bookings;
    private final Plan plan;
    private final Outages outages;
    private final BookingVisitor booker;

    Rebuild(Bookings bookings, Plan plan, Outages outages) {
        this.bookings = bookings;
        this.plan = plan;
        this.outages = outages;
        booker = bookings::book;
    }

    /** Compresses the entries from {@code first} to {@code end}, after which no job has a slot. */
    void run(int first, int end) {
        MovableSlots movable = plan.movable;
        bookOnlyWhatStays(first);
        for (int entry = first; entry < end; entry++) {
            int row = movable.row(entry);
            long length = movable.length(entry);
            long start = bookings.earliestFit(row, Math.min(movable.start(entry), plan.readyAt(row)), length);
            bookings.book(row, NOWHERE, start, Ticks.plus(start, length));
            movable.moveUpLater(entry, start, NOWHERE);
        }
    }

    private void bookOnlyWhatStays(int firstToMove) {
        bookings.clear();
        plan.visitRuns(booker);
        outages.bookAgain();
        for (int i = 0; i < plan.fixed.size(); i++) {
            plan.visitSlots(plan.fixed.rowAt(i), booker);
        }
        for (int entry = plan.movable.firstEntry(); entry < firstToMove; entry++) {
            plan.visitSlots(plan.movable.row(entry), booker);
        }
    }
}
