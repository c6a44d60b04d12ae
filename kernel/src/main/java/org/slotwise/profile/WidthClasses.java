package org.slotwise.profile;

import java.util.Arrays;

/** The widths for which the tree keeps hole bounds. A search uses the widest class that is no wider than itself. */
final class WidthClasses {
    /*
     * Classes are learned, not fixed: a width gets its own once searches have wasted enough scans on holes that suit
     * their class but not them. So a load of a few widths is indexed exactly, whatever they are and however large the
     * machine, and a load of many has its classes where they save most. When all are taken, the one that seems to
     * save least makes way.
     *
     * A class is known by its rank among the others by width, which is also its bit in a mask. Rank 0 is narrower
     * than any number of free units, so every width has a class.
     */

    /** As many classes as a mask has bits. */
    static final int MOST = 64;

    private static final long BELOW_ALL = -(1L << 40);
    private static final int GUESSES = 512;
    private static final long[] NONE = {};
    private static final byte[] NO_GUESSES = {};

    private final int most;
    private int count;

    // By rank.
    private long[] widths = NONE;
    private long[] uses = NONE;

    /** The rank last found for a width, in sixteen buckets for each doubling. */
    private byte[] guesses = NO_GUESSES;

    WidthClasses(int most) {
        this.most = most;
    }

    /** Allocates the tables, which a profile of one leaf does without. */
    void prepare() {
        if (count == 0) {
            guesses = new byte[GUESSES];
            widths = new long[most + 1];
            Arrays.fill(widths, Long.MAX_VALUE);
            uses = new long[most];
            widths[0] = BELOW_ALL;
            count = 1;
        }
    }

    int count() {
        return count;
    }

    boolean isFull() {
        return count == most;
    }

    int rankOf(long width) {
        int bucket = Float.floatToRawIntBits((float) width) >>> 19 & (GUESSES - 1);
        int rank = guesses[bucket];
        if (width < widths[rank] || width >= widths[rank + 1]) {
            rank = Steps.floorIndex(widths, 0, count, width);
            guesses[bucket] = (byte) rank;
        }
        return rank;
    }

    long widthAt(int rank) {
        return widths[rank];
    }

    void noteUse(int rank) {
        uses[rank]++;
    }

    /** Returns the classes that {@code free} units satisfy. */
    long upTo(long free) {
        return (2L << rankOf(free)) - 1;
    }

    /** Returns the classes that {@code after} free units satisfy and {@code before} do not. */
    long crossed(long before, long after) {
        return upTo(before) ^ upTo(after);
    }

    void widen(long units) {
        for (int rank = 1; rank < count; rank++) {
            widths[rank] += units;
        }
    }

    /** Adds a class for a width that has none, and returns its rank. There must be room. */
    int add(long width) {
        int rank = Steps.floorIndex(widths, 0, count, width) + 1;
        for (int above = count++; above >= rank; above--) {
            widths[above] = widths[above - 1];
            uses[above] = uses[above - 1];
        }
        widths[rank] = width;
        return rank;
    }

    /** Weighs each class by its searches and by how much narrower their class would be without it. */
    int leastUseful() {
        int worst = 1;
        double worstWorth = Double.MAX_VALUE;
        for (int rank = 1; rank < count; rank++) {
            double gap = Math.min(1, (widths[rank] - widths[rank - 1]) / (Math.abs(widths[rank]) + 1.0));
            if (uses[rank] * gap < worstWorth) {
                worstWorth = uses[rank] * gap;
                worst = rank;
            }
            uses[rank] -= uses[rank] >> 2;
        }
        return worst;
    }

    void remove(int rank) {
        uses[rank - 1] += uses[rank];
        count--;
        for (int above = rank; above < count; above++) {
            widths[above] = widths[above + 1];
            uses[above] = uses[above + 1];
        }
    }
}
