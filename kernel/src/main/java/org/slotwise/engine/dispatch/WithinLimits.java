package org.slotwise.engine.dispatch;

import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.queue.ClassFilter;

/** Leaves out of a walk the jobs that their accounts' limits on jobs and units would have it pass over. */
final class WithinLimits implements ClassFilter {
    private final Bookings bookings;
    private long unitsLeft;

    WithinLimits(Bookings bookings) {
        this.bookings = bookings;
    }

    @Override
    public boolean select(int first, int leastWidth, long leastLength) {
        unitsLeft = bookings.limits().unitsLeft(first, bookings.now());
        return leastWidth <= unitsLeft && !(bookings.hasNodes() && bookings.isAtLimit(first));
    }

    @Override
    public boolean admits(int width, long length) {
        return width <= unitsLeft;
    }
}
