package org.slotwise.engine;

/** Arithmetic on times and durations that are not negative, saturating at "never". */
final class Ticks {
    static final long NEVER = Long.MAX_VALUE;

    private Ticks() {}

    static long plus(long a, long b) {
        long sum = a + b;
        return sum < 0 ? NEVER : sum;
    }

    /** Subtracts a finite duration; never stays never. The result may be negative. */
    static long minus(long a, long b) {
        return a == NEVER ? NEVER : a - b;
    }

    static long times(long a, long b) {
        long product = a * b;
        return Math.multiplyHigh(a, b) != 0 || product < 0 ? NEVER : product;
    }
}
