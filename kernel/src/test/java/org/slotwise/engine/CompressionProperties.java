package org.slotwise.engine;

import java.util.function.Consumer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;
import org.slotwise.engine.CompressionHistory.Load;
import org.slotwise.engine.compress.Compression;

/** Each fast way to compress gives the starts and the profiles of the plain one. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF)
@StatisticsReport(onFailureOnly = true)
class CompressionProperties {
    private static final int INSTANTS = Boolean.getBoolean("slotwise.long") ? 1500 : 60;
    private static final int ANY = Integer.MAX_VALUE;

    @Property(tries = 80, seed = "1")
    void flatSweepEqualsPlainCompression(@ForAll("loads") Load load, @ForAll long seed) {
        run(load, seed, compression -> compression.run(ANY, ANY));
    }

    @Property(tries = 120, seed = "2")
    void treeSweepAndRebuildEqualPlainCompression(@ForAll("loads") Load load, @ForAll long seed) {
        int rebuilds = run(load, seed, compression -> compression.run(0, 0)).rebuilds;
        cover("building the plan again", rebuilds);
    }

    @Property(tries = 40, seed = "3")
    void flatSweepThatStopsEarlyEqualsPlainCompression(@ForAll("loads") Load load, @ForAll long seed) {
        run(load, seed, compression -> compression.run(ANY, 1));
    }

    @Provide
    Arbitrary<Load> loads() {
        return Combinators.combine(
                        Arbitraries.of(1, 1, 1, 3),
                        Arbitraries.of(4, 64, 5000),
                        Arbitraries.of(8, 40, 300),
                        Arbitraries.of(6, 1000),
                        Arbitraries.of(1, 12),
                        Arbitraries.of(false, false, true),
                        Arbitraries.of(false, true),
                        Arbitraries.of(ANY, ANY, ANY, ANY, ANY, 20))
                .as(Load::new);
    }

    private static CompressionHistory run(Load load, long seed, Consumer<Compression> way) {
        CompressionHistory history = new CompressionHistory(load, seed, way);
        history.run(INSTANTS);
        cover("slides", history.slides);
        cover("jumps", history.jumps);
        cover("most jobs moving at once", history.massMoves);
        return history;
    }

    private static void cover(String label, int times) {
        Statistics.label(label)
                .collect(times > 0)
                .coverage(coverage -> coverage.check(true).percentage(share -> share > 50));
    }
}
