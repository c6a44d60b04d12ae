package org.slotwise.bench.speed;

import java.util.function.Consumer;
import org.slotwise.bench.harness.Result;

/** The table of targets, which two steps fill. */
final class TargetTable {
    final MarkdownTable table;

    TargetTable(Consumer<String> out) {
        table = new MarkdownTable(
                "targets", out, "Benchmark", "Against", "Slotwise", "Baseline", "Target", "Measured", "Error", "Met");
    }

    /** A row whose target is a speed-up. */
    void faster(String row, String against, double target, Estimate kernel, Estimate baseline) {
        Estimate ratio = baseline.over(kernel);
        add(row, against, kernel, baseline, plain(target) + "x faster", ratio, ratio.value() >= target);
    }

    /** A row whose target bounds the kernel's time. */
    void within(String row, String against, double target, Estimate kernel, Estimate baseline) {
        within(row, against, target, kernel, baseline, kernel.over(baseline));
    }

    void within(String row, String against, double target, Estimate kernel, Estimate baseline, Estimate ratio) {
        add(row, against, kernel, baseline, "at most " + plain(target) + "x the time", ratio, ratio.value() <= target);
    }

    /** A row whose target bounds a count. */
    void count(String row, long target, double measured, String unit) {
        String shown = (measured == 0 ? "0" : Result.digits(measured)) + " " + unit;
        table.row(
                row,
                "",
                "",
                "",
                (target == 0 ? "" : "at most ") + target + " " + unit,
                shown,
                "",
                met(measured <= target));
    }

    private void add(
            String row,
            String against,
            Estimate kernel,
            Estimate baseline,
            String target,
            Estimate ratio,
            boolean met) {
        table.row(
                row, against, kernel.asTime(), baseline.asTime(), target, ratio.asRatio(), ratio.errorText(), met(met));
    }

    private static String met(boolean met) {
        return met ? "yes" : "no";
    }

    private static String plain(double target) {
        return String.valueOf(target).replaceFirst("\\.0$", "");
    }
}
