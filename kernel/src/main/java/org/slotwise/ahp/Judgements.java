package org.slotwise.ahp;

import java.math.BigDecimal;
import java.math.MathContext;
import org.ejml.data.DMatrixRMaj;

/** Checks a comparison matrix as people type it, and makes it exactly reciprocal. */
final class Judgements {
    /** Two decimals of 1/8 are 4% off, the most on the scale of 1 to 9. */
    private static final double RECIPROCAL_TOLERANCE = 0.05;

    private static final double STRONGEST = 1e6;

    private Judgements() {}

    static DMatrixRMaj toReciprocalMatrix(double[][] typed) {
        int size = typed.length;
        if (size == 0 || size > Ahp.MAX_SIZE) {
            throw new InvalidMatrixException(0, "a matrix needs 1 to " + Ahp.MAX_SIZE + " rows, not " + size);
        }
        for (int row = 0; row < size; row++) {
            checkRow(typed[row], row, size);
        }
        DMatrixRMaj matrix = new DMatrixRMaj(size, size);
        for (int row = 0; row < size; row++) {
            for (int column = 0; column <= row; column++) {
                double below = typed[row][column];
                double above = typed[column][row];
                checkPair(row, column, below, above);
                // The larger of a pair is the judgement, and the smaller a rounded fraction.
                matrix.set(row, column, below > above ? below : 1 / above);
                matrix.set(column, row, below > above ? 1 / below : above);
            }
        }
        return matrix;
    }

    private static void checkRow(double[] cells, int row, int size) {
        if (cells.length != size) {
            throw new InvalidMatrixException(
                    row,
                    "the matrix is not square: it has " + size + " rows, but row " + (row + 1) + " has " + cells.length
                            + " columns");
        }
        for (int column = 0; column < size; column++) {
            double value = cells[column];
            if (!(value > 0 && value <= STRONGEST)) {
                throw new InvalidMatrixException(
                        row, cell(row, column, value) + ", but must be positive and at most " + text(STRONGEST));
            }
        }
        if (cells[row] != 1) {
            throw new InvalidMatrixException(row, cell(row, row, cells[row]) + ", but the diagonal must be 1");
        }
    }

    private static void checkPair(int row, int column, double below, double above) {
        if (Math.abs(below * above - 1) > RECIPROCAL_TOLERANCE) {
            throw new InvalidMatrixException(
                    row,
                    cell(row, column, below) + ", but must be " + text(1 / above) + " because "
                            + cell(column, row, above));
        }
    }

    private static String cell(int i, int j, double value) {
        return "row " + (i + 1) + ", column " + (j + 1) + " is " + text(value);
    }

    private static String text(double value) {
        if (!Double.isFinite(value) || Math.abs(value) > 1e9 || (value != 0 && Math.abs(value) < 1e-9)) {
            return Double.toString(value);
        }
        return new BigDecimal(value, MathContext.DECIMAL32).stripTrailingZeros().toPlainString();
    }
}
