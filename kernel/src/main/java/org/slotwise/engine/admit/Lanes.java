package org.slotwise.engine.admit;

import static org.slotwise.engine.base.Ticks.NEVER;

import org.slotwise.engine.base.Machine;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.capacity.Pool;
import org.slotwise.engine.jobs.JobTable;

/**
 * A bound on when jobs of equal needs are done, in whatever order each takes the earliest free time. Once nothing else
 * changes, the pools hold so many of them side by side, and no such lane stands idle while one of them waits.
 */
final class Lanes {
    private final JobTable jobs;
    private final Bookings bookings;
    private final long resumeTime;
    private int first;
    private long count;
    private long steadyFrom;
    private long work;
    private long longest;

    Lanes(JobTable jobs, Bookings bookings, Machine machine) {
        this.jobs = jobs;
        this.bookings = bookings;
        resumeTime = machine.resumeTime();
    }

    /** Begins with no work, for jobs like this one. Only where the pools decide. */
    void begin(int row) {
        first = row;
        count = NEVER;
        steadyFrom = jobs.earliest(row);
        work = 0;
        longest = 0;
        for (int pool = 0; pool < bookings.pools(); pool++) {
            if (jobs.need(row, pool) > 0) {
                measure(bookings.pool(pool), jobs.need(row, pool));
            }
        }
    }

    /** Adds a job, and returns whether all so far are sure to meet its deadline. */
    boolean add(int row) {
        for (int pool = 0; pool < bookings.pools(); pool++) {
            count = jobs.need(row, pool) == jobs.need(first, pool) ? count : 0;
        }
        long length = Ticks.plus(jobs.length(row), resumeTime);
        work = Ticks.plus(work, length);
        longest = Math.max(longest, length);
        return count > 0
                && work != NEVER
                && Ticks.plus(steadyFrom, Ticks.plus(work / count, longest)) < jobs.deadline(row);
    }

    private void measure(Pool pool, long need) {
        long level = Math.max(0, pool.freeAt(NEVER - 1));
        long from = pool.earliestFit(bookings.now(), level, NEVER, NEVER);
        boolean falls = pool.earliestFit(from, level + 1, 1, NEVER) != NEVER;
        count = falls ? 0 : Math.min(count, level / need);
        steadyFrom = Math.max(steadyFrom, from);
    }
}
