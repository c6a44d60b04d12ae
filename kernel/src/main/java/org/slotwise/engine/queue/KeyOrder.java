package org.slotwise.engine.queue;

import static org.slotwise.engine.base.Ticks.NEVER;

import java.util.List;
import org.slotwise.engine.base.Rules;
import org.slotwise.engine.base.Setting;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.job.Urgency;

/** The orders that are a function of a job's terms. */
public final class KeyOrder {
    private static final long HALF_RANGE = 1L << 62;

    private KeyOrder() {}

    /** Without preemption the rank stands in, which saves a tie-break. */
    public static QueueOrder urgency(JobTable jobs, Urgency urgency) {
        return switch (urgency) {
            case NONE -> jobs::rank;
            case DEADLINE -> jobs::deadline;
            case PRIORITY -> jobs::priority;
        };
    }

    /** Areas that fit in a long are exact and negative; the larger ones follow as doubles. */
    public static QueueOrder smallestArea(JobTable jobs) {
        return row -> {
            long area = Ticks.times(jobs.width(row), jobs.remaining(row));
            return area != NEVER ? area + Long.MIN_VALUE : sortable((double) jobs.width(row) * jobs.remaining(row));
        };
    }

    /**
     * Waiting adds alike to all scores, so the time since which a job waits stands in for its wait. A term for an
     * unlimited job's limit would drown its other terms, so those jobs are ordered without it, after all the others.
     */
    public static QueueOrder weighted(JobTable jobs, Rules rules, long capacity) {
        List<Double> weights = rules.get(Setting.WEIGHTS);
        long timeScale = rules.get(Setting.TIME_SCALE);
        return row -> {
            boolean unlimited = jobs.limit(row) == NEVER;
            double score = weights.get(0) * jobs.waitingSince(row) / timeScale
                    + weights.get(1) * jobs.width(row) / capacity
                    + (unlimited ? 0 : weights.get(2) * jobs.remaining(row) / timeScale)
                    + weights.get(3) * jobs.priority(row);
            return (sortable(score) >> 1) + (unlimited ? HALF_RANGE : -HALF_RANGE);
        };
    }

    private static long sortable(double value) {
        long bits = Double.doubleToLongBits(value);
        return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
    }
}
