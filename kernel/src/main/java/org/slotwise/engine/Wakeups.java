package org.slotwise.engine;

import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.capacity.Outages;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.lifecycle.Outbox;
import org.slotwise.engine.plan.Plan;
import org.slotwise.engine.plan.Runs;
import org.slotwise.engine.queue.Gates;

/** Knows when the next dispatch is due, and whether anything has changed since the last. */
public final class Wakeups {
    private final JobTable jobs;
    private final Bookings bookings;
    private final Outages outages;
    private final Runs runs;
    private final Plan plan;
    private final Gates gates;
    private final Outbox outbox;
    private boolean changed;

    Wakeups(JobTable jobs, Bookings bookings, Outages outages, Runs runs, Plan plan, Gates gates, Outbox outbox) {
        this.jobs = jobs;
        this.bookings = bookings;
        this.outages = outages;
        this.runs = runs;
        this.plan = plan;
        this.gates = gates;
        this.outbox = outbox;
    }

    public boolean hasChanged() {
        return changed;
    }

    public void setChanged(boolean value) {
        changed = value;
    }

    /** Whether the estimates that the last pass left still hold. */
    public boolean lastPassHolds() {
        return !changed && nextDue() >= bookings.now();
    }

    long nextEvent() {
        return changed ? bookings.now() : Math.max(bookings.now(), nextDue());
    }

    /** The row of a job that the host is about to change. */
    int rowToChange(long job) {
        outbox.requireQuiet();
        return jobs.rowOf(job);
    }

    void requireQuiet() {
        outbox.requireQuiet();
    }

    /** Ends a call by which the host changed something. */
    void announce() {
        changed = true;
        outbox.deliver();
    }

    /** The next tick at which something is due, whether or not that is past. */
    private long nextDue() {
        long runEvent = Math.min(runs.ending.firstTime(), runs.stopping.firstTime());
        return Math.min(Math.min(runEvent, plan.nextStart()), Math.min(gates.nextArrival(), outages.nextChange()));
    }
}
