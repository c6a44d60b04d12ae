package org.slotwise.engine;

import static org.slotwise.engine.Jobs.NONE;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/** One walk of the queue: overdue jobs, then the heads in the policy's order, then whatever can backfill. */
final class Pass {
    private final Jobs jobs;
    private final Rules rules;
    private final Timeline timeline;
    private final Queue queue;
    private final Heads heads;
    private final Plan plan;
    private final Outages outages;
    private final Lifecycle lifecycle;
    private final Evictions evictions;
    private final Headroom headroom;
    private final Spiral spiral;
    /** For each class of widths, its first job that could backfill when last looked at. */
    private final int[] candidates;

    private final int depth;
    private int overdueHead;
    private boolean blocked;
    private boolean evicted;

    Pass(State state, Lifecycle lifecycle, Evictions evictions) {
        this.lifecycle = lifecycle;
        this.evictions = evictions;
        jobs = state.jobs;
        rules = state.rules;
        timeline = state.timeline;
        queue = state.queue;
        heads = state.heads;
        plan = state.plan;
        outages = state.outages;
        headroom = new Headroom(timeline);
        spiral = new Spiral(jobs, queue);
        candidates = new int[rules.discipline.plans() ? 0 : Long.SIZE];
        depth = rules.discipline == Discipline.RESERVE ? rules.depth : 0;
    }

    /**
     * Starts what can start, and leaves the heads' reservations for the caller to release. Returns false if it stopped
     * short because a job evicted others, whose orders must go out before the walk begins again.
     */
    boolean run() {
        heads.clear();
        if (queue.lone() != NONE && fitsNow(queue.lone())) {
            lifecycle.startQueued(queue.lone());
        }
        return queue.isEmpty() || walk();
    }

    private boolean walk() {
        queue.fileLone();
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
        if (!evicted && rules.discipline != Discipline.BLOCK) {
            backfill();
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
            if (jobs.state[row] == Jobs.QUEUED) {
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
            if (jobs.state[row] == Jobs.QUEUED) {
                cursor = row;
            }
        }
    }

    private void takeWinners() {
        Draws draws = queue.draws;
        int index = 0;
        while (wantsHead() && (index < draws.heads.size() || draws.canDraw())) {
            if (index == draws.heads.size()) {
                draws.draw();
            }
            int row = draws.heads.getInt(index);
            offer(row, false);
            if (jobs.state[row] == Jobs.QUEUED) {
                index++;
            }
        }
    }

    /** The spiral changes with every job, so it is built only for a pass that can start one. */
    private void takeSpiral() {
        if (findCandidates() == 0) {
            return;
        }
        IntArrayList order = spiral.arrange();
        int index = 0;
        while (index < order.size() && wantsHead()) {
            offer(order.getInt(index++), false);
        }
        showHeads();
        for (long free = headroom.reset(); index < order.size() && free > 0; index++) {
            int row = order.getInt(index);
            if (canBackfill(row)) {
                lifecycle.startQueued(row);
                free = headroom.reset();
            }
        }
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

    /** Starts the first job that fits until none does. Bookings only grow, so no job is looked at twice. */
    private void backfill() {
        long classes = findCandidates();
        while (classes != 0) {
            int widthClass = firstCandidate(classes);
            int row = candidates[widthClass];
            if (canBackfill(row)) {
                lifecycle.startQueued(row);
                classes &= queue.classesUpTo(headroom.reset());
            }
            candidates[widthClass] = queue.nextInClass(widthClass, row, headroom);
            if (candidates[widthClass] == NONE) {
                classes &= ~(1L << widthClass);
            }
        }
    }

    /** Finds each class's first job that has its units, and returns the classes that have one. */
    private long findCandidates() {
        long classes = queue.isEmpty() ? 0 : queue.classesUpTo(headroom.reset());
        if (classes != 0) {
            showHeads();
        }
        for (long rest = classes; rest != 0; rest &= rest - 1) {
            int widthClass = Long.numberOfTrailingZeros(rest);
            candidates[widthClass] = queue.nextInClass(widthClass, NONE, headroom);
            if (candidates[widthClass] == NONE) {
                classes &= ~(1L << widthClass);
            }
        }
        return classes;
    }

    /** Makes the headroom respect the heads. */
    private void showHeads() {
        if (heads.isLoneAndUnbooked() && timeline.pools.length == 1) {
            headroom.reserve(heads.start(0), heads.end(0), jobs.width[heads.row(0)]);
        } else {
            heads.book();
            headroom.reserveNothing();
        }
    }

    private boolean canBackfill(int row) {
        return headroom.admits(jobs.width[row], jobs.length(row))
                && (timeline.pools.length == 1 || timeline.fitsNow(row));
    }

    /** With nothing booked ahead the free units only rise, so the present tick decides. */
    private boolean fitsNow(int row) {
        if (timeline.freeNow() < jobs.width[row]) {
            return false;
        }
        boolean onlyRises = heads.size() == 0 && plan.nextStart() == Ticks.NEVER && outages.nextChange() == Ticks.NEVER;
        return (onlyRises && timeline.pools.length == 1) || timeline.fitsNow(row);
    }

    private int firstCandidate(long classes) {
        int first = Long.numberOfTrailingZeros(classes);
        for (long rest = classes & (classes - 1); rest != 0; rest &= rest - 1) {
            int widthClass = Long.numberOfTrailingZeros(rest);
            if (queue.precedes(candidates[widthClass], candidates[first])) {
                first = widthClass;
            }
        }
        return first;
    }
}
