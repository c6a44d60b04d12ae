package org.slotwise.engine;

import java.util.List;
import org.slotwise.engine.base.Machine;
import org.slotwise.engine.base.Rules;
import org.slotwise.engine.base.Setting;
import org.slotwise.engine.dispatch.Rehearsal;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.jobs.Stage;
import org.slotwise.engine.lifecycle.AdoptedOverlaps;
import org.slotwise.engine.lifecycle.Lifecycle;
import org.slotwise.engine.plan.Part;
import org.slotwise.job.Accounts;
import org.slotwise.job.Kind;
import org.slotwise.job.Listener;
import org.slotwise.job.Refusal;
import org.slotwise.job.Request;
import org.slotwise.job.Urgency;
import org.slotwise.util.Require;

/**
 * Owns an instant: jobs end, the plan is compressed once, submissions are taken, and one pass starts what can start.
 * Each step is handed to a part.
 */
public final class Engine extends Part {
    /** Stands in for the listener of a host that has set none, and asks for the state of its jobs instead. */
    public static final Listener NO_LISTENER = new Listener() {
        @Override
        public void onStart(long job, long tag) {}

        @Override
        public void onSuspend(long job, long tag) {}

        @Override
        public void onResume(long job, long tag) {}

        @Override
        public void onCancel(long job, long tag) {}
    };

    private static final long REJECTED = -1;

    public final Wiring parts;
    public final JobChanges changes;
    public final CapacityChanges capacity;
    public final Adoption adoption;
    public final Inquiries inquiries;
    public final Quotes quotes;
    public final Explainer explainer;
    private final NodeChanges nodes;
    private final AccountChanges accounts;
    private final Lifecycle lifecycle;
    private final boolean hasQueue;
    final Calls calls;

    public Engine(Machine machine, Rules rules, Listener listener, int expectedJobs) {
        this(new Wiring(machine, rules, listener, expectedJobs));
    }

    private Engine(Wiring parts) {
        super(parts);
        this.parts = parts;
        lifecycle = parts.lifecycle;
        hasQueue = !rules.discipline().plans();
        calls = new Calls(
                this,
                parts.outbox,
                parts.starter,
                parts.wakeups,
                parts.evictions,
                parts.compression,
                parts.restoration);
        changes = new JobChanges(this, parts.queue, lifecycle, parts.repair, calls);
        capacity = new CapacityChanges(this, parts.repair, calls);
        adoption = new Adoption(
                this, parts.refusals, lifecycle, parts.repair, new AdoptedOverlaps(this, parts.evictions), calls);
        nodes = new NodeChanges(this, lifecycle, parts.repair, adoption, calls);
        accounts = new AccountChanges(this, parts.queue, lifecycle, parts.repair, calls);
        Rehearsal rehearsal = new Rehearsal(this, parts.queue, parts.gates, parts.pass);
        inquiries = new Inquiries(this, parts.starter, parts.wakeups, parts.queue);
        quotes = new Quotes(this, parts.admitter, parts.refusals, lifecycle, rehearsal, parts.workflows, calls);
        explainer = new Explainer(this, parts.starter, rehearsal, parts.wakeups, calls);
    }

    public long now() {
        return bookings.now();
    }

    public void advanceTo(long tick) {
        boolean isNewPeriod = calls.beginTick(tick)
                && bookings.hasLedger()
                && bookings.ledger().usage.advanceTo(tick);
        if (isNewPeriod && parts.queue.hasPeriods()) {
            parts.queue.newPeriod();
            parts.starter.noteReordered();
            parts.wakeups.setChanged(true);
        }
    }

    public void finish(long job) {
        int row = calls.beginFinishOf(job);
        Require.state(jobs.is(row, JobTable.STARTED), "the job has not started: cancel it instead");
        parts.endings.finish(row);
        calls.endChange();
    }

    public void confirmStop(long job) {
        int row = calls.beginChangeOf(job);
        Require.state(timing.confirmsStops(), "stops are not confirmed: ask for that in the builder");
        Require.state(jobs.stage(row) == Stage.LEAVING, "the job has not been told to stop");
        if (jobs.is(row, JobTable.CANCELLABLE)) {
            parts.endings.cancel(row);
        } else {
            lifecycle.leave(row);
        }
        calls.endChange();
    }

    public void cancel(long job) {
        parts.endings.cancel(calls.beginChangeOf(job));
        calls.endChange();
    }

    public long submit(Request request) {
        calls.beginSubmission();
        parts.listenerCheck.requireOrdersFor(request);
        if (parts.refusals.refuseIfImpossible(request, 0)) {
            return REJECTED;
        }
        calls.prepareToAdd(
                request.kind() != Kind.BEST_EFFORT || rules.discipline().plans());
        int mark = plan.mark();
        int row = lifecycle.open(request);
        if (request.kind() == Kind.BEST_EFFORT) {
            lifecycle.beginWaiting(row);
        } else if (parts.admitter.admit(row)) {
            lifecycle.acceptGuaranteed(row);
            plan.commit();
        } else {
            parts.refusals.refuse(row, request);
            plan.undo(mark);
            lifecycle.discard(row);
            parts.outbox.deliver();
            return REJECTED;
        }
        if (jobs.stage(row) == Stage.QUEUED) {
            parts.starter.noteQueued(row);
        }
        calls.endChange();
        return jobs.handle(row);
    }

    public boolean submitAll(List<Request> members, long[] handles) {
        calls.beginSubmission();
        Require.that(handles.length >= members.size(), "the array has no room for a handle for each member");
        for (int member = 0; member < members.size(); member++) {
            parts.listenerCheck.requireOrdersFor(members.get(member));
        }
        if (!parts.workflows.check(members)) {
            return false;
        }
        calls.prepareToAdd(true);
        boolean accepted = parts.workflows.submit(members, handles, plan.mark());
        parts.wakeups.setChanged(parts.wakeups.hasChanged() || accepted);
        parts.outbox.deliver();
        return accepted;
    }

    /** A pass alone can start a job whose dependents must then be planned, which takes the other steps after all. */
    public void dispatch() {
        calls.beginDispatch();
        if (!parts.wakeups.needsOnlyAPass() || (hasQueue && (!runPass(false) || bookings.freed.needsCompression()))) {
            takeEveryStep();
        }
        calls.endDispatch();
    }

    public long nextEvent() {
        return parts.wakeups.nextEvent();
    }

    public Refusal refusal() {
        return parts.refusals;
    }

    public NodeChanges nodes() {
        Require.state(bookings.hasNodes(), "the machine has no nodes: give them to the builder");
        return nodes;
    }

    public Accounts accounts() {
        bookings.ledger();
        return accounts;
    }

    /** Goes round again only if a step freed time or made an order due, which the steps before it must see. */
    private void takeEveryStep() {
        parts.timers.handleOverdue();
        parts.restoration.run(false);
        parts.preemptor.setDispatching(true);
        boolean settled = false;
        while (!settled) {
            if (bookings.freed.needsCompression()) {
                calls.useFreedTime();
                parts.restoration.run(false);
                calls.useFreedTime();
            }
            if (!parts.timers.stopWhatIsDue()) {
                settled = startWhatCan() && !bookings.freed.needsCompression() && plan.nextStart() > now();
            }
        }
        parts.preemptor.setDispatching(false);
    }

    /** Returns false if a pass stopped short to evict, or its starts have changed which jobs are entitled. */
    private boolean startWhatCan() {
        lifecycle.openGates();
        followQuotas();
        if (parts.pass.wantsDueRoom() && !runPass(false)) {
            return false;
        }
        while (plan.nextStart() <= now()) {
            lifecycle.startPlanned(plan.nextToStart());
        }
        if (!hasQueue) {
            parts.bringForward.fill();
            return true;
        }
        followQuotas();
        return runPass(true);
    }

    private boolean runPass(boolean bringsForward) {
        boolean complete = parts.starter.run();
        if (complete && bringsForward) {
            parts.bringForward.fill();
        }
        parts.starter.conclude();
        if (!complete) {
            parts.timers.stopVictims(parts.preemptor);
        }
        return complete && !parts.queue.entitlements.settle();
    }

    private void followQuotas() {
        if (parts.queue.entitlements.isActive()) {
            parts.preemptor.forgetVictims();
            lifecycle.followQuotas(rules.get(Setting.PREEMPT) != Urgency.NONE);
        }
    }
}
