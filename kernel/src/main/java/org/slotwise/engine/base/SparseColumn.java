package org.slotwise.engine.base;

/** A column of ints that are mostly 0. It takes no memory until another value is stored. */
public final class SparseColumn {
    private int[] values = {};

    public int get(int index) {
        return index < values.length ? values[index] : 0;
    }

    public void set(int index, int value) {
        if (value != 0 || index < values.length) {
            values = Columns.holding(values, index);
            values[index] = value;
        }
    }
}
