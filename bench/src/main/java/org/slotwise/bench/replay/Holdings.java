package org.slotwise.bench.replay;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import org.slotwise.Scheduler;
import org.slotwise.job.UnitVisitor;

/** Notes in a schedule which units a started job holds. The parts of a gang, which is one job to the kernel, share them. */
final class Holdings {
    private final Schedule schedule;

    /** Pairs of a first id and a count, of which those before {@code next} are dealt. */
    private final LongArrayList ranges = new LongArrayList();

    private final UnitVisitor collector = (first, count) -> {
        ranges.add(first);
        ranges.add(count);
    };
    private int next;

    Holdings(Schedule schedule) {
        this.schedule = schedule;
    }

    void collect(Scheduler scheduler, long job) {
        ranges.clear();
        next = 0;
        scheduler.units(job, collector);
    }

    /** Gives the piece that began last, which is this job's, its part of what was collected. */
    void dealTo(int rank) {
        for (long left = schedule.scenario().job(rank).width(); left > 0 && next < ranges.size(); ) {
            long first = ranges.getLong(next);
            long count = Math.min(left, ranges.getLong(next + 1));
            schedule.addUnits(first, count);
            left -= count;
            ranges.set(next, first + count);
            ranges.set(next + 1, ranges.getLong(next + 1) - count);
            next += ranges.getLong(next + 1) == 0 ? 2 : 0;
        }
    }
}
