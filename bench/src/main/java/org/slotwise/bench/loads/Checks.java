package org.slotwise.bench.loads;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.slotwise.bench.loads.JobStream.Widths;

/** What a suite checks after its timed part. A wrong result fails the run, so that it never yields a figure. */
public final class Checks {
    /** Sums of starts for 1,000, 10,000, ... jobs, on which independent implementations agree. */
    private static final Map<Widths, List<Long>> AFTER_FILL = Map.of(
            Widths.POWERS, List.of(326176046L, 36321244450L, 3666343968446L, 370994345264760L),
            Widths.ANY, List.of(458856156L, 50708031842L, 5280061792425L, 543514986541857L));

    private static final Map<Widths, List<Long>> AFTER_COMPRESSION = Map.of(
            Widths.POWERS, List.of(256973789L, 28868889716L, 2930530239659L),
            Widths.ANY, List.of(345730327L, 38843270045L, 4173390738784L));

    private Checks() {}

    public static void same(String what, long actual, long expected) {
        that(actual == expected, what + " is " + actual + ", expected " + expected);
    }

    public static void sameStarts(long[] actual, long[] expected) {
        int job = Arrays.mismatch(actual, expected);
        if (job >= 0) {
            same("the start of job " + job, actual[job], expected[job]);
        }
    }

    public static void that(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalStateException("wrong result: " + otherwise);
        }
    }

    static void knownFill(Widths widths, int jobs, long sumOfStarts) {
        known(AFTER_FILL.getOrDefault(widths, List.of()), jobs, sumOfStarts);
    }

    public static void knownCompression(Widths widths, int jobs, long sumOfStarts) {
        known(AFTER_COMPRESSION.getOrDefault(widths, List.of()), jobs, sumOfStarts);
    }

    private static void known(List<Long> sums, int jobs, long sumOfStarts) {
        int size = 1000;
        for (long sum : sums) {
            if (size == jobs) {
                same("the sum of starts", sumOfStarts, sum);
            }
            size *= 10;
        }
    }
}
