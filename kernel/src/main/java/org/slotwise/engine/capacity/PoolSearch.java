package org.slotwise.engine.capacity;

import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.jobs.JobTable.NONE;

import java.util.ArrayList;
import java.util.List;
import org.slotwise.engine.base.SparseColumn;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.jobs.JobTable;

/**
 * The earliest fit in several pools at once.
 *
 * <p>The pools are asked from the last answer until all of them agree, the one of which the job needs the largest share
 * first. Each pool's index knows only its own holes, and a full plan has many that suit one pool and not the next, so that
 * alone would be linear in the plan. A search that took many turns is therefore remembered with the needs that held it up,
 * and a later one for a job that needs no less of those starts where it ended. One {@link NoFitMemo} is kept for each
 * doubling of each pool that can come first, as the misses of much smaller jobs lie too early to help.
 */
public final class PoolSearch {
    /** The turns after which a search is worth remembering.  */
    private int manyTurns = 4;

    private final JobTable jobs;
    private final Pool[] pools;

    /** By pool and doubling, the place of its memo plus one, or 0. */
    private final SparseColumn places = new SparseColumn();

    private final List<NoFitMemo> misses = new ArrayList<>();

    /** The length of the job in hand, and then its need of each pool. */
    private final long[] shape;

    /** The part of that shape that has ruled out the starts so far; the other needs are 0. */
    private final long[] blame;

    /** The pools that the job needs, by falling share. */
    private final int[] order;

    private final double[] shares;
    private int needed;
    private final FreedTime.Cursor freed;
    private int turns;

    PoolSearch(JobTable jobs, Pool[] pools, FreedTime freedTime) {
        freed = pools.length == 1 ? new FreedTime.Cursor() : freedTime.newCursor();
        this.jobs = jobs;
        this.pools = pools;
        shape = new long[1 + pools.length];
        blame = new long[shape.length];
        order = new int[pools.length];
        shares = new double[pools.length];
    }

    /** For tests, which reach the memo with small plans or do without it. */
    public void rememberAfter(int turnsTaken) {
        manyTurns = turnsTaken;
    }

    long earliestFit(int row, long from, long length, long latestStart) {
        describe(row, length);
        NoFitMemo known = missesOf(order[0]);
        long first = known.firstChance(shape, pools[0].now(), blame);
        long start = takeTurns(Math.max(from, first), latestStart);
        if (turns > manyTurns && from <= first) {
            blame[0] = length;
            known.add(blame, Math.min(start, Ticks.plus(latestStart, 1)));
        }
        return start;
    }

    private void describe(int row, long length) {
        shape[0] = length;
        needed = 0;
        for (int pool = 0; pool < pools.length; pool++) {
            shape[1 + pool] = jobs.need(row, pool);
            shares[pool] = (double) shape[1 + pool] / pools[pool].capacity();
            if (shape[1 + pool] > 0) {
                int place = needed++;
                for (; place > 0 && shares[order[place - 1]] < shares[pool]; place--) {
                    order[place] = order[place - 1];
                }
                order[place] = pool;
            }
        }
    }

    private long takeTurns(long from, long latestStart) {
        long start = from;
        turns = 0;
        for (int place = 0, mover = NONE; place < needed && start != NEVER; place++) {
            int pool = order[place];
            long fit = place == mover ? start : pools[pool].earliestFit(start, shape[1 + pool], shape[0], latestStart);
            if (fit != start) {
                blame[1 + pool] = shape[1 + pool];
                turns++;
                start = fit;
                mover = place;
                place = -1;
            }
        }
        return start;
    }

    private NoFitMemo missesOf(int pool) {
        if (freed.from() != NEVER) {
            for (int i = 0; i < misses.size(); i++) {
                misses.get(i).noteFreed(freed.from());
            }
            freed.clear();
        }
        int kind = pool * Integer.SIZE + doublings(shape[1 + pool]);
        if (places.get(kind) == 0) {
            misses.add(new NoFitMemo());
            places.set(kind, misses.size());
        }
        return misses.get(places.get(kind) - 1);
    }

    private static int doublings(long width) {
        return Long.SIZE - 1 - Long.numberOfLeadingZeros(width);
    }
}
