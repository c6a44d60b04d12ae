package org.slotwise.engine.dispatch;

import org.slotwise.engine.jobs.Needs;
import org.slotwise.engine.plan.Part;
import org.slotwise.engine.queue.ClassFilter;

/**
 * A filter of the queue for the jobs that can start now. On nodes or under limits a job that passes may still not fit.
 */
final class Headroom extends Part implements ClassFilter {
    private final Staircase[] pools;
    private final Staircase units;
    private final boolean onNodes;

    /** A job of the selected class. */
    private int selected;

    private boolean isLimited;

    Headroom(Part shared) {
        super(shared);
        pools = new Staircase[bookings.pools()];
        for (int pool = 0; pool < pools.length; pool++) {
            pools[pool] = new Staircase(bookings.pool(pool));
        }
        units = pools[0];
        onNodes = bookings.hasNodes();
    }

    /** Call before use and after the bookings have changed. */
    void measure() {
        for (Staircase pool : pools) {
            pool.measure(bookings.now());
        }
    }

    /** Call after a job has started, in place of measuring again. */
    void noteStart(int row, long end) {
        for (int pool = 0; pool < pools.length; pool++) {
            pools[pool].noteStart(bookings.totals.counted(row, pool), end);
        }
    }

    boolean fits(int row) {
        long length = jobs.length(row);
        for (int pool = 0; pool < pools.length; pool++) {
            if (!admitsNeed(pool, jobs.need(row, pool), length)) {
                return false;
            }
        }
        return bookings.fitsBeyondPools(row, length);
    }

    long unitsFree() {
        return units.freeNow();
    }

    @Override
    public long widest(long length) {
        return units.roughlyWidest(length);
    }

    @Override
    public boolean skipsResting() {
        return true;
    }

    /**
     * On nodes it searches once, for the least needs of any job in the class. {@link #admits} then asks only the stored
     * misses.
     */
    @Override
    public boolean select(int first, boolean ofOneAccount, long leastLength, Needs least) {
        selected = first;
        isLimited = ofOneAccount && bookings.hasLimits();
        return !onNodes
                || (admitsOffNodes(least.of(0), leastLength, least)
                        && bookings.nodes().fitsNow(bookings.nodes().shapes.leastLike(first, least), leastLength));
    }

    @Override
    public boolean admits(int width, long length, Needs needs) {
        return admitsOffNodes(width, length, needs)
                && !(onNodes
                        && bookings.nodes()
                                .isKnownToMiss(bookings.nodes().shapes.leastLike(selected, needs), length));
    }

    private boolean admitsOffNodes(int width, long length, Needs needs) {
        boolean fits = units.admits(width, length);
        for (int pool = 1; pool < pools.length && fits; pool++) {
            fits = admitsNeed(pool, needs.of(pool), length);
        }
        long now = bookings.now();
        return fits && (!isLimited || bookings.limits().mayStartBy(selected, needs, now, length, now));
    }

    private boolean admitsNeed(int pool, int need, long length) {
        return need == 0 || pools[pool].admits(need, length);
    }
}
