package org.slotwise.engine.dispatch;

import static org.slotwise.engine.jobs.JobTable.NONE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.plan.Plan;
import org.slotwise.engine.queue.Gates;
import org.slotwise.engine.queue.Queue;

/** The sink of a question, which books what a dispatch would do as a trial, and leaves the queue as it was. */
public final class Rehearsal implements Sink {
    private final JobTable jobs;
    private final Bookings bookings;
    private final Plan plan;
    private final Queue queue;
    private final Gates gates;
    private final Pass pass;
    private final IntArrayList guests = new IntArrayList(0);

    /** Where nothing may pass a blocked job: the start of the last one. */
    private long notBefore;

    public Rehearsal(JobTable jobs, Bookings bookings, Plan plan, Queue queue, Gates gates, Pass pass) {
        this.jobs = jobs;
        this.bookings = bookings;
        this.plan = plan;
        this.queue = queue;
        this.gates = gates;
        this.pass = pass;
    }

    /**
     * Books what a pass would decide before it comes to a job, and then for that job if it starts or is a head.
     *
     * @param toTheEnd whether, if it does not start, it and all the jobs ahead of it are to get a slot
     */
    public void run(int row, boolean toTheEnd) {
        inviteGuests(row);
        notBefore = 0;
        boolean complete = false;
        while (!complete) {
            complete = pass.run(this, row);
        }
        if (toTheEnd && !plan.hasSlot(row)) {
            pass.reserveUpTo(this, row);
        }
        while (!guests.isEmpty()) {
            queue.remove(guests.popInt());
        }
    }

    /** The first job that the last run found blocked, or NONE. */
    public int firstBlocked() {
        return pass.firstBlocked();
    }

    @Override
    public boolean awaitsVerdict(int row) {
        return !plan.hasSlot(row) && plan.readyAt(row) == bookings.now();
    }

    @Override
    public void start(int row) {
        plan.pushWhole(row, bookings.now());
    }

    @Override
    public void park(int row) {}

    @Override
    public void evict(int row) {}

    @Override
    public void reserve(int row) {
        plan.pushWhole(row, bookings.earliestFit(row, Math.max(notBefore, plan.readyAt(row)), jobs.length(row)));
        notBefore = pass.blocks() ? plan.start(row) : 0;
    }

    @Override
    public long bookNextReservation() {
        return NONE;
    }

    @Override
    public long spareBooking(Headroom headroom) {
        return NONE;
    }

    /** The job in question, and those that the next dispatch would queue, join the queue for this run. */
    private void inviteGuests(int subject) {
        gates.listDue(guests);
        guests.add(subject);
        int count = 0;
        for (int i = 0; i < guests.size(); i++) {
            int row = guests.getInt(i);
            if ((row == subject || jobs.stage(row).isGated()) && !queue.contains(row)) {
                queue.add(row);
                guests.set(count++, row);
            }
        }
        guests.size(count);
    }
}
