package org.slotwise.bench.jmh;

import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.slotwise.ahp.Ahp;
import org.slotwise.ahp.AhpRanker;

/** The weights of {@code size} alternatives under one criterion, by power iteration and by EJML. */
@State(Scope.Thread)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@SuppressWarnings("NullAway.Init")
public class AhpBenchmark extends Defaults {
    private static final double PREFERENCE = 3;

    @Param({"3", "8", "15"})
    public int size;

    private double[] values;
    private double[][] matrix;
    private AhpRanker ranker;

    @Setup
    public void compareAlternatives() {
        values = new SplittableRandom(1).doubles(size).toArray();
        ranker = new AhpRanker(size);
        matrix = new double[size][size];
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++) {
                matrix[i][j] = Math.pow(PREFERENCE, Math.signum(values[j] - values[i]));
            }
        }
    }

    @Benchmark
    public double rank() {
        ranker.begin(size);
        ranker.addCriterion(1, values, PREFERENCE);
        return ranker.score(0);
    }

    @Benchmark
    public Ahp rankEjml() {
        return Ahp.of(matrix);
    }

    @TearDown
    public void check() {
        rank();
        double[] weights = rankEjml().weights();
        for (int i = 0; i < size; i++) {
            if (!(Math.abs(ranker.score(i) - weights[i]) < 1e-9)) {
                throw new IllegalStateException("power iteration and EJML differ on alternative " + i);
            }
        }
    }
}
