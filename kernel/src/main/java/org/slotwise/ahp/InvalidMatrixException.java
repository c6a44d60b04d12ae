package org.slotwise.ahp;

/** Says that a comparison matrix is not square, positive and reciprocal. The message names the cell, counting from 1. */
public final class InvalidMatrixException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    /** The index of the row at fault. */
    private final int row;

    InvalidMatrixException(int row, String message) {
        super(message);
        this.row = row;
    }

    /** Returns the index, from 0, of the row at fault. O(1). */
    public int row() {
        return row;
    }
}
