package org.slotwise.engine;

import static org.slotwise.engine.base.Ticks.NEVER;

import org.slotwise.engine.admit.Admitter;
import org.slotwise.engine.admit.Evictions;
import org.slotwise.engine.admit.Placer;
import org.slotwise.engine.admit.Refusals;
import org.slotwise.engine.base.Machine;
import org.slotwise.engine.base.Require;
import org.slotwise.engine.base.Rules;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.compress.Compression;
import org.slotwise.engine.dispatch.BringForward;
import org.slotwise.engine.dispatch.Pass;
import org.slotwise.engine.dispatch.RunTimers;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.lifecycle.Lifecycle;
import org.slotwise.engine.lifecycle.Repair;
import org.slotwise.engine.plan.Plan;
import org.slotwise.job.Admission;
import org.slotwise.job.Kind;
import org.slotwise.job.Listener;
import org.slotwise.job.Refusal;
import org.slotwise.job.Request;

/**
 * Owns an instant: jobs end, the plan is compressed once, submissions are taken, and one pass starts what can start.
 * Each step is handed to a part.
 */
public final class Engine {
    private static final long REJECTED = -1;

    private final Wiring state;
    private final JobTable jobs;
    private final Bookings timeline;
    private final Plan plan;
    private final Lifecycle lifecycle;
    private final Evictions evictions;
    private final Admitter admitter;
    private final Compression compression;
    private final BringForward idleUnits;
    private final RunTimers timers;
    private final Pass pass;
    private final Lull lull;
    private final Refusals refusals;
    private final JobChanges changes;
    private final CapacityChanges capacity;
    private final Adoption adoption;
    private final Inquiries inquiries;

    public Engine(Machine machine, Rules rules, Listener listener, int expectedJobs) {
        state = new Wiring(machine, rules, listener, expectedJobs);
        jobs = state.jobs;
        timeline = state.timeline;
        plan = state.plan;
        Placer placer = new Placer(state);
        lifecycle = new Lifecycle(state);
        evictions = new Evictions(state);
        admitter = new Admitter(state, placer, evictions);
        compression = new Compression(state);
        idleUnits = new BringForward(state, placer);
        Repair repair = new Repair(state, placer, admitter);
        timers = new RunTimers(state, lifecycle, idleUnits, repair);
        pass = new Pass(state, lifecycle, evictions);
        lull = new Lull(state, lifecycle);
        refusals = new Refusals(state, placer);
        changes = new JobChanges(state, lifecycle, repair);
        capacity = new CapacityChanges(state, repair);
        adoption = new Adoption(state, refusals, repair);
        inquiries = new Inquiries(state, new Quotes(state, lifecycle, admitter, evictions, compression, refusals));
    }

    public long now() {
        return timeline.now;
    }

    public void advanceTo(long tick) {
        state.outbox.requireQuiet();
        if (Require.range(tick, timeline.now, NEVER - 1, "the time") > timeline.now) {
            lull.showNewcomer();
            timeline.advanceTo(tick);
            state.changed |= state.outages.advance();
        }
    }

    public void finish(long job) {
        int row = state.rowToChange(job);
        Require.state(jobs.is(row, JobTable.STARTED), "the job has not started: cancel it instead");
        end(row);
    }

    public void cancel(long job) {
        end(state.rowToChange(job));
    }

    public long submit(Request request) {
        state.outbox.requireQuiet();
        if (refusals.refuseIfTooWide(request)) {
            return REJECTED;
        }
        if (request.kind() != Kind.BEST_EFFORT || request.earliest() > now() || !lull.hasRoomFor(request.width())) {
            return submitToWait(request);
        }
        int row = state.open(request);
        lull.setAside(row);
        return accept(row);
    }

    public void dispatch() {
        state.outbox.requireQuiet();
        if (!lull.dispatch()) {
            lull.end();
            decide();
            lull.beginIfIdle();
        }
        state.changed = false;
        state.outbox.deliver();
    }

    public long nextEvent() {
        return state.changed ? timeline.now : Math.max(timeline.now, lull.nextDue());
    }

    public int waiting() {
        return jobs.live() - running();
    }

    public int running() {
        return state.runs.size();
    }

    public Refusal refusal() {
        return refusals;
    }

    public JobChanges changes() {
        lull.end();
        return changes;
    }

    public CapacityChanges capacity() {
        lull.end();
        return capacity;
    }

    public Adoption adoption() {
        lull.end();
        return adoption;
    }

    public Inquiries inquiries() {
        lull.showNewcomer();
        return inquiries;
    }

    public Wiring state() {
        lull.showNewcomer();
        return state;
    }

    private void end(int row) {
        lull.showNewcomer();
        state.changed = true;
        lifecycle.end(row);
    }

    private long submitToWait(Request request) {
        lull.end();
        useFreedTime();
        boolean books = request.kind() != Kind.BEST_EFFORT || state.rules.discipline.plans();
        if (!books) {
            return take(request);
        }
        state.runs.anticipateOverruns();
        long job = take(request);
        state.runs.stopAnticipating();
        return job;
    }

    /** Goes round again only if a step freed time or made an order due, which the steps before it must see. */
    private void decide() {
        useFreedTime();
        timers.catchUp();
        boolean settled = false;
        while (!settled) {
            useFreedTime();
            if (!timers.stopWhatIsDue()) {
                settled = startWhatCan() && !plan.freed && plan.nextStart() > timeline.now;
            }
        }
    }

    /** Freed time goes first to displaced runs, and then to the plan. */
    private void useFreedTime() {
        if (plan.freed) {
            if (state.runs.stopping.size() > 0) {
                evictions.reprieve();
                plan.commit();
            }
            compression.run();
            plan.freed = false;
        }
    }

    private long take(Request request) {
        int row = state.open(request);
        if (request.kind() == Kind.BEST_EFFORT) {
            lifecycle.beginWaiting(row);
        } else if (admitter.admit(row)) {
            keepLease(row);
        } else {
            refusals.refuse(row, request);
            jobs.discard(row);
            return REJECTED;
        }
        return accept(row);
    }

    private long accept(int row) {
        state.changed = true;
        return jobs.accept(row);
    }

    private void keepLease(int row) {
        jobs.state[row] = JobTable.PLANNED;
        plan.commit();
        if (state.rules.admission == Admission.REPLAN
                && jobs.is(row, JobTable.DEADLINE)
                && jobs.earliest[row] > now()) {
            state.arrivals.put(row, jobs.earliest[row]);
        }
    }

    /** Returns false if the pass stopped short to evict. */
    private boolean startWhatCan() {
        lifecycle.admitArrivals();
        while (plan.nextStart() <= timeline.now) {
            lifecycle.startPlanned(plan.nextToStart());
        }
        boolean complete = pass.run();
        if (complete) {
            idleUnits.fill();
        }
        state.heads.release();
        return complete;
    }
}
