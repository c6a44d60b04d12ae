package org.slotwise.engine.dispatch;

import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.jobs.Stage;
import org.slotwise.engine.lifecycle.Lifecycle;

/** The sink of a dispatch, which carries each verdict out. */
public record Starter(JobTable jobs, Bookings bookings, Lifecycle lifecycle, QueueReservations reservations)
        implements Sink {
    @Override
    public boolean awaitsVerdict(int row) {
        return jobs.stage(row) == Stage.QUEUED;
    }

    @Override
    public void start(int row) {
        lifecycle.startQueued(row);
    }

    @Override
    public void park(int row) {
        lifecycle.park(row);
    }

    @Override
    public void evict(int row) {
        lifecycle.planQueued(row);
    }

    @Override
    public void reserve(int row) {
        reservations.add(row);
    }

    @Override
    public void bookReservations() {
        reservations.book();
    }

    @Override
    public void protectReservations(Headroom headroom) {
        if (reservations.isLoneAndUnbooked() && bookings.totalsDecide()) {
            headroom.reserve(reservations.start(0), reservations.end(0), jobs.width(reservations.row(0)));
        } else {
            reservations.book();
        }
    }
}
