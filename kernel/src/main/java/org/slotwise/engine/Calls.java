package org.slotwise.engine;

import static org.slotwise.engine.base.Ticks.NEVER;

import org.slotwise.engine.compress.Compression;
import org.slotwise.engine.dispatch.Starter;
import org.slotwise.engine.dispatch.Wakeups;
import org.slotwise.engine.lifecycle.Outbox;
import org.slotwise.engine.lifecycle.Restoration;
import org.slotwise.engine.plan.Part;
import org.slotwise.engine.room.Evictions;
import org.slotwise.util.Require;

/**
 * Begins and ends each call from the host, according to whether it asks, submits, changes, moves the clock or dispatches.
 *
 * <p>To save work, three things are left over from one call to the next: the reservations that {@link Starter} keeps, the
 * extensions that are booked for runs past their end, and freed time that the plan has not yet been compressed into. This
 * class knows which kind of call each of them survives. A call that only reads a field needs no beginning.
 */
final class Calls extends Part {
    private final Outbox outbox;
    private final Starter starter;
    private final Wakeups wakeups;
    private final Evictions evictions;
    private final Compression compression;
    private final Restoration restoration;
    private long version;

    Calls(
            Part shared,
            Outbox outbox,
            Starter starter,
            Wakeups wakeups,
            Evictions evictions,
            Compression compression,
            Restoration restoration) {
        super(shared);
        this.outbox = outbox;
        this.starter = starter;
        this.wakeups = wakeups;
        this.evictions = evictions;
        this.compression = compression;
        this.restoration = restoration;
    }

    /** Grows with every call that may change an answer, so that questions can share their work until then. */
    long version() {
        return version;
    }

    /**
     * Begins a trial in which the plan is as the next submission would find it. Returns the mark for
     * {@link #endQuestion}.
     */
    int beginQuestion() {
        starter.hide();
        int mark = plan.mark();
        if (bookings.freed.needsCompression()) {
            plan.overruns.withdraw();
            evictions.reprieve();
            compression.runAsTrial();
        }
        plan.overruns.anticipate();
        return mark;
    }

    void endQuestion(int mark) {
        plan.unplanned.clearEarmarks();
        plan.undo(mark);
    }

    /** Changes nothing yet, since the request may turn out to be misuse. {@link #prepareToAdd} follows once it is checked. */
    void beginSubmission() {
        outbox.requireQuiet();
    }

    /** @param books false for a job that only joins the queue, and so does not look at the bookings */
    void prepareToAdd(boolean books) {
        version++;
        useFreedTime();
        if (books) {
            starter.forget();
            plan.overruns.anticipate();
        }
    }

    void beginChange() {
        outbox.requireQuiet();
        starter.forget();
        version++;
        plan.overruns.withdraw();
    }

    /** As {@link #beginChange}, and returns the row of the job to be changed. */
    int beginChangeOf(long job) {
        beginChange();
        return jobs.rowOf(job);
    }

    /** As {@link #beginChangeOf}, for a job that finishes. The first reservation may survive that. */
    int beginFinishOf(long job) {
        outbox.requireQuiet();
        int row = jobs.rowOf(job);
        if (!starter.keepsFirstThroughFinishOf(row)) {
            starter.forget();
        }
        version++;
        plan.overruns.withdraw();
        return row;
    }

    /** Ends a submission or a change: asks for a dispatch, and calls the listener. */
    void endChange() {
        wakeups.setChanged(true);
        outbox.deliver();
    }

    /** As {@link #endChange}, and first restores the broken guarantees that can now be kept. */
    void endChangeThatAddsRoom() {
        bookings.freed.setNeedsCompression(true);
        restoration.run(true);
        endChange();
    }

    /** As {@link #endChange}. A job that can no longer run has no earmark, so the jobs that it kept out get another try. */
    void endChangeThatTakesRoom() {
        if (!plan.unplanned.isEmpty()) {
            bookings.freed.setNeedsCompression(true);
        }
        endChange();
    }

    /** Moves the clock, and returns false if it was at that tick already. */
    boolean beginTick(long tick) {
        outbox.requireQuiet();
        if (Require.range(tick, bookings.now(), NEVER - 1, "the time") == bookings.now()) {
            return false;
        }
        version++;
        plan.overruns.withdraw();
        bookings.advanceTo(tick);
        if (outages.advance()) {
            starter.forget();
            wakeups.setChanged(true);
        }
        return true;
    }

    void beginDispatch() {
        outbox.requireQuiet();
        plan.overruns.withdraw();
        version++;
        if (starter.isKeeping() && wakeups.nextDue() <= bookings.now()) {
            starter.forget();
        }
        useFreedTime(); // As a rejected submission would have, which must change nothing.
    }

    void endDispatch() {
        wakeups.setChanged(false);
        version++;
        outbox.deliver();
    }

    /** Freed time first spares runs that were to be evicted, and then goes to compression. */
    void useFreedTime() {
        if (bookings.freed.needsCompression()) {
            if (plan.movable.size() > 0 || runs.stopping.size() > 0) { // Otherwise the steps below book nothing.
                starter.forget();
            }
            plan.overruns.withdraw();
            if (runs.stopping.size() > 0) {
                evictions.reprieve();
                plan.commit();
            }
            compression.run();
            bookings.freed.setNeedsCompression(false);
        }
    }
}
