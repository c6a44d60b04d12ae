package org.slotwise.ahp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Matrices are written as their rows above the diagonal. The published ones are Saaty's, but for the leader. */
class AhpTest {
    private static final Offset<Double> PUBLISHED = within(0.0015);
    private static final Offset<Double> RECOMPUTED = within(0.0001);

    private static final String HOUSE =
            "5 3 7 6 6 1/3 1/4; 1/3 5 3 3 1/5 1/7; 6 3 4 6 1/5; 1/3 1/4 1/7 1/8; 1/2 1/5 1/6; 1/5 1/6; 1/2";
    private static final String BEST_CITY = "1/5 3 1/2 5; 7 1 7; 1/4 3; 7";
    private static final String LEADER = "4 3 7; 1/3 3; 5";
    private static final String NAYAK_AND_TRIPATHY = "5 3; 3";

    record Case(String matrix, String published, String recomputed, double eigenvalue, double ci, double cr) {}

    static Stream<Case> cases() {
        return Stream.of(
                new Case(
                        "9 5 2 1 1 1/2; 1/3 1/9 1/9 1/9 1/9; 1/3 1/4 1/3 1/9; 1/2 1 1/3; 2 1/2; 1/3",
                        ".177 .019 .042 .116 .190 .129 .327",
                        ".1775 .0191 .0418 .1164 .1896 .1288 .3268",
                        7.1766,
                        .0294,
                        .0223),
                new Case(
                        HOUSE,
                        ".173 .054 .188 .018 .031 .036 .167 .333",
                        ".1730 .0540 .1881 .0175 .0310 .0363 .1668 .3332",
                        9.6689,
                        .2384,
                        .1691),
                new Case("5 4; 1/3", ".674 .101 .226", ".6738 .1007 .2255", 3.0858, .0429, .0739),
                new Case("1/7 1/5; 3", ".072 .650 .278", ".0719 .6491 .2790", 3.0649, .0324, .0559),
                new Case(BEST_CITY, ".152 .433 .072 .305 .038", ".1522 .4335 .0716 .3050 .0378", 5.2252, .0563, .0503),
                new Case(LEADER, ".547 .127 .270 .056", ".5476 .1266 .2699 .0559", 4.1184, .0395, .0439));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void publishedMatricesGiveTheirFigures(Case known) {
        Ahp ahp = analyse(known.matrix());
        assertThat(ahp.weights()).containsExactly(numbers(known.published()), PUBLISHED);
        assertThat(ahp.weights()).containsExactly(numbers(known.recomputed()), RECOMPUTED);
        assertThat(ahp.largestEigenvalue()).isCloseTo(known.eigenvalue(), RECOMPUTED);
        assertThat(ahp.consistencyIndex()).isCloseTo(known.ci(), RECOMPUTED);
        assertThat(ahp.consistencyRatio()).isCloseTo(known.cr(), RECOMPUTED);
        assertThat(ahp.isConsistent()).isEqualTo(known.cr() <= 0.1);
    }

    @Test
    void criteriaRankTheLeadersCandidates() {
        List<Ahp> candidates = Stream.of("1/4 4; 9", "3 1/5; 1/7", "5 9; 4", "1/3 5; 9")
                .map(AhpTest::analyse)
                .toList();
        assertThat(candidates.stream()
                        .flatMapToDouble(ahp -> Arrays.stream(ahp.weights()))
                        .toArray())
                .containsExactly(
                        numbers(".2172 .7171 .0658 .1884 .0810 .7306 .7429 .1939 .0633 .2654 .6716 .0629"), RECOMPUTED);
        double[] scores = analyse(LEADER).scores(candidates);
        assertThat(scores).containsExactly(numbers(".358 .493 .149"), PUBLISHED);
        assertThat(scores).containsExactly(numbers(".3581 .4928 .1491"), RECOMPUTED);
    }

    @Test
    void consistencyIndexDividesByOneLessThanTheSize() {
        assertThat(analyse(HOUSE).consistencyIndex()).isCloseTo(.2384, RECOMPUTED);
    }

    @Test
    void weightsAreTheEigenvectorAndNotGeometricMeans() {
        double[] weights = analyse(HOUSE).weights();
        double neighbourhood = weights[2];
        assertThat(neighbourhood).isCloseTo(.1881, RECOMPUTED);
        assertThat(Arrays.stream(weights)
                        .filter(weight -> weight > neighbourhood)
                        .count())
                .isEqualTo(1);
    }

    @Test
    void rowsAreNotReadAsColumns() {
        double[] weights = analyse(BEST_CITY).weights();
        double family = weights[1];
        assertThat(Arrays.stream(weights).max()).hasValue(family);
    }

    @Test
    void theLeasePapersMatrixIsUsedAndReportedInconsistent() {
        Ahp ahp = analyse(NAYAK_AND_TRIPATHY);
        assertThat(ahp.weights()).containsExactly(numbers(".6506 .2225 .1268"), RECOMPUTED);
        assertThat(ahp.largestEigenvalue()).isCloseTo(3.2948, RECOMPUTED);
        assertThat(ahp.consistencyIndex()).isCloseTo(.1474, RECOMPUTED);
        assertThat(ahp.consistencyRatio()).isCloseTo(.254, within(0.0005));
        assertThat(ahp.isConsistent()).isFalse();
    }

    @Test
    void theRankerGivesTheLeasePapersScores() {
        double[] weights = analyse(NAYAK_AND_TRIPATHY).weights();
        AhpRanker ranker = new AhpRanker(15);
        ranker.begin(2);
        ranker.addCriterion(weights[0], new double[] {110.0 / 30, 110.0 / 40}, 3);
        ranker.addCriterion(weights[1], new double[] {-30, -40}, 3);
        ranker.addCriterion(weights[2], new double[] {0, 0}, 3);
        assertThat(ranker.score(0)).isCloseTo(.2817, RECOMPUTED);
        assertThat(ranker.score(1)).isCloseTo(.7183, RECOMPUTED);
    }

    @Test
    void roundedFractionsGiveTheExactWeights() {
        assertThat(Ahp.of(rows("1 3 0.13; 0.33 1 0.14; 8 7 1")).weights())
                .containsExactly(analyse("3 1/8; 1/7").weights());
    }

    @Test
    void oneOrTwoItemsAreAlwaysConsistent() {
        assertThat(Ahp.of(rows("1")).weights()).containsExactly(1);
        assertThat(Ahp.of(rows("1")).consistencyRatio()).isZero();
        assertThat(analyse("3").weights()).containsExactly(numbers(".75 .25"), within(1e-12));
        assertThat(analyse("3").consistencyRatio()).isZero();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1 2; 1/2      | 1 | it has 2 rows, but row 2 has 1 columns",
                "1 0; 1 1      | 0 | row 1, column 2 is 0, but must be positive",
                "1 2; -2 1     | 1 | row 2, column 1 is -2, but must be positive",
                "1 NaN; 1 1    | 0 | row 1, column 2 is NaN",
                "1 1e300; 1 1  | 0 | row 1, column 2 is 1.0E300, but must be positive and at most 1000000",
                "1 2; 1/2 2    | 1 | row 2, column 2 is 2, but the diagonal must be 1",
                "1 4; 0.3 1    | 1 | row 2, column 1 is 0.3, but must be 0.25 because row 1, column 2 is 4"
            })
    void aBadMatrixIsRefusedWithItsCell(String matrix, int row, String message) {
        assertThatExceptionOfType(InvalidMatrixException.class)
                .isThrownBy(() -> Ahp.of(rows(matrix)))
                .withMessageContaining(message)
                .matches(refusal -> refusal.row() == row);
    }

    @Test
    void wrongSizesAreRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> Ahp.of(new double[0][]));
        assertThatIllegalArgumentException().isThrownBy(() -> Ahp.of(new double[Ahp.MAX_SIZE + 1][]));
        Ahp two = analyse("3");
        assertThatIllegalArgumentException().isThrownBy(() -> two.scores(List.of(two)));
        assertThatIllegalArgumentException().isThrownBy(() -> two.scores(List.of(two, analyse(LEADER))));
    }

    @Test
    void theRankerRefusesMisuse() {
        AhpRanker ranker = new AhpRanker(2);
        double[] values = {1, 2};
        assertThatIllegalStateException().isThrownBy(() -> ranker.addCriterion(1, values, 3));
        assertThatIllegalArgumentException().isThrownBy(() -> ranker.begin(3));
        ranker.begin(2);
        assertThatIllegalArgumentException().isThrownBy(() -> ranker.addCriterion(-1, values, 3));
        assertThatIllegalArgumentException().isThrownBy(() -> ranker.addCriterion(1, values, 10));
        assertThatIllegalArgumentException().isThrownBy(() -> ranker.addCriterion(1, new double[1], 3));
        assertThatIllegalArgumentException().isThrownBy(() -> ranker.addCriterion(1, numbers("1 NaN"), 3));
        assertThat(ranker.score(0)).isZero();
    }

    private static Ahp analyse(String aboveDiagonal) {
        double[][] above = rows(aboveDiagonal);
        double[][] matrix = new double[above.length + 1][above.length + 1];
        for (int i = 0; i < matrix.length; i++) {
            matrix[i][i] = 1;
            for (int j = i + 1; j < matrix.length; j++) {
                matrix[i][j] = above[i][j - i - 1];
                matrix[j][i] = 1 / matrix[i][j];
            }
        }
        return Ahp.of(matrix);
    }

    private static double[][] rows(String text) {
        return Arrays.stream(text.split("; ")).map(AhpTest::numbers).toArray(double[][]::new);
    }

    private static double[] numbers(String text) {
        return Arrays.stream(text.split(" "))
                .mapToDouble(word ->
                        word.startsWith("1/") ? 1 / Double.parseDouble(word.substring(2)) : Double.parseDouble(word))
                .toArray();
    }
}
