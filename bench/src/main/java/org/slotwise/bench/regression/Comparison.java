package org.slotwise.bench.regression;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.StatUtils;
import org.slotwise.bench.harness.BenchmarkFailure;
import org.slotwise.bench.harness.Case;
import org.slotwise.bench.regression.PairedRatio.Verdict;
import org.slotwise.bench.regression.Side.Sample;

/** One benchmark on both sides of a regression run. */
public final class Comparison {
    /** An iteration is batched up to this long, so that the timers and the hand-over between threads do not count. */
    private static final double ITERATION_NANOS = 20e6;

    private final Case benchmark;
    private final Side base;
    private final Side current;
    private final PairedRatio ratio = new PairedRatio();
    private final List<Sample> baseSamples = new ArrayList<>();
    private final List<Sample> currentSamples = new ArrayList<>();
    private int batch = 1;
    private String obstacle = "";
    private boolean broken;

    Comparison(Case benchmark, Side base, Side current) {
        this.benchmark = benchmark;
        this.base = base;
        this.current = current;
        if (!base.has(benchmark)) {
            obstacle = "only in the current build";
        } else if (!current.has(benchmark)) {
            obstacle = "only in the base";
        }
    }

    /** What is compared. */
    public Case benchmark() {
        return benchmark;
    }

    /** The current cost over the base cost. */
    public PairedRatio ratio() {
        return ratio;
    }

    /** Why there is no ratio, or the empty string if there is one. */
    public String obstacle() {
        return obstacle;
    }

    /** Whether the current build is slower beyond noise, or fails the benchmark's own check. */
    public boolean regressed() {
        return broken || (obstacle.isEmpty() && ratio.verdict() == Verdict.SLOWER);
    }

    /** The median of the base's forks. */
    public Sample base() {
        return median(baseSamples);
    }

    /** The median of the current build's forks. */
    public Sample current() {
        return median(currentSamples);
    }

    boolean wantsMore() {
        return obstacle.isEmpty() && ratio.wantsMore();
    }

    /** Runs a fork of each side. They take turns to go first, so that a drift in the machine's speed cancels. */
    void runPair() throws IOException {
        boolean baseFirst = ratio.pairs() % 2 == 0;
        Side running = baseFirst ? base : current;
        try {
            Sample first = ratio.pairs() == 0 ? calibrate(running) : running.fork(benchmark, batch);
            running = baseFirst ? current : base;
            Sample second = running.fork(benchmark, batch);
            add(baseFirst ? first : second, baseFirst ? second : first);
        } catch (BenchmarkFailure failure) {
            broken = running.equals(current);
            obstacle = (broken ? "in the current build, " : "in the base, ") + failure.getMessage();
        }
    }

    private Sample calibrate(Side side) throws IOException {
        Sample sample = side.fork(benchmark, batch);
        while (sample.nanos() * batch < ITERATION_NANOS / 3) {
            batch = (int) Math.ceil(ITERATION_NANOS / Math.max(sample.nanos(), 1));
            sample = side.fork(benchmark, batch);
            if (sample.nanos() < 1) {
                break;
            }
        }
        return sample;
    }

    private void add(Sample ofBase, Sample ofCurrent) {
        baseSamples.add(ofBase);
        currentSamples.add(ofCurrent);
        ratio.add(ofBase.nanos(), ofCurrent.nanos());
    }

    private static Sample median(List<Sample> samples) {
        return new Sample(median(samples, Sample::nanos), median(samples, Sample::bytes));
    }

    private static double median(List<Sample> samples, ToDoubleFunction<Sample> figure) {
        return StatUtils.percentile(samples.stream().mapToDouble(figure).toArray(), 50);
    }
}
