package org.slotwise.engine.capacity;

import static org.slotwise.engine.base.Ticks.NEVER;

import java.util.Arrays;
import org.slotwise.engine.base.Misses;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.jobs.JobTable;

/**
 * The earliest fit in several pools at once.
 *
 * <p>The pools are asked in turn, each from the last answer, until all of them agree. Each pool's index knows only its
 * own holes, and a full plan has many that suit one pool and not the next, so that alone would be linear in the plan. A
 * search that took many turns is therefore remembered, and a later one for no smaller a job starts where it ended. One list of {@link Misses} is kept for each doubling of the width, as the misses of much narrower jobs lie too early to help.
 */
public final class PoolSearch {
    private static final int MOST_MISSES = 1024;

    /** The turns after which a search is worth remembering.  */
    private int manyTurns = 4;

    private final JobTable jobs;
    private final Pool[] pools;
    private final Misses misses;
    private final int[] lists;
    private final long[] needs;
    private final long[] unknown;
    private final FreedTime.Cursor freed;
    private int turns;

    PoolSearch(JobTable jobs, Pool[] pools, FreedTime freedTime) {
        freed = pools.length == 1 ? new FreedTime.Cursor() : freedTime.newCursor();
        this.jobs = jobs;
        this.pools = pools;
        needs = new long[pools.length];
        unknown = new long[pools.length];
        Arrays.fill(unknown, Long.MAX_VALUE);
        misses = new Misses(pools.length);
        lists = new int[pools.length == 1 ? 0 : Integer.SIZE - 1];
    }

    /** For tests, which store misses in small plans, or never. */
    public void rememberAfter(int turnsTaken) {
        manyTurns = turnsTaken;
    }

    long earliestFit(int row, long from, long length, long latestStart) {
        for (int pool = 0; pool < pools.length; pool++) {
            needs[pool] = jobs.need(row, pool);
        }
        takeInReleases();
        int doubling = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(jobs.width(row));
        long now = pools[0].now();
        misses.select(needs, 0, Misses.ANYWHERE, Misses.ANYWHERE);
        long first = misses.skip(lists[doubling], Math.max(from, now), 1, length, NEVER);
        long start = first == NEVER ? NEVER : takeTurns(first, length, latestStart);
        if (first != NEVER && turns > manyTurns) {
            long until = Math.min(start, Ticks.plus(latestStart, 1));
            lists[doubling] = misses.add(lists[doubling], MOST_MISSES, now, misses.usedFrom(), until, 1, length);
        }
        return start;
    }

    private long takeTurns(long from, long length, long latestStart) {
        long start = from;
        int agreed = 0;
        turns = 0;
        for (int pool = 0; agreed < pools.length && start != NEVER; pool = pool + 1 == pools.length ? 0 : pool + 1) {
            long need = needs[pool];
            long fit = need == 0 ? start : pools[pool].earliestFit(start, need, length, latestStart);
            agreed = fit == start ? agreed + 1 : 1;
            turns += fit == start ? 0 : 1;
            start = fit;
        }
        return start;
    }

    private void takeInReleases() {
        if (freed.from() != NEVER) {
            for (int list : lists) {
                misses.release(list, freed.from(), freed.until(), unknown);
            }
            freed.clear();
        }
    }
}
