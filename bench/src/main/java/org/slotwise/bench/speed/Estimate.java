package org.slotwise.bench.speed;

import java.util.Locale;
import org.apache.commons.math3.stat.StatUtils;
import org.slotwise.bench.harness.Result;

/**
 * A measured quantity.
 *
 * @param error its standard error as a share of it; NaN if there was one sample
 */
record Estimate(double value, double error) {
    static Estimate of(double... samples) {
        double mean = StatUtils.mean(samples);
        return new Estimate(
                mean, samples.length < 2 ? Double.NaN : Math.sqrt(StatUtils.variance(samples) / samples.length) / mean);
    }

    Estimate per(double count) {
        return new Estimate(value / count, error);
    }

    Estimate over(Estimate divisor) {
        return new Estimate(value / divisor.value, Math.hypot(error, divisor.error));
    }

    String asTime() {
        return Result.time(value);
    }

    String asRatio() {
        return Result.digits(value) + "x";
    }

    String errorText() {
        return Double.isNaN(error) ? "one run" : String.format(Locale.ROOT, "±%.0f%%", Math.ceil(100 * error));
    }
}
