package org.slotwise.engine.dispatch;

import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.jobs.JobTable.NONE;

import org.slotwise.engine.capacity.Earmarks;
import org.slotwise.engine.jobs.Needs;
import org.slotwise.engine.plan.Part;
import org.slotwise.engine.queue.ClassFilter;
import org.slotwise.engine.queue.Queue;
import org.slotwise.engine.room.Preemptor;

/**
 * Leaves out of a pass's walk the jobs whose turn would change nothing, so that a deep queue of them costs little: those that
 * can neither start, nor reserve, nor earmark, nor evict. It only grows stricter during a walk.
 */
final class WorthAnOffer extends Part implements ClassFilter {
    private final Queue queue;
    private final Preemptor preemptor;
    private final Earmarks earmarks;
    private final boolean blocks;

    /** Whether the walk still looks for jobs that start or reserve, and for jobs that evict. */
    private boolean seeksHeads;

    private boolean seeksEvictors;

    /** Whether a job that is at its accounts' limits can no longer reserve. */
    private boolean passesOver;

    /** The last job that no set of victims was enough for, or NONE. Those behind it have no more victims than it had. */
    private int failed;

    /** A job of the class in hand, and what is known of that class. */
    private int selected;

    private boolean isLimited;
    private boolean followsFailure;

    WorthAnOffer(Part shared, Queue queue, Preemptor preemptor, Earmarks earmarks, boolean blocks) {
        super(shared);
        this.queue = queue;
        this.preemptor = preemptor;
        this.earmarks = earmarks;
        this.blocks = blocks;
    }

    void reset() {
        seeksHeads = true;
        seeksEvictors = false;
        passesOver = false;
        failed = NONE;
    }

    void seek(boolean heads, boolean evictors) {
        seeksHeads = heads;
        seeksEvictors = evictors;
    }

    void passOverJobsAtLimit() {
        passesOver = bookings.hasLimits() && queue.nextOverdue(NONE, bookings.now()) == NONE;
    }

    void noteTooFewVictims(int row) {
        failed = row;
    }

    @Override
    public boolean skipsResting() {
        return bookings.hasLimits()
                && !seeksEvictors
                && (passesOver || (hasEarmark() && !bookings.limits().mayAnyWatchedGain()));
    }

    @Override
    public boolean select(int first, boolean ofOneAccount, long leastLength, Needs least) {
        selected = first;
        isLimited = ofOneAccount && bookings.hasLimits();
        followsFailure = ofOneAccount && failed != NONE && queue.areInOneClass(first, failed);
        return true;
    }

    @Override
    public boolean admits(int width, long length, Needs needs) {
        return (seeksHeads && mayLead(length, needs)) || (seeksEvictors && mayEvict(length, needs));
    }

    /** Under fcfs a job that is within its limits must be met even if it has no fit, since it ends the pass. */
    private boolean mayLead(long length, Needs needs) {
        long now = bookings.now();
        if (!isLimited || bookings.limits().mayStartBy(selected, needs, now, 1, now)) {
            return blocks || mayReserve(length, needs);
        }
        return !passesOver && mayReserve(length, needs);
    }

    private boolean mayReserve(long length, Needs needs) {
        long now = bookings.now();
        if (hasEarmark() && isLimited && !bookings.limits().mayStartBy(selected, needs, now, length, NEVER)) {
            return false;
        }
        for (int pool = 0; pool < bookings.pools() && earmarks.holdsRoom(); pool++) {
            if (needs.of(pool) > 0 && bookings.pool(pool).earliestFit(now, needs.of(pool), length, NEVER) == NEVER) {
                return false;
            }
        }
        return !earmarks.holdsRoom()
                || !bookings.hasNodes()
                || bookings.nodes().everFits(bookings.nodes().shapes.leastLike(selected, needs), length);
    }

    private boolean mayEvict(long length, Needs needs) {
        boolean asksNoLess = followsFailure && length >= jobs.length(failed);
        for (int pool = 0; pool < bookings.pools() && asksNoLess; pool++) {
            asksNoLess = needs.of(pool) >= jobs.amount(failed, pool);
        }
        return failed == NONE || (!asksNoLess && preemptor.mayFree(needs.of(0)));
    }

    private boolean hasEarmark() {
        return earmarks.holdsRoom() || earmarks.holdsLimit();
    }
}
