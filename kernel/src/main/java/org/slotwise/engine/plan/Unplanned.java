package org.slotwise.engine.plan;

import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.jobs.JobTable.NONE;

import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.capacity.Earmarks;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.jobs.RowTrees;

/**
 * The planned jobs that have no slot and no guarantee, by rank. Each waits for an unlimited job, for capacity that is down,
 * or for a prerequisite whose end nobody knows. Every compression tries them all again.
 */
public final class Unplanned {
    /** The earmarks of the trial under way. Whoever has them booked clears them before the trial ends. */
    public final Earmarks earmarks;

    private final JobTable jobs;
    private final Bookings bookings;
    private final Windows windows;
    private final RowTrees byRank;

    /** The last job that has been offered an earmark, or NONE. */
    private int offered = NONE;

    private int offers;

    Unplanned(JobTable jobs, Bookings bookings, Windows windows, Earmarks earmarks) {
        this.jobs = jobs;
        this.bookings = bookings;
        this.windows = windows;
        this.earmarks = earmarks;
        byRank = new RowTrees(jobs, 1);
    }

    public boolean isEmpty() {
        return byRank.isEmpty(0);
    }

    /** After NONE the first, and after the last NONE. */
    public int next(int after) {
        return isEmpty() ? NONE : byRank.next(0, after);
    }

    /**
     * Books the earmarks that an unlimited best-effort job must respect: those of the jobs here that came before it. Calls in
     * order of rank may share them. It costs a search for each such job up to the first that lacks room.
     */
    public void earmarkAheadOf(int row) {
        if (isEmpty() || earmarks.holdsRoom() || !jobs.isBestEffort(row) || !jobs.mayNeverEnd(row, bookings.now())) {
            return;
        }
        for (int ahead = next(offered);
                ahead != NONE && jobs.rank(ahead) < jobs.rank(row) && !earmarks.holdsRoom();
                ahead = next(ahead)) {
            offered = ahead;
            if (jobs.isBestEffort(ahead) && !windows.slots().has(ahead) && windows.readyAt(ahead) != NEVER) {
                offers++;
                if (earmarks.offer(ahead)) {
                    earmarks.book(ahead);
                }
            }
        }
    }

    /** Whether further bookings cannot change who has an earmark: the first job that was offered one has got room. */
    public boolean isSettled() {
        return earmarks.holdsRoom() && offers == 1;
    }

    public void clearEarmarks() {
        offers = 0;
        earmarks.clear();
        offered = NONE;
    }

    /** A job that goes ahead of others may take over an earmark with a smaller one, so they are worth another try. */
    void add(int row) {
        if (!byRank.contains(row)) {
            byRank.insert(0, row, jobs.rank(row), 0);
            if (next(row) != NONE) {
                bookings.freed.setNeedsCompression(true);
            }
        }
    }

    /** A job that leaves without a slot may have had an earmark, so the others are worth another try. */
    void remove(int row) {
        if (!isEmpty() && byRank.contains(row)) {
            byRank.remove(0, row);
            if (!isEmpty() && !windows.slots().has(row)) {
                bookings.freed.setNeedsCompression(true);
            }
        }
    }
}
