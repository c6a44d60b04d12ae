package org.slotwise.engine;

/**
 * The latest start that conservative and slack backfilling owe a best-effort job.
 *
 * <p>Under slack that is the earliest start that it was ever planned for, plus its slack. Starts only fall between
 * two pushes, so compression need not touch the stored promise: it is combined with the current start when it is
 * read, and written back only when the job gives up a slot.
 */
final class Promises {
    private final Jobs jobs;
    private final Rules rules;

    Promises(Jobs jobs, Rules rules) {
        this.jobs = jobs;
        this.rules = rules;
    }

    boolean isOwed(int row) {
        return rules.discipline.plans() && jobs.isBestEffort(row) && !jobs.is(row, Jobs.STARTED);
    }

    /** The promise to a job that is planned for this start. */
    long of(int row, long start) {
        long stored = jobs.promise[row];
        if (rules.discipline == Discipline.PLAN_WITH_SLACK) {
            return Math.min(stored, Ticks.plus(start, slack(row)));
        }
        return stored == Ticks.NEVER ? start : stored;
    }

    /** Remembers that a job has been planned for this start. */
    void record(int row, long start) {
        jobs.promise[row] = of(row, start);
    }

    /** What a tick of a job's wait counts in the total. */
    double weight(int row) {
        int priority = jobs.priority[row];
        return priority >= 0 ? 1 / (1.0 + priority) : 1.0 - priority;
    }

    private long slack(int row) {
        int priority = jobs.priority[row];
        return priority >= 0 ? Ticks.times(rules.slack, 1L + priority) : rules.slack / (1L - priority);
    }
}
