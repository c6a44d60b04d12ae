package org.slotwise.engine;

import org.slotwise.job.Listener;
import org.slotwise.job.Request;

/** All that one scheduler knows. The parts that decide keep only scratch space of their own. */
final class State {
    final Machine machine;
    final Rules rules;
    final Jobs jobs;
    final Timeline timeline;
    final Runs runs;
    final Leases leases;
    final Promises promises;
    final Plan plan;
    final SortKeys keys;
    final Queue queue;
    final Heads heads;
    final Outages outages;
    final UnitIds unitIds;
    final Outbox outbox;

    /** Jobs whose earliest time is to come and calls for a pass, by that time. */
    final RowHeap arrivals;

    final RowHeap parked;

    /** Whether anything has changed since the last dispatch. */
    boolean changed;

    State(Machine machine, Rules rules, Listener listener, int expectedJobs) {
        this.machine = machine;
        this.rules = rules;
        jobs = new Jobs(machine, expectedJobs);
        timeline = new Timeline(jobs, machine);
        runs = new Runs(jobs, timeline, machine);
        leases = new Leases(jobs, rules);
        promises = new Promises(jobs, rules);
        plan = new Plan(jobs, timeline, runs, leases, promises);
        keys = new SortKeys(jobs, rules, machine.pools[0]);
        queue = new Queue(jobs, rules, keys, machine.seed);
        heads = new Heads(jobs, timeline);
        outages = new Outages(jobs, timeline);
        unitIds = new UnitIds(jobs, machine.pools[0]);
        outbox = new Outbox(jobs, listener);
        arrivals = new RowHeap(jobs);
        parked = new RowHeap(jobs);
    }

    /** Fills a row for a new job. */
    int open(Request request) {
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

    void requireUnitIds() {
        Require.state(machine.unitIds, "unit ids are off: ask for them in the builder");
    }

    /** Ends a call by which the host changed something. */
    void announce() {
        changed = true;
        outbox.deliver();
    }

    /** Whether the estimates that the last pass left still hold. */
    boolean lastPassHolds() {
        return !changed && nextDue() >= timeline.now;
    }

    /** Whether there is one pool and nothing is booked ahead in it, so that a job fits if its width is free now. */
    boolean onlyRises() {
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
