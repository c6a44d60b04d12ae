package org.slotwise.engine.queue;

import static org.slotwise.engine.jobs.JobTable.NONE;

import org.slotwise.engine.base.Rules;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.jobs.JobTable;

/** A queued job's place in the policy's order, as one number: smaller goes first, and rank breaks ties. */
public final class KeyOrder {
    private static final long HALF_RANGE = 1L << 62;

    private final JobTable jobs;
    private final Rules rules;
    private final long capacity;

    public KeyOrder(JobTable jobs, Rules rules, long capacity) {
        this.jobs = jobs;
        this.rules = rules;
        this.capacity = capacity;
    }

    public long of(int row) {
        return switch (rules.order) {
            case RANK, LOTTERY -> urgency(row);
            case PRIORITY -> jobs.priority[row];
            case SHORTEST -> jobs.remaining(row);
            case LONGEST -> -jobs.remaining(row);
            case SMALLEST_AREA -> area(row);
            case SPIRAL -> -jobs.width[row];
            case WEIGHTED -> weighted(row);
            case HOST -> jobs.key[row];
        };
    }

    /** Smaller is more urgent. Without preemption the rank stands in, which saves a tie-break. */
    public long urgency(int row) {
        return switch (rules.urgency) {
            case NONE -> jobs.rank[row];
            case DEADLINE -> jobs.deadline[row];
            case PRIORITY -> jobs.priority[row];
        };
    }

    /** Areas that fit in a long are exact and negative; the larger ones follow as doubles. */
    private long area(int row) {
        long area = Ticks.times(jobs.width[row], jobs.remaining(row));
        return area != Ticks.NEVER ? area + Long.MIN_VALUE : sortable((double) jobs.width[row] * jobs.remaining(row));
    }

    /**
     * Waiting adds alike to all scores, so the time since which a job waits stands in for its wait. A term for an
     * unlimited job's limit would drown its other terms, so those jobs are ordered without it, after all the others.
     */
    private long weighted(int row) {
        double[] weights = rules.weights;
        boolean unlimited = jobs.limit[row] == Ticks.NEVER;
        double score = weights[0] * jobs.waitingSince[row] / rules.timeScale
                + weights[1] * jobs.width[row] / capacity
                + (unlimited ? 0 : weights[2] * jobs.remaining(row) / rules.timeScale)
                + weights[3] * jobs.priority[row];
        return (sortable(score) >> 1) + (unlimited ? HALF_RANGE : -HALF_RANGE);
    }

    private static long sortable(double value) {
        long bits = Double.doubleToLongBits(value);
        return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
    }
}
