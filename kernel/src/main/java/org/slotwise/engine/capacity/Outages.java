package org.slotwise.engine.capacity;

import static org.slotwise.engine.base.Ticks.NEVER;

import org.slotwise.engine.base.Require;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.profile.Profile;

/**
 * How much of each pool is in service, over time.
 *
 * <p>An outage is booked in the timeline like a job, even where that overbooks: what running jobs hold then leaves as
 * it falls free, with no further step. A second profile for each pool holds the outages by count alone, to say what is
 * up and to refuse giving back what was never taken.
 */
public final class Outages {
    /** Set when what is up may have changed, for the queue to look at its parked jobs again. */
    public boolean changed = true;

    private final JobTable jobs;
    private final Bookings timeline;
    private Profile[] inService = {};
    private int unitsDownById;
    private long nextChange = NEVER;

    public Outages(JobTable jobs, Bookings timeline) {
        this.jobs = jobs;
        this.timeline = timeline;
    }

    public long nextChange() {
        return nextChange;
    }

    /** Catches up with the clock, and returns whether that has reached a change. */
    public boolean advance() {
        boolean due = timeline.now >= nextChange;
        if (due) {
            refresh();
        }
        return due;
    }

    public void takeDown(int pool, long amount, long from, long until) {
        Require.that(inService(pool).leastFree(from, until) >= amount, "more than the whole pool would be down");
        timeline.pool(pool).overbook(from, until, amount);
        inService(pool).book(from, until, amount);
        refresh();
    }

    public void bringUp(int pool, long amount, long from, long until) {
        Profile up = inService(pool);
        Require.that(
                up.earliestFit(from, up.capacity() - amount + 1, 1) >= until, "less than that is down at that time");
        up.release(from, until, amount);
        timeline.pool(pool).release(from, until, amount);
        timeline.noteFreed(from, until);
        refresh();
    }

    public void takeDownOneById() {
        timeline.units().overbook(timeline.now, NEVER, 1);
        unitsDownById++;
        changed = true;
    }

    public void bringUpOneById() {
        timeline.units().release(timeline.now, NEVER, 1);
        timeline.noteFreed(timeline.now, NEVER);
        unitsDownById--;
        changed = true;
    }

    /** Books every outage in a timeline that has been cleared. */
    public void bookAgain() {
        timeline.units().overbook(timeline.now, NEVER, unitsDownById);
        for (int pool = 0; pool < inService.length; pool++) {
            Profile up = inService[pool];
            for (long tick = timeline.now; tick != NEVER; tick = up.nextBreakpoint(tick)) {
                timeline.pool(pool).overbook(tick, up.nextBreakpoint(tick), up.capacity() - up.freeAt(tick));
            }
        }
    }

    /** What is up of a pool, but for units taken down by id. */
    public long upByCount(int pool, long tick) {
        return inService.length == 0 ? timeline.capacity(pool) : inService[pool].freeAt(tick);
    }

    public long nextChange(int pool, long tick) {
        return inService.length == 0 ? NEVER : inService[pool].nextBreakpoint(tick);
    }

    public long up(int pool, long tick) {
        return upByCount(pool, tick) - (pool == 0 ? unitsDownById : 0);
    }

    /** Whether a job needs more of some pool than is up at a tick. */
    public boolean exceedsUp(int row, long tick) {
        if (inService.length == 0 && unitsDownById == 0) {
            return false;
        }
        for (int pool = 0; pool < timeline.pools; pool++) {
            if (jobs.need(row, pool) > Math.max(0, up(pool, tick))) {
                return true;
            }
        }
        return false;
    }

    private Profile inService(int pool) {
        if (inService.length == 0) {
            inService = new Profile[timeline.pools];
            for (int each = 0; each < inService.length; each++) {
                inService[each] = new Profile(timeline.capacity(each));
            }
        }
        return inService[pool];
    }

    private void refresh() {
        changed = true;
        nextChange = NEVER;
        for (Profile pool : inService) {
            pool.forgetBefore(timeline.now);
            nextChange = Math.min(nextChange, pool.nextBreakpoint(timeline.now));
        }
    }
}
