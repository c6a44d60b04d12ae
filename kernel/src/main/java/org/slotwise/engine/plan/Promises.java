package org.slotwise.engine.plan;

import static org.slotwise.engine.base.Ticks.NEVER;

import org.slotwise.engine.base.Columns;
import org.slotwise.engine.base.Discipline;
import org.slotwise.engine.base.Rules;
import org.slotwise.engine.base.Setting;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.jobs.JobTable;

/**
 * The latest start that conservative and slack backfilling owe a best-effort job.
 *
 * <p>Under slack that is the earliest start that it was ever planned for, plus its slack. Starts only fall between
 * two pushes, so compression need not touch the stored promise: it is combined with the current start when it is
 * read, and written back only when the job gives up a slot.
 */
public final class Promises {
    private final JobTable jobs;
    private final Discipline discipline;
    private final long slack;
    private long[] promise = {};

    public Promises(JobTable jobs, Rules rules) {
        this.jobs = jobs;
        discipline = rules.discipline();
        slack = rules.get(Setting.SLACK);
    }

    void open(int row) {
        if (row >= promise.length) {
            promise = Columns.holding(promise, row);
        }
        promise[row] = NEVER;
    }

    public long stored(int row) {
        return promise[row];
    }

    /** Replaces the stored promise; NEVER withdraws it. */
    public void set(int row, long start) {
        promise[row] = start;
    }

    public boolean isOwed(int row) {
        return discipline.plans() && jobs.isBestEffort(row) && !jobs.is(row, JobTable.STARTED);
    }

    /** The promise to a job that is planned for this start. */
    public long of(int row, long start) {
        long stored = promise[row];
        if (discipline == Discipline.PLAN_WITH_SLACK) {
            return Math.min(stored, Ticks.plus(start, slack(row)));
        }
        return stored == NEVER ? start : stored;
    }

    /** Remembers that a job has been planned for this start. */
    public void record(int row, long start) {
        promise[row] = of(row, start);
    }

    /** What a tick of a job's wait counts in the total. */
    public double weight(int row) {
        int priority = jobs.priority(row);
        return priority >= 0 ? 1 / (1.0 + priority) : 1.0 - priority;
    }

    private long slack(int row) {
        int priority = jobs.priority(row);
        return priority >= 0 ? Ticks.times(slack, 1L + priority) : slack / (1L - priority);
    }
}
