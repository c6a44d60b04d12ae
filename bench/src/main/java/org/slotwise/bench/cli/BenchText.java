package org.slotwise.bench.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import org.slotwise.bench.harness.Case;
import org.slotwise.bench.harness.Result;
import org.slotwise.bench.regression.Comparison;
import org.slotwise.bench.regression.PairedRatio;
import org.slotwise.bench.regression.Revision;

/** What {@code bench} prints. */
final class BenchText {
    private BenchText() {}

    static String line(Case one, int nameWidth, Result result) {
        String name = one + " ".repeat(nameWidth - one.toString().length());
        if (result.isSampled()) {
            return format(
                    "%s  median %8s  99%% %8s  99.9%% %8s",
                    name, result.percentileText(50), result.percentileText(99), result.percentileText(99.9));
        }
        String error = Double.isNaN(result.scoreError()) ? "" : "± " + Result.time(result.scoreError());
        return format("%s  %8s %-10s  %,13.0f B/op", name, Result.time(result.score()), error, result.allocatedBytes());
    }

    static void print(List<Comparison> comparisons, Revision base, PrintWriter out) {
        TextTable table = new TextTable()
                .row(
                        "benchmark",
                        "base",
                        "current",
                        "ratio",
                        "99% interval",
                        "pairs",
                        "base B/op",
                        "current B/op",
                        "verdict");
        comparisons.stream().filter(one -> one.obstacle().isEmpty()).forEach(one -> table.row(cells(one)));
        table.print(out);
        for (Comparison one : comparisons) {
            if (!one.obstacle().isEmpty()) {
                out.println(TextTable.printable("not compared: " + one.obstacle()));
            }
        }
        long regressed = comparisons.stream().filter(Comparison::regressed).count();
        long unclear = comparisons.stream()
                .filter(one -> one.obstacle().isEmpty() && one.ratio().verdict() == PairedRatio.Verdict.UNCLEAR)
                .count();
        out.println((regressed == 0 ? "No regression" : regressed + " of " + comparisons.size() + " regressed")
                + " against " + TextTable.printable(base.toString()) + "."
                + (unclear == 0 ? "" : " Noise leaves " + unclear + " unclear; try again on a quieter machine."));
    }

    private static List<String> cells(Comparison one) {
        PairedRatio ratio = one.ratio();
        return List.of(
                one.benchmark().toString(),
                Result.time(one.base().nanos()),
                Result.time(one.current().nanos()),
                format("%.3f", ratio.ratio()),
                format("%.2f to %.2f", ratio.low(), ratio.high()),
                String.valueOf(ratio.pairs()),
                format("%,.0f", one.base().bytes()),
                format("%,.0f", one.current().bytes()),
                one.regressed() ? "SLOWER" : ratio.verdict().name().toLowerCase(Locale.ROOT));
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
