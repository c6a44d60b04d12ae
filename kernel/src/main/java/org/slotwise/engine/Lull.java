package org.slotwise.engine;

import static org.slotwise.engine.jobs.JobTable.NONE;

import org.slotwise.engine.base.Order;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.jobs.RowHeap;
import org.slotwise.engine.lifecycle.Lifecycle;

/**
 * The short way through an instant while no job waits and nothing is booked ahead, which is most of the time on a
 * machine that keeps up with its load.
 *
 * <p>A lull begins at a dispatch that leaves only runs that go on to their end. Ends of jobs do not break it. Nor does a
 * best-effort job that could start at once: it is set aside, and the next dispatch starts it without its ever having
 * been in the queue or the plan. Any other call first lets it wait in the usual way, so nobody can tell.
 */
final class Lull {
    private final Wiring state;
    private final Bookings timeline;
    private final RowHeap ending;
    private final Lifecycle lifecycle;

    /** The lottery draws even for a job that is alone, which moves its random state on. */
    private final boolean possible;

    private boolean lasts;
    private int newcomer = NONE;

    Lull(Wiring state, Lifecycle lifecycle) {
        this.state = state;
        this.lifecycle = lifecycle;
        timeline = state.timeline;
        ending = state.runs.ending;
        possible = state.rules.order != Order.LOTTERY;
    }

    /** Call after a dispatch that went the long way. */
    void beginIfIdle() {
        lasts = state.queue.isEmpty()
                && possible
                && state.onlyRises()
                && state.plan.agenda.size() + state.arrivals.size() + state.runs.stopping.size() == 0;
    }

    /** Call before anything that may make a job wait or book time ahead. */
    void end() {
        showNewcomer();
        lasts = false;
    }

    /** Call before anything that reads or changes the jobs or the time. */
    void showNewcomer() {
        if (newcomer != NONE) {
            lasts = false;
            lifecycle.beginWaiting(newcomer);
            newcomer = NONE;
        }
    }

    /** Whether a best-effort job that may start now would do so, with nothing else to decide. */
    boolean hasRoomFor(long width) {
        return holds() && newcomer == NONE && width <= timeline.freeNow();
    }

    void setAside(int row) {
        forgetFreed();
        newcomer = row;
    }

    /** Does all that a dispatch has to decide, or nothing and returns false. */
    boolean dispatch() {
        if (!holds()) {
            return false;
        }
        forgetFreed();
        if (newcomer != NONE) {
            lifecycle.startLoose(newcomer);
            newcomer = NONE;
        }
        return true;
    }

    long nextDue() {
        return lasts ? ending.firstTime() : state.nextDue();
    }

    private boolean holds() {
        return lasts && ending.firstTime() > timeline.now;
    }

    /** That is all that compressing an empty plan does. */
    private void forgetFreed() {
        state.plan.freed = false;
        timeline.forgetFreed();
    }
}
