package org.slotwise.engine.base;

import java.util.Arrays;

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

    /** The column itself if it has this index, or else a longer copy. */
    public static int[] holding(int[] column, int index) {
        return index < column.length ? column : Arrays.copyOf(column, grown(column.length, index));
    }

    public static long[] holding(long[] column, int index) {
        return index < column.length ? column : Arrays.copyOf(column, grown(column.length, index));
    }

    public static boolean[] holding(boolean[] column, int index) {
        return index < column.length ? column : Arrays.copyOf(column, grown(column.length, index));
    }

    public static double[] holding(double[] column, int index) {
        return index < column.length ? column : Arrays.copyOf(column, grown(column.length, index));
    }
}
