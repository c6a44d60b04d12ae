package org.slotwise.engine.base;

/** How primitive columns grow. */
public final class Columns {
    /** Room for an array's header. A collector gives a large array whole regions, so one just over 2^n wastes one. */
    private static final int HEADER = 16;

    private Columns() {}

    /** The next size of a column of this length that must hold this index: about twice as much. */
    public static int grown(int length, int index) {
        long least = Math.max(length, index) + 1L;
        return (int) (least <= 4 ? 4 : Math.min(2 * Long.highestOneBit(least + HEADER - 1), 1L << 31) - HEADER);
    }
}
