package org.slotwise.engine.dispatch;

import static org.slotwise.engine.jobs.JobTable.NONE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.slotwise.engine.Wiring;
import org.slotwise.engine.admit.Evictions;
import org.slotwise.engine.base.Discipline;
import org.slotwise.engine.base.Rules;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.lifecycle.Lifecycle;
import org.slotwise.engine.queue.LotteryOrder;
import org.slotwise.engine.queue.Queue;
import org.slotwise.engine.queue.SpiralOrder;

/** One walk of the queue: overdue jobs, then the heads in the policy's order, then whatever can backfill. */
public final class Pass {
    private final Wiring state;
    private final JobTable jobs;
    private final Rules rules;
    private final Bookings timeline;
    private final Queue queue;
    private final QueueReservations heads;
    private final Lifecycle lifecycle;
    private final Evictions evictions;
    private final Backfill backfill;
    private final SpiralOrder spiral;
    private final int depth;
    private int overdueHead;
    private boolean blocked;
    private boolean evicted;

    public Pass(Wiring state, Lifecycle lifecycle, Evictions evictions) {
        this.state = state;
        this.lifecycle = lifecycle;
        this.evictions = evictions;
        jobs = state.jobs;
        rules = state.rules;
        timeline = state.timeline;
        queue = state.queue;
        heads = state.heads;
        backfill = new Backfill(state, lifecycle);
        spiral = new SpiralOrder(jobs, queue);
        depth = rules.discipline == Discipline.RESERVE ? rules.depth : 0;
    }

    /**
     * Starts what can start, and leaves the heads' reservations for the caller to release. Returns false if it stopped
     * short because a job evicted others, whose orders must go out before the walk begins again.
     */
    public boolean run() {
        heads.clear();
        return queue.isEmpty() || walk();
    }

    private boolean walk() {
        overdueHead = NONE;
        blocked = false;
        evicted = false;
        if (rules.maxWait != Ticks.NEVER) {
            takeOverdue();
        }
        switch (rules.order) {
            case LOTTERY -> takeWinners();
            case SPIRAL -> takeSpiral();
            default -> takeInOrder();
        }
        if (!evicted && rules.discipline != Discipline.BLOCK && !queue.isEmpty()) {
            backfill.run();
        }
        return !evicted;
    }

    private void takeOverdue() {
        while (!blocked) {
            int row = queue.firstOverdue(timeline.now);
            if (row == NONE) {
                return;
            }
            offer(row, true);
            if (jobs.state[row] == JobTable.QUEUED) {
                overdueHead = row;
            }
        }
    }

    private void takeInOrder() {
        int cursor = NONE;
        while (wantsHead()) {
            int row = queue.next(cursor);
            if (row == NONE) {
                return;
            }
            offer(row, false);
            if (jobs.state[row] == JobTable.QUEUED) {
                cursor = row;
            }
        }
    }

    private void takeWinners() {
        LotteryOrder draws = queue.draws;
        int index = 0;
        while (wantsHead() && (index < draws.heads.size() || draws.canDraw())) {
            if (index == draws.heads.size()) {
                draws.draw();
            }
            int row = draws.heads.getInt(index);
            offer(row, false);
            if (jobs.state[row] == JobTable.QUEUED) {
                index++;
            }
        }
    }

    /** The spiral changes with every job, so it is built only for a pass that can start one. */
    private void takeSpiral() {
        if (!backfill.mayStartAny()) {
            return;
        }
        IntArrayList order = spiral.arrange();
        int index = 0;
        while (index < order.size() && wantsHead()) {
            offer(order.getInt(index++), false);
        }
        backfill.run(order, index);
    }

    private boolean wantsHead() {
        return !evicted && (!blocked || heads.size() < depth);
    }

    /** Gives a job its turn at the head: it starts, stands aside, evicts, or is blocked. */
    private void offer(int row, boolean overdue) {
        if (row == overdueHead) {
            return;
        }
        heads.book();
        if (fitsNow(row)) {
            lifecycle.startQueued(row);
        } else if (lifecycle.mustStandAside(row)) {
            lifecycle.park(row);
        } else {
            evicted = !blocked && evictions.preemptFor(row);
            blocked = true;
            if (evicted) {
                lifecycle.planQueued(row);
            } else if (depth > 0 || (overdue && rules.discipline == Discipline.SKIP)) {
                heads.add(row);
            }
        }
    }

    /** With nothing booked ahead the free units only rise, so the present tick decides. */
    private boolean fitsNow(int row) {
        if (timeline.freeNow() < jobs.width[row]) {
            return false;
        }
        return state.onlyRises() || timeline.fitsNow(row);
    }
}
