package org.slotwise.engine;

/** How primitive columns grow. */
final class Columns {
    private Columns() {}

    /** The next size of a column of this length that must hold this index. */
    static int grown(int length, int index) {
        return Math.max(Math.max(4, index + 1), (int) Math.min(2L * length, Integer.MAX_VALUE - 8));
    }
}
