package org.slotwise.props.kernel;

import java.util.Arrays;
import org.slotwise.Scheduler;

/**
 * A machine and the habits of its host.
 *
 * @param origin the tick at which the history begins
 * @param pace stretches the time between submissions; 0 puts them all in one tick
 */
record Site(long capacity, int furtherPools, boolean unitIds, long origin, int pace, Timing timing) {
    static final long FURTHER_POOL_SIZE = 6;

    /** @param lateness the most by which the host oversleeps an event */
    record Timing(int suspend, int resume, int margin, int grace, int lateness) {
        static final Timing EXACT = new Timing(0, 0, 0, 1, 0);
    }

    Site {
        unitIds &= capacity <= 1000;
    }

    long size(int pool) {
        return pool == 0 ? capacity : FURTHER_POOL_SIZE;
    }

    boolean nearEndOfTime() {
        return origin > Long.MAX_VALUE / 2;
    }

    Scheduler.Builder builder() {
        long[] further = new long[furtherPools];
        Arrays.fill(further, FURTHER_POOL_SIZE);
        return Scheduler.builder()
                .capacity(capacity)
                .pools(further)
                .unitIds(unitIds)
                .suspendTime(timing.suspend)
                .resumeTime(timing.resume)
                .margin(timing.margin)
                .grace(timing.grace)
                .expectedJobs(1);
    }

    @Override
    public String toString() {
        return "capacity " + capacity
                + (", a pool of " + FURTHER_POOL_SIZE).repeat(furtherPools)
                + (unitIds ? ", unit ids" : "")
                + (timing.equals(Timing.EXACT) ? "" : ", " + timing);
    }
}
