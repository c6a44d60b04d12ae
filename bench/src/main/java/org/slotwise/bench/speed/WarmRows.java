package org.slotwise.bench.speed;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.slotwise.bench.loads.Memory;
import org.slotwise.bench.speed.Stopwatch.Effort;

/** The ratios that are measured beside a baseline of this repository, and the plot of the fill's cost. */
final class WarmRows {
    private static final String TREE = "fill.tree widths=POWERS";
    private static final String TREE_ANY = "fill.tree widths=ANY";
    private static final String FLAT = "fill.flat widths=POWERS";
    private static final String FLAT_ANY = "fill.flat widths=ANY";
    private static final String YARN = "yarn.fill";
    private static final String ARRAYS = "flat arrays";
    private static final String FLAT_NODES = "flat nodes";
    private static final String ITSELF = "itself at 10,000";
    private static final int MILLION = 1_000_000;

    private final Stopwatch watch;
    private final RatioTable rows;

    WarmRows(Stopwatch watch, RatioTable rows) {
        this.watch = watch;
        this.rows = rows;
    }

    void measure() throws IOException {
        fills();
        rows.faster(
                "compress, 100,000, through the scheduler",
                ARRAYS,
                watch.perJob("compress.kernel widths=POWERS", 100_000, Effort.FORKS),
                watch.perJob("compress.flat widths=POWERS", 100_000, Effort.COLD_FORKS));
        rows.faster(
                "churn, 100,000",
                ARRAYS,
                watch.perOperation("churn.tree", 100_000, Effort.ONE_FORK),
                watch.perOperation("churn.flat", 100_000, Effort.ONE_FORK));
        rows.faster(
                "fill, 100,000, three pools",
                ARRAYS,
                watch.perJob("pools.kernel", 100_000, Effort.FORKS),
                watch.perJob("pools.flat", 100_000, Effort.COLD_FORKS));
        rows.faster(
                "lottery draw with ageing, 1,000,000",
                "a linear scan",
                watch.perOperation("lottery.draw", MILLION, Effort.FORKS),
                watch.perOperation("lottery.drawLinear", MILLION, Effort.FORKS));
    }

    void measureNodes(List<String> works) throws IOException {
        for (String work : works) {
            String kernel = "nodes.kernel work=" + work;
            String flat = "nodes.flat work=" + work;
            Estimate small = watch.perJob(kernel, 10_000, Effort.WELL_WARMED_FORKS);
            boolean plans = !work.equals("easy");
            rows.faster(
                    "on 128 nodes, 10,000, " + work,
                    FLAT_NODES,
                    small,
                    watch.perJob(flat, 10_000, plans ? Effort.WELL_WARMED_FORKS : Effort.ONCE));
            rows.within(
                    "on 128 nodes, 10,000, " + work + ", `pack`",
                    "itself with `first-fit`",
                    watch.perJob("nodes.pack work=" + work, 10_000, Effort.WELL_WARMED_FORKS),
                    small);
            if (plans) {
                rows.faster(
                        "on 128 nodes, 100,000, " + work,
                        FLAT_NODES,
                        watch.perJob(kernel, 100_000, Effort.FEW_OPERATIONS),
                        watch.perJob(flat, 100_000, Effort.ONCE));
                rows.within(
                        "on 128 nodes, 1,000,000, " + work, ITSELF, watch.perJob(kernel, MILLION, Effort.ONCE), small);
            }
        }
    }

    void countMemory() {
        long allocated = Memory.scenarios().stream()
                .mapToLong(Memory.Scenario::steadyBytes)
                .sum();
        rows.count("allocation in steady state, with admission and preemption", (double) allocated, "bytes");
        rows.count("heap for 1,000,000 planned jobs", Memory.heapForPlanned(watch.actual(MILLION)) / 1e6, "MB");
    }

    /** Call it after {@link #measure}, whose points it shares. */
    CostPlot plot() throws IOException {
        CostPlot plot = new CostPlot();
        if (watch.has(YARN)) {
            plot.add("Hadoop YARN", "#7b3294", false, points(YARN, 10_000));
        }
        plot.add("Flat arrays, any widths", "#c85200", true, points(FLAT_ANY, 100_000));
        plot.add("Flat arrays", "#c85200", false, points(FLAT, 100_000));
        plot.add("Slotwise, any widths", "#1170aa", true, points(TREE_ANY, MILLION));
        plot.add("Slotwise", "#1170aa", false, points(TREE, MILLION));
        return plot;
    }

    private void fills() throws IOException {
        if (watch.has(YARN)) {
            rows.faster("fill, 10,000", "YARN", fill(TREE, 10_000), watch.perJob(YARN, 10_000, Effort.COLD_FORKS));
        }
        rows.faster("fill, 100,000", ARRAYS, fill(TREE, 100_000), watch.perJob(FLAT, 100_000, Effort.COLD_FORKS));
        rows.faster(
                "fill, 100,000, any widths",
                ARRAYS,
                fill(TREE_ANY, 100_000),
                watch.perJob(FLAT_ANY, 100_000, Effort.COLD_FORKS));
        rows.within("fill, 1,000,000", ITSELF, fill(TREE, MILLION), fill(TREE, 10_000));
        rows.within("fill, 1,000,000, any widths", ITSELF, fill(TREE_ANY, MILLION), fill(TREE_ANY, 10_000));
        rows.within("fill, 100, varied sets", ARRAYS, fill(TREE, 100), fill(FLAT, 100));
    }

    private Estimate fill(String benchmark, int size) throws IOException {
        return watch.perJob(benchmark, size, size < MILLION ? Effort.FORKS : Effort.LONG_FORKS);
    }

    private List<CostPlot.Point> points(String benchmark, int largest) throws IOException {
        List<CostPlot.Point> points = new ArrayList<>();
        for (int size = 100; size <= largest; size *= 10) {
            points.add(new CostPlot.Point(
                    watch.actual(size),
                    watch.perJob(benchmark, size, Effort.ONE_FORK).value()));
        }
        return points;
    }
}
