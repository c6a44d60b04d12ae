package org.slotwise.engine;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;
import org.slotwise.Seeded;
import org.slotwise.engine.CompressionHistory.Load;
import org.slotwise.engine.base.Discipline;
import org.slotwise.engine.base.Machine;
import org.slotwise.engine.base.Order;
import org.slotwise.engine.base.Rules;
import org.slotwise.engine.base.Timing;
import org.slotwise.engine.compress.Compression;
import org.slotwise.engine.plan.MovableSlots;
import org.slotwise.job.Node;
import org.slotwise.job.NodePlacement;
import org.slotwise.job.Request;

/** Each fast way to compress gives the starts and the profiles of the plain one. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF)
@StatisticsReport(onFailureOnly = true)
@AddLifecycleHook(Seeded.class)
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

    @Property(tries = 80, seed = "6")
    void treeSweepUnderLimitsEqualsPlainCompression(@ForAll("loads") Load load, @ForAll long seed) {
        CompressionHistory history = new CompressionHistory(load, seed, Compression::run).withLimits();
        history.run(INSTANTS);
        cover("slides", history.slides);
        cover("jumps", history.jumps);
    }

    @Property(tries = 40, seed = "3")
    void flatSweepThatStopsEarlyEqualsPlainCompression(@ForAll("loads") Load load, @ForAll long seed) {
        run(load, seed, compression -> compression.run(ANY, 1));
    }

    @Property(tries = 60, seed = "5")
    void flatSweepOfTheFrontEqualsPlainCompression(@ForAll("boundedLoads") Load load, @ForAll long seed) {
        new CompressionHistory(load, seed, compression -> compression.run(0, ANY)).run(INSTANTS);
    }

    /** The units and pool 1 lie on nodes, pool 2 does not, and half of the jobs are under a limit. */
    @Property(tries = 2, seed = "6")
    void rebuildOnNodesEqualsPlainCompression(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Engine engine = engineOnNodes();
        int limited = engine.accounts().add("limited");
        int other = engine.accounts().add("other");
        engine.accounts().limit(limited, 0, 24);
        long[] handles = new long[5000];
        for (int job = 0; job < handles.length; job++) {
            long chunks = 1L + random.nextInt(3);
            handles[job] = engine.submit(new Request()
                    .chunks((int) chunks)
                    .width(chunks * (1 + random.nextInt(8)))
                    .need(1, chunks * random.nextInt(3))
                    .need(2, random.nextInt(3))
                    .limit(1 + random.nextInt(100))
                    .account(random.nextBoolean() ? limited : other));
        }
        engine.dispatch();
        IntStream.range(0, handles.length / 5).forEach(job -> engine.cancel(handles[5 * job]));
        Compression compression = engine.parts.compression;
        compression.runAsTrial();
        List<Long> plain = startsNodesAndTotals(engine);
        engine.plan.undo(0);
        compression.run();
        assertEquals(plain, startsNodesAndTotals(engine));
        assertEquals(1, compression.rebuilds());
    }

    private static Engine engineOnNodes() {
        List<Node> nodes = IntStream.range(0, 8)
                .mapToObj(node -> Node.of("n" + node, 8).withPool(1, 4))
                .toList();
        List<Long> pools = new ArrayList<>(List.of(0L, 0L, 8L));
        long nodePools = Machine.addUpNodes(nodes, pools);
        Machine machine = new Machine(pools, new Timing(0, 1, 0, 0, false), 0, false, nodePools, NodePlacement.PACK);
        Engine engine = new Engine(machine, new Rules(Discipline.PLAN, Order.RANK, Map.of()), Engine.NO_LISTENER, 0);
        engine.bookings.addNodes(nodes);
        return engine;
    }

    private static List<Long> startsNodesAndTotals(Engine engine) {
        List<Long> numbers = new ArrayList<>();
        engine.plan.visitSlots((row, placement, start, end, width) -> {
            numbers.add(start);
            engine.bookings.nodes().placements.visit(placement, (node, chunks) -> numbers.add(10L * node + chunks));
            IntStream.range(0, 3)
                    .forEach(pool -> numbers.add(engine.bookings.pool(pool).freeAt(start)));
        });
        return numbers;
    }

    /** Arrays wait behind one job that fills the machine, so neighbours differ in their start, width or length alone. */
    @Property(tries = 20, seed = "4")
    void aRunOfLikeJobsEndsAtTheFirstThatDiffers(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Machine machine = new Machine(List.of(1000L), new Timing(0, 1, 0, 0, false), 0, false, 0, NodePlacement.PACK);
        Engine engine = new Engine(machine, new Rules(Discipline.PLAN, Order.RANK, Map.of()), (job, tag) -> {}, 0);
        engine.submit(new Request().width(1000).limit(9));
        for (int array = 0; array < 20; array++) {
            Request request = new Request().width(1 + random.nextInt(2)).limit(1 + random.nextInt(2));
            IntStream.range(0, random.nextInt(200)).forEach(member -> engine.submit(request));
        }
        MovableSlots movable = engine.parts.plan.movable;
        movable.settleFirst(ANY);
        IntFunction<List<Long>> terms =
                entry -> List.of(movable.start(entry), movable.length(entry), (long) movable.width(entry));
        int end = movable.firstAfter(Long.MAX_VALUE);
        for (int entry = end - 1, endOfRun = end; entry >= movable.firstEntry(); entry--) {
            endOfRun = entry + 1 < end && terms.apply(entry).equals(terms.apply(entry + 1)) ? endOfRun : entry + 1;
            assertEquals(endOfRun, movable.endOfLike(entry, end));
        }
    }

    @Provide
    Arbitrary<Load> loads() {
        return loads(Arbitraries.of(1, 1, 1, 3), Arbitraries.of(ANY, ANY, ANY, ANY, ANY, 20));
    }

    /** One pool, and only the first few jobs are compressed. */
    @Provide
    Arbitrary<Load> boundedLoads() {
        return loads(Arbitraries.just(1), Arbitraries.of(1, 3, 20, 100));
    }

    private static Arbitrary<Load> loads(Arbitrary<Integer> pools, Arbitrary<Integer> compressFirst) {
        return Combinators.combine(
                        pools,
                        Arbitraries.of(4, 64, 5000),
                        Arbitraries.of(8, 40, 300),
                        Arbitraries.of(6, 1000),
                        Arbitraries.of(1, 12, 100),
                        Arbitraries.of(false, false, true),
                        Arbitraries.of(false, true),
                        compressFirst)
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
