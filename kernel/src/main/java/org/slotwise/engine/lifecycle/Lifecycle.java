package org.slotwise.engine.lifecycle;

import static org.slotwise.engine.base.Ticks.NEVER;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.slotwise.engine.accounts.AccountTree;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.jobs.Stage;
import org.slotwise.engine.plan.Part;
import org.slotwise.engine.queue.Gates;
import org.slotwise.engine.queue.Queue;
import org.slotwise.engine.quota.Entitlements;
import org.slotwise.engine.room.SlackInsertion;
import org.slotwise.job.Request;

/** Moves a job from one stage to the next, and keeps every structure in step with that. Nothing else moves one. */
public final class Lifecycle extends Part {
    private final Queue queue;
    private final Gates gates;
    private final SlackInsertion slack;
    private final Outbox outbox;
    private final boolean plans;
    private final IntArrayList due = new IntArrayList(0);

    public Lifecycle(Part shared, Queue queue, Gates gates, SlackInsertion slack, Outbox outbox) {
        super(shared);
        this.queue = queue;
        this.gates = gates;
        this.slack = slack;
        this.outbox = outbox;
        plans = rules.discipline().plans();
    }

    /** Makes a loose job of a request. */
    public int open(Request request) {
        return open(request, request);
    }

    /** Makes a loose job with these terms and the prerequisites of {@code request}. */
    public int open(Request terms, Request request) {
        int row = jobs.open(terms, bookings.now());
        bookings.open(row, terms);
        plan.open(row);
        queue.order.open(row, terms);
        for (int i = 0; i < request.prerequisites(); i++) {
            if (!request.isMember(i) && jobs.isLive(request.prerequisite(i))) {
                graph.add((int) request.prerequisite(i), row, request.isAnyEnd(i));
            }
        }
        return row;
    }

    /** Takes back the last {@link #open}. */
    public void discard(int row) {
        graph.stopWaiting(row);
        graph.barriers.setDepth(row, 0);
        bookings.discard(row);
        jobs.discard(row);
    }

    /** Puts a loose job into a stage, with the slots and the run that it has. It commits the trial. */
    public void enter(int row, Stage stage) {
        move(row, stage);
        plan.commit();
        switch (stage) {
            case DEFERRED -> gates.defer(row);
            case QUEUED -> queue.add(row);
            case PARKED -> gates.park(row);
            case OVER_QUOTA -> {}
            default -> plan.reindex(row);
        }
        if (jobs.holdsUnits(row)) {
            charge(row);
        }
    }

    /** Lets a loose best-effort job wait as the policy says: in the plan, or in the queue once it may start. */
    public void beginWaiting(int row) {
        if (!plans) {
            enter(row, jobs.earliest(row) > bookings.now() || graph.waits(row) ? Stage.DEFERRED : Stage.QUEUED);
            return;
        }
        move(row, Stage.PLANNED);
        promises.set(row, NEVER);
        boolean atEarliestFit = bookBestEffort(row);
        promises.record(row, plan.start(row));
        plan.commit();
        if (!plan.hasSlot(row)) {
            plan.reindex(row);
        }
        if (atEarliestFit) {
            plan.movable.markNewcomerAtEarliestFit();
        }
    }

    /** As {@link #beginWaiting}, but leaves the booking to the next compression. */
    public void waitWithoutSlot(int row) {
        if (plans) {
            enter(row, Stage.PLANNED);
            bookings.freed.setNeedsCompression(true);
        } else {
            beginWaiting(row);
        }
    }

    /** Books a newcomer to the plan, as a trial. Returns false if it has pushed others back. */
    public boolean bookBestEffort(int row) {
        plan.unplanned.earmarkAheadOf(row);
        long start = bookings.earliestFit(row, plan.readyAt(row), jobs.length(row));
        boolean pushesOthers = slack.insertAhead(row, start);
        if (!pushesOthers) {
            plan.pushWhole(row, start);
        }
        plan.unplanned.clearEarmarks();
        return !pushesOthers;
    }

    /** Keeps a guaranteed job that the trial has admitted. The caller commits that. */
    public void acceptGuaranteed(int row) {
        move(row, Stage.PLANNED);
        awaitWindow(row);
    }

    /** Asks for a dispatch when a guaranteed job's window opens, if it could be brought forward then. */
    public void awaitWindow(int row) {
        gates.remove(row);
        if (guaranteed.bringsForward() && jobs.is(row, JobTable.DEADLINE) && jobs.earliest(row) > bookings.now()) {
            gates.awaitTime(row);
        }
    }

    /** Brings the indexes up to date after a change to a job's terms. */
    public void termsChanged(int row) {
        plan.reindex(row);
        queue.entitlements.touch(row);
        if (jobs.stage(row) == Stage.QUEUED) {
            queue.refile(row);
        }
    }

    /** Files an account's queued jobs again, since their class follows from its limits. */
    public void refileQueued(int account) {
        AccountTree tree = bookings.ledger().tree;
        for (int row = 0; row < jobs.rows(); row++) {
            if (jobs.stage(row) == Stage.QUEUED && tree.isWithin(tree.of(row), account)) {
                queue.refile(row);
            }
        }
    }

    /** Decides again which nodes each exclusive job may take, after a change to the limits or the nodes. */
    public void confineExclusiveJobs() {
        queue.entitlements.outdate();
        for (int row = 0; bookings.confinesJobs() && row < jobs.rows(); row++) {
            if (jobs.stage(row) != Stage.FREE && bookings.confine(row)) {
                termsChanged(row);
                outages.refresh();
            }
        }
    }

    /** Queues the jobs whose earliest time has come, and those that the capacity now up can hold. */
    public void openGates() {
        if (gates.nextArrival() > bookings.now() && !outages.hasChanged()) {
            return;
        }
        gates.listDue(due);
        outages.clearChange();
        for (int i = 0; i < due.size(); i++) {
            int row = due.getInt(i);
            gates.remove(row);
            if (jobs.stage(row).isGated()) {
                enter(row, Stage.QUEUED);
            }
        }
    }

    /**
     * Takes the jobs that must wait for their quota out of the queue, and puts back those that need not any more. A job
     * that has lost the right by which it evicted others loses their room too. An adopted job that has found no start
     * joins the queue, so that it keeps the quota from nobody.
     *
     * @param preempts whether a job that is not entitled may evict
     */
    public void followQuotas(boolean preempts) {
        Entitlements entitlements = queue.entitlements;
        entitlements.settle();
        due.clear();
        plan.movable.listAll(due);
        for (int i = 0; i < due.size(); i++) {
            int row = due.getInt(i);
            boolean hasNoStart = !plan.hasSlot(row) && jobs.isBestEffort(row) && bookings.hasQuotas();
            if (hasNoStart || entitlements.mustWait(row) || (!preempts && entitlements.mayBeReclaimed(row))) {
                unplan(row);
            }
        }
        entitlements.settle();
        while (entitlements.misfiled.size() > 0) {
            int row = entitlements.misfiled.first();
            entitlements.misfiled.remove(row);
            if (queue.contains(row)) {
                queue.remove(row);
            }
            enter(row, jobs.stage(row) == Stage.QUEUED ? Stage.OVER_QUOTA : Stage.QUEUED);
            if (queue.contains(row) && queue.hasPeriods()) { // It gains no age on the jobs that stayed in the queue.
                queue.order.newPeriod(row);
                termsChanged(row);
            }
        }
        entitlements.settle();
    }

    public void park(int row) {
        queue.remove(row);
        enter(row, Stage.PARKED);
    }

    /** Commits the trial in which a queued job got a slot by evicting others. */
    public void planQueued(int row) {
        leaveQueue(row);
        enter(row, Stage.PLANNED);
        offerToDependents(row);
    }

    /** Lets a job that has lost the room that it evicted others for wait in the queue again. */
    public void unplan(int row) {
        remove(row);
        jobs.set(row, JobTable.OVERDUE, false);
        beginWaiting(row);
    }

    /** Starts a queued job that fits now. */
    public void startQueued(int row) {
        long end = Ticks.plus(bookings.now(), jobs.length(row));
        leaveQueue(row);
        int placement = bookings.place(row, bookings.now(), end);
        bookings.book(row, placement, bookings.now(), end);
        beginRun(row, placement, end);
        runs.schedule(row);
        offerToDependents(row);
    }

    /**
     * Turns a job's first slot into a run. The slot began at most the margin ago, so it needs no extension. A piece may be
     * longer than the work that is left, and is then cut to that.
     */
    public void startPlanned(int row) {
        long slotStart = plan.start(row);
        long slotEnd = plan.end(row);
        long fullEnd = Ticks.plus(slotStart, jobs.length(row));
        int placement = plan.placement(row);
        plan.unlink(row);
        beginRun(row, placement, slotEnd);
        if (slotEnd != fullEnd) {
            boolean isPiece = slotEnd < fullEnd;
            plan.setFullEnd(row, fullEnd);
            plan.hold(
                    row,
                    Math.min(slotEnd, fullEnd),
                    isPiece ? slotEnd - timing.leaveTime() + (bookings.now() - slotStart) : NEVER);
        }
        if (slotEnd >= fullEnd) {
            plan.drop(row);
        }
        plan.commit();
        plan.reindex(row);
    }

    /** For a run that has been told to stop. It keeps its units for the suspend time, even if the order comes late. */
    public void beginLeaving(int row) {
        long gone = Ticks.plus(bookings.now(), timing.suspendTime());
        jobs.setDone(row, jobs.done(row) + Math.max(0, bookings.now() - runs.workStart(row)));
        move(row, Stage.LEAVING);
        plan.hold(row, gone > runs.until(row) ? Ticks.plus(gone, timing.margin()) : runs.until(row), NEVER);
        plan.commit();
    }

    /** Lets a job that has left its units wait for its next piece. */
    public void leave(int row) {
        discountRun(row);
        closeRun(row);
        move(row, Stage.LOOSE);
        if (jobs.isBestEffort(row)) {
            queue.order.suspended(row);
            beginWaiting(row);
            offerToDependents(row);
            return;
        }
        if (jobs.is(row, JobTable.BROKEN)) {
            bookings.freed.setNeedsCompression(true);
        }
        enter(row, Stage.PLANNED);
    }

    /** Takes a job out of everything, and gives back what it had booked. */
    public void detach(int row) {
        if (jobs.holdsUnits(row)) {
            discountRun(row);
        }
        remove(row);
    }

    private void remove(int row) {
        Stage stage = jobs.stage(row);
        if (stage == Stage.QUEUED) {
            queue.remove(row);
        } else if (jobs.holdsUnits(row)) {
            closeRun(row);
        }
        gates.remove(row);
        move(row, Stage.LOOSE);
        if (plan.hasSlot(row)) {
            plan.drop(row);
            plan.commit();
        } else if (stage == Stage.PLANNED || !jobs.isBestEffort(row)) {
            plan.reindex(row);
        }
    }

    /** Its dependents must have been released. */
    void end(int row, boolean cancelled) {
        remove(row);
        graph.stopWaiting(row);
        graph.barriers.setDepth(row, 0);
        queue.entitlements.remove(row);
        bookings.close(row);
        jobs.close(row, cancelled);
    }

    private void move(int row, Stage stage) {
        jobs.move(row, stage);
        queue.entitlements.touch(row);
    }

    /** A job's end is known again, so the next compression can book the planned jobs that wait for it. */
    private void offerToDependents(int row) {
        if (plan.windows.hasPlannedDependent(row)) {
            bookings.freed.setNeedsCompression(true);
        }
    }

    private void leaveQueue(int row) {
        queue.remove(row);
        jobs.set(row, JobTable.OVERDUE, queue.isOverdue(row, bookings.now()));
    }

    private void beginRun(int row, int placement, long end) {
        outbox.order(jobs.is(row, JobTable.STARTED) ? Outbox.RESUME : Outbox.START, row);
        runs.open(row, placement, bookings.now(), jobs.resumeTime(row), end);
        move(row, Stage.RUNNING);
        jobs.set(row, JobTable.STARTED, true);
        charge(row);
        if (machine.unitIds()) {
            unitIds.assign(row);
        }
    }

    private void closeRun(int row) {
        if (bookings.hasLedger()) {
            bookings.ledger().usage.closeRun(row);
        }
        runs.close(row);

        if (machine.unitIds()) {
            unitIds.takeBack(row);
        }
    }

    /** For a job that will wait again: the time that it has run does not count as waiting. */
    private void discountRun(int row) {
        long now = bookings.now();
        long since = jobs.waitingSince(row);
        jobs.setWaitingSince(row, since + now - Math.max(runs.startedAt(row), Math.min(now, since)));
        jobs.set(row, JobTable.OVERDUE, false);
    }

    private void charge(int row) {
        if (bookings.hasLedger()) {
            bookings.ledger().usage.openRun(row);
        }
    }
}
