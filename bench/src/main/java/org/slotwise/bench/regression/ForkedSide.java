package org.slotwise.bench.regression;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.math3.stat.StatUtils;
import org.slotwise.bench.harness.Case;
import org.slotwise.bench.harness.Catalog;
import org.slotwise.bench.harness.Jmh;
import org.slotwise.bench.harness.Result;
import org.slotwise.bench.jmh.CpuTimeProfiler;

/** A build whose forks are real JMH forks, set up so that other load on the machine moves the result little. */
public final class ForkedSide implements Side {
    /*
     * A fork does a fixed amount of work and compiles in the foreground, so it is equally warm however little of a
     * core it gets. An iteration's cost is the lesser of two upper bounds: the wall time of its timed part, which
     * includes waiting for a core, and its thread's processor time, which includes set-up. Interference only ever adds
     * time, so the fork's cost is the lower quartile of its iterations.
     */
    private static final String FORK_OPTIONS = "-Xbatch -XX:+UseSerialGC -Xmn32m";
    private static final String WARMUPS = "8";
    private static final String ITERATIONS = "12";

    private final Jmh jmh;
    private final Catalog catalog;
    private final List<Result> results = new ArrayList<>();

    /** The build that the given JMH runs. */
    public ForkedSide(Jmh jmh) throws IOException {
        this.jmh = jmh;
        catalog = Catalog.read(jmh.classPath());
    }

    /** The benchmarks of this build. */
    public Catalog catalog() {
        return catalog;
    }

    /** JMH's result of every fork so far. */
    public List<Result> results() {
        return List.copyOf(results);
    }

    @Override
    public boolean has(Case one) {
        return catalog.has(one);
    }

    @Override
    public Sample fork(Case one, int batch) throws IOException {
        List<String> options =
                new ArrayList<>(List.of("-f", "1", "-bm", "ss", "-opi", "1", "-wi", WARMUPS, "-i", ITERATIONS));
        options.addAll(List.of("-wbs", String.valueOf(batch), "-bs", String.valueOf(batch)));
        options.addAll(List.of("-prof", "gc", "-prof", CpuTimeProfiler.class.getName()));
        Result result = jmh.run(one, FORK_OPTIONS, options);
        results.add(result);
        double cost = cost(result.scores()[0], result.secondary(CpuTimeProfiler.LABEL)[0]);
        return new Sample(cost / batch, result.allocatedBytes() / batch);
    }

    static double cost(double[] wallNanos, double[] cpuNanos) {
        double[] costs = new double[wallNanos.length];
        for (int i = 0; i < costs.length; i++) {
            costs[i] = cpuNanos[i] > 0 ? Math.min(wallNanos[i], cpuNanos[i]) : wallNanos[i];
        }
        return StatUtils.percentile(costs, 25);
    }
}
