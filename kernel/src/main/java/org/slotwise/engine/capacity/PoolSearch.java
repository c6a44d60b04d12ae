package org.slotwise.engine.capacity;

import static org.slotwise.engine.base.Ticks.NEVER;

import java.util.Arrays;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.jobs.JobTable;

/**
 * The earliest fit in several pools at once.
 *
 * <p>The pools are asked in turn, each from the last answer, until all of them agree. Each pool's index knows only its
 * own holes, and a full plan has many that suit one pool and not the next, so that alone would be linear in the plan. A
 * search that took many turns is therefore remembered, and a later one for no smaller a job starts where it ended. One {@link NoFitMemo} is kept for each doubling of the width, as the misses of much narrower jobs lie too early to help.
 */
public final class PoolSearch {
    /** The turns after which a search is worth remembering.  */
    private int manyTurns = 4;

    private final JobTable jobs;
    private final Pool[] pools;
    private final NoFitMemo[] misses;

    /** The length of the job in hand, and then its need of each pool. */
    private final long[] shape;

    private final FreedTime.Cursor freed;
    private int turns;

    PoolSearch(JobTable jobs, Pool[] pools, FreedTime freedTime) {
        freed = pools.length == 1 ? new FreedTime.Cursor() : freedTime.newCursor();
        this.jobs = jobs;
        this.pools = pools;
        shape = new long[1 + pools.length];
        misses = new NoFitMemo[pools.length == 1 ? 0 : Integer.SIZE - 1];
        Arrays.setAll(misses, each -> new NoFitMemo());
    }

    /** For tests, which reach the memo with small plans or do without it. */
    public void rememberAfter(int turnsTaken) {
        manyTurns = turnsTaken;
    }

    long earliestFit(int row, long from, long length, long latestStart) {
        shape[0] = length;
        for (int pool = 0; pool < pools.length; pool++) {
            shape[1 + pool] = jobs.need(row, pool);
        }
        NoFitMemo known = missesFor(jobs.width(row));
        long first = known.firstChance(shape, pools[0].now());
        long start = takeTurns(Math.max(from, first), latestStart);
        if (turns > manyTurns && from <= first) {
            known.add(shape, Math.min(start, Ticks.plus(latestStart, 1)));
        }
        return start;
    }

    private long takeTurns(long from, long latestStart) {
        long start = from;
        int agreed = 0;
        turns = 0;
        for (int pool = 0; agreed < pools.length && start != NEVER; pool = pool + 1 == pools.length ? 0 : pool + 1) {
            long need = shape[1 + pool];
            long fit = need == 0 ? start : pools[pool].earliestFit(start, need, shape[0], latestStart);
            agreed = fit == start ? agreed + 1 : 1;
            turns += fit == start ? 0 : 1;
            start = fit;
        }
        return start;
    }

    private NoFitMemo missesFor(int width) {
        if (freed.from() != NEVER) {
            for (NoFitMemo each : misses) {
                each.noteFreed(freed.from());
            }
            freed.clear();
        }
        return misses[doublings(width)];
    }

    private static int doublings(long width) {
        return Long.SIZE - 1 - Long.numberOfLeadingZeros(width);
    }
}
