package org.slotwise.bench.speed;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.slotwise.bench.baseline.FlatScheduler;
import org.slotwise.bench.harness.Jmh;
import org.slotwise.bench.harness.Programs;

/** Whole replays through the kernel and through the flat scheduler, each in a fresh JVM. */
final class ColdRows {
    private static final int RUNS = 3;
    private static final double NANOS_FOR_REPEATS = 100e9;
    private static final int TRIAL_JOBS = 5000;

    private final RatioTable rows;
    private final boolean trial;

    ColdRows(RatioTable rows, boolean trial) {
        this.rows = rows;
        this.trial = trial;
    }

    void measure(Logs logs) throws IOException {
        String curie = logs.of(Logs.CURIE).toAbsolutePath().toString();
        String ricc = logs.of(Logs.RICC).toAbsolutePath().toString();
        row("replay of 100,000 fill jobs", "fill", 100_000, "easy");
        row("replay of 100,000 fill jobs", "fill", 100_000, "conservative");
        row("replay of Curie", curie, Integer.MAX_VALUE, "conservative");
        row("replay of Curie", curie, Integer.MAX_VALUE, FlatScheduler.EASY_AT_DEPTH_ALL);
        row("replay of RICC", ricc, Integer.MAX_VALUE, "easy");
        row("replay of RICC", ricc, Integer.MAX_VALUE, "conservative");
    }

    /** A baseline that takes minutes runs once, and is taken to vary as little as so long a run does. */
    private void row(String name, String workload, int size, String policy) throws IOException {
        double[] kernel = new double[RUNS];
        List<Double> flat = new ArrayList<>();
        for (int run = 0; run < RUNS; run++) {
            ColdRun ours = fork(ColdRun.KERNEL, workload, size, policy);
            kernel[run] = (double) ours.nanos();
            if (flat.isEmpty() || flat.get(0) * RUNS < NANOS_FOR_REPEATS) {
                ColdRun theirs = fork(ColdRun.FLAT, workload, size, policy);
                if (theirs.digest() != ours.digest()) {
                    throw new IOException(workload + ": the schedules differ under " + policy + ", so no ratio counts");
                }
                flat.add((double) theirs.nanos());
            }
        }
        Estimate baseline = flat.size() == 1
                ? new Estimate(flat.get(0), 0)
                : Estimate.of(flat.stream().mapToDouble(Double::doubleValue).toArray());
        rows.faster(name + ", `" + policy + "`", "a flat scheduler", Estimate.of(kernel), baseline);
    }

    private ColdRun fork(String side, String workload, int size, String policy) throws IOException {
        List<String> command = new ArrayList<>(List.of(Programs.JAVA));
        command.addAll(List.of("-XX:FreqInlineSize=100", "-XX:InlineSmallCode=500")); // As the launcher does.
        command.addAll(Programs.userOptions());
        command.addAll(List.of("-cp", Jmh.ownClassPath(), ColdRun.class.getName()));
        command.addAll(List.of(side, workload, String.valueOf(trial ? TRIAL_JOBS : size), policy));
        Programs.Exit exit = Programs.run(Path.of("").toAbsolutePath(), command);
        if (exit.status() != 0) {
            throw new IOException(String.join(" ", command) + " failed: " + exit.lineWith("Exception"));
        }
        return ColdRun.parse(exit.output());
    }
}
