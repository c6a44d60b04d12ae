package org.slotwise.engine.dispatch;

import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.jobs.JobTable.NONE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.slotwise.engine.base.Discipline;
import org.slotwise.engine.base.Setting;
import org.slotwise.engine.jobs.Stage;
import org.slotwise.engine.lifecycle.Lifecycle;
import org.slotwise.engine.plan.Part;
import org.slotwise.engine.queue.Queue;
import org.slotwise.job.Urgency;

/**
 * The sink of a dispatch, which carries each verdict out. A pass lists and books reservations only as far as its starts
 * depend on them; the rest are made here, if a guaranteed job or the host turns out to need them.
 *
 * <p>They are kept between passes for as long as jobs only join the queue. Nothing was freed and nothing came ahead of
 * them, so a new pass would give each the same start: the jobs that started since were fitted around them. Nor can a
 * job that was blocked start now, so only the newcomers are tried. When a job finishes, the first reservation keeps its
 * start, though not its nodes, unless the totals show that the freed time may let it start sooner.
 */
public final class Starter extends Part implements Sink {
    private static final int FEW_NEWCOMERS = 8;

    private final Lifecycle lifecycle;
    private final QueueReservations reservations;
    private final Pass pass;
    private final Queue queue;

    private final boolean mayKeep;
    private boolean kept;

    /** Whether a job has started behind a reservation in this pass. */
    private boolean overtaken;

    /** The jobs queued since the last pass, unless they are many or have outdated a reservation. */
    private final IntArrayList newcomers = new IntArrayList(0);

    private boolean onlyNewcomers;

    /** NONE while all the kept reservations stand. Else at most the first one's start does, and time is freed up to this tick. */
    private long freedUntil = NONE;

    private boolean allListed = true;

    public Starter(Part shared, Lifecycle lifecycle, QueueReservations reservations, Pass pass, Queue queue) {
        super(shared);

        this.lifecycle = lifecycle;
        this.reservations = reservations;
        this.pass = pass;
        this.queue = queue;
        mayKeep = rules.get(Setting.MAX_WAIT) == NEVER
                && rules.get(Setting.PREEMPT) == Urgency.NONE
                && rules.discipline() != Discipline.BLOCK
                && queue.order.walksByKey();
    }

    /**
     * Starts what can start. Returns false if it stopped short because a job evicted others, whose orders must go out
     * before the walk begins again. The caller must then {@link #conclude}.
     */
    public boolean run() {
        boolean complete = true;
        overtaken = false;
        if (kept && freedUntil != NONE && reservations.size() > 0) {
            reservations.cutTo(1);
            kept = reservations.slots.keepsFirstStart(freedUntil);
            onlyNewcomers = false;
        }
        if (kept && reservations.size() > 0) {
            pass.resume(this, reservations, onlyNewcomers ? newcomers : null);
        } else {
            reservations.cutTo(0);
            complete = pass.run(this, NONE);
        }
        allListed = !pass.leftHeadsOut();
        return complete;
    }

    /** Keeps the reservations if the next pass may be able to use some, and else releases them. */
    public void conclude() {
        newcomers.clear();
        onlyNewcomers = true;
        boolean allStand = !overtaken || standsAfterStarts();
        freedUntil = allStand ? NONE : bookings.now();
        kept = mayKeep
                && !queue.entitlements.isActive()
                && (allStand || mayKeepFirstStart())
                && !guaranteed.anyWaiting()
                && !guaranteed.anyBroken();
        if (!kept) {
            reservations.release();
        }
    }

    /** Under limits or beside earmarks, a start or a finish can change which job is the first to reserve. */
    private boolean mayKeepFirstStart() {
        return !bookings.hasLimits() && !reservations.earmarks.mayAnyLackFit();
    }

    /** Whether the jobs that have started behind the reservations leave those as a new pass would make them. */
    private boolean standsAfterStarts() {
        // An exclusive job needs more room under a limit than it books, so a start may have taken that.
        if (bookings.confinesJobs() || packs()) {
            return false;
        }
        boolean stands = !bookings.hasLimits() || reservations.withStart() == reservations.size();
        for (int i = 0; i < reservations.size() && stands && bookings.hasLimits(); i++) {
            stands = reservations.isPassedOver(i) || !bookings.isAtLimit(reservations.row(i));
        }
        return stands;
    }

    public boolean isKeeping() {
        return kept;
    }

    /** Call before anything but a pass changes the bookings or the queue. */
    public void forget() {
        if (kept) {
            kept = false;
            reservations.release();
        }
    }

    /** Call before a job finishes. Returns false if no reservation can be kept through that. */
    public boolean keepsFirstThroughFinishOf(int row) {
        boolean keeps = kept && jobs.stage(row) == Stage.RUNNING && !plan.hasSlot(row) && mayKeepFirstStart();
        if (keeps) {
            freedUntil = Math.max(freedUntil, runs.until(row));
        }
        return keeps;
    }

    /** Call before a trial, which must not see the reservations. They still hold. */
    public void hide() {
        reservations.release();
    }

    /** Drops the reservations that are kept of the jobs behind a newcomer to the queue. */
    public void noteQueued(int row) {
        while (kept && reservations.size() > 0 && queue.precedes(row, reservations.row(reservations.size() - 1))) {
            reservations.cutTo(reservations.size() - 1);
            onlyNewcomers = false;
        }
        onlyNewcomers &= kept && newcomers.size() < FEW_NEWCOMERS;
        if (onlyNewcomers) {
            int place = newcomers.size();
            while (place > 0 && queue.precedes(row, newcomers.getInt(place - 1))) {
                place--;
            }
            newcomers.add(place, row);
        }
    }

    /** Keeps the reservations of the jobs that are still first in the queue, after its keys have changed. */
    public void noteReordered() {
        int same = 0;
        queue.inOrder.begin();
        while (kept && same < reservations.size() && queue.inOrder.next() == reservations.row(same)) {
            same++;
        }
        onlyNewcomers &= newcomers.isEmpty() && same == reservations.size();
        if (kept) {
            reservations.cutTo(same);
        }
    }

    /** The reservations of the last pass, each with its start. Nothing may have changed since. */
    public QueueReservations estimates() {
        plan.overruns.withdraw();
        if (!allListed) {
            listAll();
            reservations.release();
        }
        reservations.slots.findStarts();
        return reservations;
    }

    /** Makes the bookings show every reservation of the pass that has just run. */
    void bookAll() {
        listAll();
        reservations.slots.bookAll();
    }

    @Override
    public boolean awaitsVerdict(int row) {
        return jobs.stage(row) == Stage.QUEUED && !reservations.contains(row);
    }

    @Override
    public void start(int row) {
        overtaken |= reservations.size() > 0;
        lifecycle.startQueued(row);
        if (reservations.withStart() > 0 && bookings.hasNodes()) {
            bookings.nodes().addTo(reservations.slots.backfills, row, runs.placement(row));
        }
    }

    @Override
    public void park(int row) {
        lifecycle.park(row);
    }

    @Override
    public void evict(int row, IntArrayList unplanned) {
        lifecycle.planQueued(row);
        while (!unplanned.isEmpty()) {
            lifecycle.unplan(unplanned.popInt());
        }
    }

    @Override
    public boolean reserve(int row, boolean usesDepth) {
        return reservations.reserve(row, usesDepth);
    }

    @Override
    public void reserveLike(int row) {
        reservations.reserveLike(row);
    }

    @Override
    public long bookNextReservation(long before) {
        return reservations.slots.bookNextBefore(packs() && bookings.evicts() ? NEVER : before);
    }

    /**
     * Pack weighs what nodes have free now, so a start changes the nodes that the next pass would reserve. Where jobs
     * evict each other it also weighs which runs cannot be evicted, so several reservations are all placed before any
     * job behind them starts.
     */
    private boolean packs() {
        return bookings.hasNodes() && !bookings.nodes().takesFirstNodes();
    }

    private void listAll() {
        if (!allListed) {
            allListed = true;
            pass.reserveMore(this, reservations);
        }
    }
}
