package org.slotwise.engine.queue;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.capacity.Outages;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.jobs.RowHeap;

/** The jobs that may not queue yet: until their earliest time, or until enough is up. */
public final class Gates {
    private final JobTable jobs;
    private final Bookings bookings;
    private final Outages outages;

    /** By their earliest time: deferred jobs, and leases that may be brought forward from then. */
    private final RowHeap arrivals;

    private final RowHeap parked;

    public Gates(JobTable jobs, Bookings bookings, Outages outages) {
        this.jobs = jobs;
        this.bookings = bookings;
        this.outages = outages;
        arrivals = new RowHeap(jobs);
        parked = new RowHeap(jobs);
    }

    public long nextArrival() {
        return arrivals.firstTime();
    }

    public boolean awaitsTime(int row) {
        return arrivals.contains(row);
    }

    public void awaitTime(int row) {
        arrivals.put(row, jobs.earliest(row));
    }

    /** Whether a blocked job waits for capacity that is down, and must not hold up others meanwhile. */
    public boolean mustPark(int row) {
        return outages.exceedsUp(row, bookings.now());
    }

    public void park(int row) {
        parked.put(row, 0);
    }

    public void remove(int row) {
        arrivals.remove(row);
        parked.remove(row);
    }

    /** Lists the jobs whose gate has opened, in no order that a decision may depend on. */
    public void listDue(IntArrayList rows) {
        rows.clear();
        arrivals.addUpTo(bookings.now(), rows);
        for (int i = 0; outages.hasChanged() && i < parked.size(); i++) {
            if (!mustPark(parked.rowAt(i))) {
                rows.add(parked.rowAt(i));
            }
        }
    }
}
