package org.slotwise.bench.speed;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.slotwise.bench.speed.Stopwatch.Effort;

/** How the cost for one job grows with the number of jobs. */
final class ScalingRows {
    private static final int MILLION = 1_000_000;
    private static final List<Integer> SIZES = List.of(10_000, 100_000, MILLION);

    /** Whether an operation of the benchmark handles all its jobs or one. */
    private enum Covers {
        ALL_JOBS,
        ONE_JOB
    }

    private record Growth(String label, String benchmark, Covers covers, int largest) {}

    private final Stopwatch watch;
    private final Consumer<String> out;

    ScalingRows(Stopwatch watch, Consumer<String> out) {
        this.watch = watch;
        this.out = out;
    }

    MarkdownTable growth() throws IOException {
        MarkdownTable table =
                new MarkdownTable("growth", out, "Time for one job", "10,000 jobs", "100,000", "1,000,000");
        for (Growth row : growthRows()) {
            List<String> cells = new ArrayList<>(List.of(row.label()));
            for (int size : SIZES) {
                cells.add(size > row.largest() ? "" : time(row, size).asTime());
            }
            table.row(cells.toArray(String[]::new));
        }
        return table;
    }

    private static List<Growth> growthRows() {
        List<Growth> rows = new ArrayList<>(List.of(
                whole("fill, widths just above a power of two", "hard-profile.fill widths=ABOVE_POWERS", MILLION),
                whole("fill, a million units", "hard-profile.fill widths=MILLION", MILLION),
                whole("fill, a million units, narrow jobs", "hard-profile.fill widths=MILLION_NARROW", MILLION),
                single("search after releasing a job that spans the plan", "hard-profile.spanningJob"),
                single("search after a release that spoils the hole bounds", "hard-profile.spoiledBounds")));
        for (String policy : List.of("easy", "conservative")) {
            String identical = "hard-scheduler.identicalJobs policy=" + policy;
            rows.add(whole("identical jobs, `" + policy + "`", identical + " runtime=3600", MILLION));
            rows.add(whole("identical jobs that end early, `" + policy + "`", identical + " runtime=1800", 100_000));
            rows.add(single("full machine, `" + policy + "`", "hard-scheduler.fullMachine policy=" + policy));
        }
        for (String policy : List.of("easy", "saf", "max-wait", "lottery")) {
            rows.add(single("deep queue, `" + policy + "`", "queue.turnOver policy=" + policy));
        }
        rows.add(single("preemption by priority", "preemption.turnOver urgency=PRIORITY"));
        rows.add(whole("admission by `replan`", "admission.wholeSet rule=REPLAN", 10_000));
        rows.add(whole("snapshot", "snapshot.save", MILLION));
        rows.add(whole("restore", "snapshot.restore", MILLION));
        return rows;
    }

    private static Growth whole(String label, String benchmark, int largest) {
        return new Growth(label, benchmark, Covers.ALL_JOBS, largest);
    }

    private static Growth single(String label, String benchmark) {
        return new Growth(label, benchmark, Covers.ONE_JOB, MILLION);
    }

    private Estimate time(Growth row, int size) throws IOException {
        return row.covers() == Covers.ALL_JOBS
                ? watch.perJob(row.benchmark(), size, Effort.ONE_LONG_FORK)
                : watch.perOperation(row.benchmark(), size, Effort.ONE_LONG_FORK);
    }
}
