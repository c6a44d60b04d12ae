package org.slotwise.engine.admit;

import static org.slotwise.engine.base.Ticks.NEVER;

import org.slotwise.engine.Wiring;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.job.Preemption;
import org.slotwise.job.Refusal;
import org.slotwise.job.Request;

/** Works out why a request is rejected, and is the view through which the host reads that. */
public final class Refusals implements Refusal {
    private final Wiring state;
    private final JobTable jobs;
    private final Bookings timeline;
    private final Placer placer;
    private Reason reason = Reason.TOO_WIDE;
    private int pool;
    private long needed;
    private long available;
    private long earliestFinish = NEVER;

    public Refusals(Wiring state, Placer placer) {
        this.state = state;
        this.placer = placer;
        jobs = state.jobs;
        timeline = state.timeline;
    }

    /** Throws for a request that names a pool that the machine lacks. */
    public void requireKnownPools(Request request) {
        int pools = state.machine.pools.length;
        if (request.lastPool() >= pools) {
            throw new IllegalArgumentException(
                    "the request needs pool " + request.lastPool() + ", but the last is " + (pools - 1));
        }
    }

    /** Refuses a request that the whole machine cannot hold, and returns whether it did. */
    public boolean refuseIfTooWide(Request request) {
        requireKnownPools(request);
        long[] pools = state.machine.pools;
        for (int each = 0; each < pools.length; each++) {
            if (request.need(each) > pools[each]) {
                set(Reason.TOO_WIDE, each, request.need(each), pools[each]);
                earliestFinish = NEVER;
                return true;
            }
        }
        return false;
    }

    /** Refuses a guaranteed job that found no room. */
    public void refuse(int row, Request request) {
        long from = placer.windowStart(row);
        long to = placer.windowEnd(row);
        int shortPool = Math.max(0, timeline.shortPool(row, from, to));
        if (jobs.earliest[row] < from || (to != NEVER && to - from < jobs.length(row))) {
            set(Reason.WINDOW_TOO_SHORT, 0, jobs.length(row), Math.max(0, to - from));
        } else if (jobs.is(row, JobTable.RESERVATION)) {
            long least = timeline.pool(shortPool).leastFree(from, to);
            set(Reason.UNITS_TAKEN, shortPool, jobs.need(row, shortPool), Math.max(0, least));
        } else {
            set(Reason.TIME_TAKEN, shortPool, jobs.limit[row], ticksWithRoom(row, from, to));
        }
        jobs.earliest[row] = from;
        earliestFinish = firstKeepableDeadline(row, request.preemption() == Preemption.SUSPENDABLE);
    }

    /** The ticks of work that the holes of a window allow, with the overheads of a piece taken off each. */
    private long ticksWithRoom(int row, long from, long to) {
        boolean inPieces = state.leases.isSplittable(row);
        long overhead = inPieces ? state.machine.resumeTime + state.machine.leaveTime() : state.machine.margin;
        long room = 0;
        long start = timeline.earliestFit(row, from, 1, to - 1);
        while (start != NEVER) {
            long end = Math.min(to, timeline.firstShortage(row, start));
            long work = Math.max(0, end - start - overhead);
            room = inPieces ? room + work : Math.max(room, work);
            start = timeline.earliestFit(row, end, 1, to - 1);
        }
        return room;
    }

    /** A deadline that pieces could meet is of no use if it is so tight that the job would be placed whole. */
    private long firstKeepableDeadline(int row, boolean suspendable) {
        long whole = placer.earliestFinish(row, false);
        if (!suspendable || !state.leases.allowsPieces()) {
            return whole;
        }
        long low = placer.earliestFinish(row, true);
        long high = whole;
        while (low < high && state.leases.isTight(row, low)) {
            long middle = low + (high - low) / 2;
            if (state.leases.isTight(row, middle)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return Math.min(low, whole);
    }

    private void set(Reason cause, int shortPool, long need, long have) {
        reason = cause;
        pool = shortPool;
        needed = need;
        available = have;
    }

    @Override
    public Reason reason() {
        return reason;
    }

    @Override
    public int pool() {
        return pool;
    }

    @Override
    public long needed() {
        return needed;
    }

    @Override
    public long available() {
        return available;
    }

    @Override
    public long earliestFinish() {
        return earliestFinish;
    }

    @Override
    public String toString() {
        String what = pool == 0 ? " units" : " of pool " + pool;
        String cause = switch (reason) {
            case TOO_WIDE -> "needs " + needed + what + ", and the machine has " + available;
            case WINDOW_TOO_SHORT -> "needs " + needed + " ticks, and its window has " + available;
            case UNITS_TAKEN -> "needs " + needed + what + ", and only " + available + " stay free";
            case TIME_TAKEN -> "needs " + needed + " ticks, and its window has room for " + available;
        };
        return earliestFinish == NEVER ? cause : cause + "; it could finish at " + earliestFinish;
    }
}
