package org.slotwise.bench.loads;

/** The endless seeded stream of jobs behind the fill workload: a width, then a duration, for each job. */
public final class JobStream {
    public static final int CAPACITY = 4096;

    /** How widths are drawn, and for what machine. */
    public enum Widths {
        /** A power of two up to 1,024. */
        POWERS(CAPACITY),
        /** Any width below 2,048, log-uniform. */
        ANY(CAPACITY),
        /** One more than a power of two: the worst fit to width classes. */
        ABOVE_POWERS(CAPACITY),
        /** Any width below 524,288, log-uniform, on a machine of a million units. */
        MILLION(1_000_000),
        /** Widths of 1 to 64 on a machine of a million units, so that each job spans many breakpoints. */
        MILLION_NARROW(1_000_000);

        public final int capacity;

        Widths(int capacity) {
            this.capacity = capacity;
        }
    }

    public final Widths widths;
    private long state = 42;

    public JobStream(Widths widths) {
        this.widths = widths;
    }

    /** Returns the next number from 0 up to, but excluding, {@code bound}. */
    public int next(int bound) {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return (int) (state >>> 33) % bound;
    }

    public int nextWidth() {
        return switch (widths) {
            case POWERS -> 1 << next(11);
            case ANY -> upToDouble(1 << next(11));
            case ABOVE_POWERS -> (1 << next(11)) + 1;
            case MILLION -> upToDouble(1 << next(19));
            case MILLION_NARROW -> 1 + next(64);
        };
    }

    public int nextDuration() {
        return 60 + next(36_000);
    }

    private int upToDouble(int width) {
        return width + next(width);
    }
}
