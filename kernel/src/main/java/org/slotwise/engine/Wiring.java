package org.slotwise.engine;

import org.slotwise.engine.base.Machine;
import org.slotwise.engine.base.Order;
import org.slotwise.engine.base.Require;
import org.slotwise.engine.base.Rules;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.capacity.Outages;
import org.slotwise.engine.capacity.UnitIds;
import org.slotwise.engine.dispatch.QueueReservations;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.jobs.RowHeap;
import org.slotwise.engine.lifecycle.Outbox;
import org.slotwise.engine.plan.LeaseIndex;
import org.slotwise.engine.plan.Plan;
import org.slotwise.engine.plan.Promises;
import org.slotwise.engine.plan.Runs;
import org.slotwise.engine.queue.KeyOrder;
import org.slotwise.engine.queue.Queue;
import org.slotwise.job.Listener;
import org.slotwise.job.Request;

/** All that one scheduler knows. The parts that decide keep only scratch space of their own. */
public final class Wiring {
    public final Machine machine;
    public final Rules rules;
    public final JobTable jobs;
    public final Bookings timeline;
    public final Runs runs;
    public final LeaseIndex leases;
    public final Promises promises;
    public final Plan plan;
    public final KeyOrder keys;
    public final Queue queue;
    public final QueueReservations heads;
    public final Outages outages;
    public final UnitIds unitIds;
    public final Outbox outbox;

    /** Jobs whose earliest time is to come and calls for a pass, by that time. */
    public final RowHeap arrivals;

    public final RowHeap parked;

    /** Whether anything has changed since the last dispatch. */
    public boolean changed;

    Wiring(Machine machine, Rules rules, Listener listener, int expectedJobs) {
        this.machine = machine;
        this.rules = rules;
        jobs = new JobTable(machine, expectedJobs);
        timeline = new Bookings(jobs, machine);
        runs = new Runs(jobs, timeline, machine);
        leases = new LeaseIndex(jobs, rules);
        promises = new Promises(jobs, rules);
        plan = new Plan(jobs, timeline, runs, leases, promises);
        keys = new KeyOrder(jobs, rules, machine.pools[0]);
        queue = new Queue(jobs, rules, keys, machine.seed);
        heads = new QueueReservations(jobs, timeline);
        outages = new Outages(jobs, timeline);
        unitIds = new UnitIds(jobs, machine.pools[0]);
        outbox = new Outbox(jobs, listener);
        arrivals = new RowHeap(jobs);
        parked = new RowHeap(jobs);
    }

    /** Fills a row for a new job. */
    public int open(Request request) {
        int row = jobs.open(request, timeline.now);
        if (rules.order == Order.LOTTERY) {
            queue.draws.issueTickets(row, request.tickets());
        }
        return row;
    }

    /** The row of a job that the host is about to change. */
    int rowToChange(long job) {
        outbox.requireQuiet();
        return jobs.rowOf(job);
    }

    public void requireUnitIds() {
        Require.state(machine.unitIds, "unit ids are off: ask for them in the builder");
    }

    /** Ends a call by which the host changed something. */
    void announce() {
        changed = true;
        outbox.deliver();
    }

    /** Whether the estimates that the last pass left still hold. */
    public boolean lastPassHolds() {
        return !changed && nextDue() >= timeline.now;
    }

    /** Whether there is one pool and nothing is booked ahead in it, so that a job fits if its width is free now. */
    public boolean onlyRises() {
        return timeline.pools == 1
                && heads.size() == 0
                && plan.nextStart() == Ticks.NEVER
                && outages.nextChange() == Ticks.NEVER;
    }

    /** The next tick at which something is due, whether or not that is past. */
    long nextDue() {
        long runEvent = Math.min(runs.ending.firstTime(), runs.stopping.firstTime());
        return Math.min(Math.min(runEvent, plan.nextStart()), Math.min(arrivals.firstTime(), outages.nextChange()));
    }
}
