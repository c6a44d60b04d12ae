package org.slotwise.engine.plan;

import org.slotwise.engine.base.Discipline;
import org.slotwise.engine.base.Rules;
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
    private final Rules rules;

    public Promises(JobTable jobs, Rules rules) {
        this.jobs = jobs;
        this.rules = rules;
    }

    public boolean isOwed(int row) {
        return rules.discipline.plans() && jobs.isBestEffort(row) && !jobs.is(row, JobTable.STARTED);
    }

    /** The promise to a job that is planned for this start. */
    public long of(int row, long start) {
        long stored = jobs.promise[row];
        if (rules.discipline == Discipline.PLAN_WITH_SLACK) {
            return Math.min(stored, Ticks.plus(start, slack(row)));
        }
        return stored == Ticks.NEVER ? start : stored;
    }

    /** Remembers that a job has been planned for this start. */
    public void record(int row, long start) {
        jobs.promise[row] = of(row, start);
    }

    /** What a tick of a job's wait counts in the total. */
    public double weight(int row) {
        int priority = jobs.priority[row];
        return priority >= 0 ? 1 / (1.0 + priority) : 1.0 - priority;
    }

    private long slack(int row) {
        int priority = jobs.priority[row];
        return priority >= 0 ? Ticks.times(rules.slack, 1L + priority) : rules.slack / (1L - priority);
    }
}
