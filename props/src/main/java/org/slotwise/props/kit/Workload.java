package org.slotwise.props.kit;

/** Stands for one generated machine and its jobs. What they hold also depends on the scheduler's features. */
public final class Workload {
    /** How many jobs a workload has. A run goes from small to large, so that the first failure is a small one. */
    enum Size {
        SMALL,
        MEDIUM,
        LARGE
    }

    private static final int MEDIUM_PER_MILLE = 75;
    private static final int LARGE_PER_MILLE = 15;

    final long seed;
    private final int index;
    private final int count;

    Workload(long seed, int index, int count) {
        this.seed = seed;
        this.index = index;
        this.count = count;
    }

    Size size() {
        long perMilleLeft = (count - 1L - index) * 1000 / count;
        if (perMilleLeft < LARGE_PER_MILLE) {
            return Size.LARGE;
        }
        return perMilleLeft < LARGE_PER_MILLE + MEDIUM_PER_MILLE ? Size.MEDIUM : Size.SMALL;
    }

    /** {@return the place of the workload in its run; a failure's message lists its jobs} O(1). */
    @Override
    public String toString() {
        return "workload " + (index + 1) + " of " + count;
    }
}
