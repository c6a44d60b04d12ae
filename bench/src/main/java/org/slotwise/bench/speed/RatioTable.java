package org.slotwise.bench.speed;

import java.util.function.Consumer;
import org.slotwise.bench.harness.Result;

/** The table of ratios to baselines, which two steps fill. */
final class RatioTable {
    final MarkdownTable table;

    RatioTable(Consumer<String> out) {
        table = new MarkdownTable("ratios", out, "Benchmark", "Against", "Slotwise", "Baseline", "Measured", "Error");
    }

    /** A row that gives a speed-up, if there is one. */
    void faster(String row, String against, Estimate kernel, Estimate baseline) {
        if (kernel.value() > baseline.value()) {
            within(row, against, kernel, baseline);
        } else {
            add(row, against, kernel, baseline, baseline.over(kernel), " faster");
        }
    }

    /** A row that gives the kernel's time as a multiple of the baseline's. */
    void within(String row, String against, Estimate kernel, Estimate baseline) {
        add(row, against, kernel, baseline, kernel.over(baseline), " the time");
    }

    /** A row that gives a count, and has no baseline. */
    void count(String row, double measured, String unit) {
        table.row(row, "", "", "", (measured == 0 ? "0" : Result.digits(measured)) + " " + unit, "");
    }

    private void add(String row, String against, Estimate kernel, Estimate baseline, Estimate ratio, String sense) {
        table.row(row, against, kernel.asTime(), baseline.asTime(), ratio.asRatio() + sense, ratio.errorText());
    }
}
