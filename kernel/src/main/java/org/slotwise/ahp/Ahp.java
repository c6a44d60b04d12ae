package org.slotwise.ahp;

import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;

/**
 * The weights and the consistency of one matrix of pairwise comparisons, after Saaty. Immutable.
 *
 * <p>Creating one allocates; {@link AhpRanker} is for loops that must not.
 */
public final class Ahp {
    /*
     * The weights are the principal eigenvector, which row geometric means and averaged columns only approximate. EJML
     * gives the eigenvalues, and one linear solve the one vector that we need: a consistent matrix has rank 1, so its
     * other eigenvectors are ill-defined.
     */

    /** The most rows that a matrix may have. */
    public static final int MAX_SIZE = 200;

    private static final double CONSISTENCY_BOUND = 0.1;

    /** Saaty's 1980 table for sizes 3 to 15. The dip at 12 is in the source. */
    private static final double[] RANDOM_INDEX = {
        0.58, 0.90, 1.12, 1.24, 1.32, 1.41, 1.45, 1.49, 1.51, 1.48, 1.56, 1.57, 1.59
    };

    private final double[] weights;
    private final double largestEigenvalue;

    private Ahp(double[] weights, double largestEigenvalue) {
        this.weights = weights;
        this.largestEigenvalue = largestEigenvalue;
    }

    /**
     * Analyses a matrix in which {@code matrix[i][j]} says how many times item i is preferred to item j. O(n^3).
     *
     * <p>Two mirrored cells may miss being reciprocal by 5%, as 3 and 0.33 do; the larger then counts. An inconsistent
     * matrix is used as given, and {@link #isConsistent()} reports it.
     *
     * @throws InvalidMatrixException unless the matrix is square, of size 1 to {@link #MAX_SIZE}, positive, reciprocal
     *     and has no cell above 1,000,000
     */
    public static Ahp of(double[][] matrix) {
        DMatrixRMaj judgements = Judgements.toReciprocalMatrix(matrix);
        // No reciprocal matrix has an eigenvalue below its size, but rounding can give one.
        double eigenvalue = Math.max(matrix.length, largestEigenvalueOf(judgements));
        return new Ahp(eigenvectorOf(judgements, eigenvalue), eigenvalue);
    }

    /** Returns a copy of the principal eigenvector, scaled to sum to 1. O(n). */
    public double[] weights() {
        return weights.clone();
    }

    /** Returns the largest eigenvalue, which is n if all comparisons agree and larger otherwise. O(1). */
    public double largestEigenvalue() {
        return largestEigenvalue;
    }

    /** Returns CI, which is (largest eigenvalue - n) / (n - 1), and 0 for fewer than three items. O(1). */
    public double consistencyIndex() {
        int size = weights.length;
        return size < 3 ? 0 : (largestEigenvalue - size) / (size - 1);
    }

    /**
     * Returns CR, which is CI over the mean CI of random matrices, and 0 for fewer than three items. That mean is from
     * Saaty's 1980 table; larger matrices take its last figure, which is for 15 items. O(1).
     */
    public double consistencyRatio() {
        int size = weights.length;
        return size < 3 ? 0 : consistencyIndex() / RANDOM_INDEX[Math.min(size - 3, RANDOM_INDEX.length - 1)];
    }

    /** Returns whether CR is at most 0.1, Saaty's bound. O(1). */
    public boolean isConsistent() {
        return consistencyRatio() <= CONSISTENCY_BOUND;
    }

    /**
     * Takes this matrix's items as criteria and returns the score of each alternative. The scores sum to 1, and the
     * highest is best. O(criteria x alternatives).
     *
     * @param alternativesByCriterion for each criterion in order, the alternatives compared under it
     * @throws IllegalArgumentException unless there is one comparison for each criterion, all of one size
     */
    public double[] scores(List<Ahp> alternativesByCriterion) {
        if (alternativesByCriterion.size() != weights.length) {
            throw new IllegalArgumentException(weights.length
                    + " criteria need as many comparisons of alternatives, not " + alternativesByCriterion.size());
        }
        double[] scores = new double[alternativesByCriterion.get(0).weights.length];
        for (int criterion = 0; criterion < weights.length; criterion++) {
            double[] shares = alternativesByCriterion.get(criterion).weights;
            if (shares.length != scores.length) {
                throw new IllegalArgumentException("criterion " + (criterion + 1) + " compares " + shares.length
                        + " alternatives, but criterion 1 compares " + scores.length);
            }
            for (int alternative = 0; alternative < scores.length; alternative++) {
                scores[alternative] += weights[criterion] * shares[alternative];
            }
        }
        return scores;
    }

    private static double largestEigenvalueOf(DMatrixRMaj matrix) {
        EigenDecomposition_F64<DMatrixRMaj> decomposition = DecompositionFactory_DDRM.eig(matrix.numRows, false, false);
        if (!decomposition.decompose(matrix.copy())) {
            throw new ArithmeticException("the eigenvalues did not converge");
        }
        double largest = 0;
        for (int i = 0; i < decomposition.getNumberOfEigenvalues(); i++) {
            largest = Math.max(largest, decomposition.getEigenvalue(i).real);
        }
        return largest;
    }

    /** Solves (A - eigenvalue x I) w = 0, with its redundant last equation replaced by "w sums to 1". */
    private static double[] eigenvectorOf(DMatrixRMaj matrix, double eigenvalue) {
        int size = matrix.numRows;
        DMatrixRMaj equations = matrix.copy();
        for (int i = 0; i < size; i++) {
            equations.add(i, i, -eigenvalue);
            equations.set(size - 1, i, 1);
        }
        DMatrixRMaj rightSide = new DMatrixRMaj(size, 1);
        rightSide.set(size - 1, 0, 1);
        DMatrixRMaj vector = new DMatrixRMaj(size, 1);
        if (!CommonOps_DDRM.solve(equations, rightSide, vector)) {
            throw new ArithmeticException("the eigenvector could not be solved for");
        }
        return vector.getData();
    }
}
