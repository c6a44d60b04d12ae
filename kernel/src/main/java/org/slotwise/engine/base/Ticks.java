package org.slotwise.engine.base;

/** Arithmetic on times and durations that are not negative, saturating at "never". */
public final class Ticks {
    public static final long NEVER = Long.MAX_VALUE;

    private Ticks() {}

    public static long plus(long a, long b) {
        long sum = a + b;
        return sum < 0 ? NEVER : sum;
    }

    /** Subtracts a finite duration; never stays never. The result may be negative. */
    public static long minus(long a, long b) {
        return a == NEVER ? NEVER : a - b;
    }

    public static long times(long a, long b) {
        long product = a * b;
        return Math.multiplyHigh(a, b) != 0 || product < 0 ? NEVER : product;
    }
}
