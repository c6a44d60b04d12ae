package org.slotwise.engine;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.slotwise.engine.base.Ticks.NEVER;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.slotwise.engine.base.Discipline;
import org.slotwise.engine.base.Machine;
import org.slotwise.engine.base.Order;
import org.slotwise.engine.base.Rules;
import org.slotwise.engine.base.Setting;
import org.slotwise.engine.base.Timing;
import org.slotwise.engine.capacity.FreedTime;
import org.slotwise.engine.capacity.Pool;
import org.slotwise.engine.compress.Compression;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.jobs.RowHeap;
import org.slotwise.engine.jobs.Stage;
import org.slotwise.job.Kind;
import org.slotwise.job.NodePlacement;
import org.slotwise.job.Preemption;
import org.slotwise.job.Request;

/** A seeded history of one engine, in which each compression is first tried the plain way, undone, and compared. */
final class CompressionHistory {
    /** What the history is made of. Jobs come in runs of up to {@code alike}, and {@code live} adds a host's mishaps. */
    record Load(int pools, int capacity, int jobs, int longest, int alike, boolean slack, boolean live, int first) {}

    int slides;
    int jumps;
    int massMoves;
    int rebuilds;

    private final Load load;
    private final SplittableRandom random;
    private final Engine engine;
    private final Wiring state;
    private final JobTable jobs;
    private final Compression compression;
    private final Consumer<Compression> way;
    private final List<Runnable> recoveries = new ArrayList<>();
    private int[] accounts = {};

    CompressionHistory(Load load, long seed, Consumer<Compression> way) {
        this.load = load;
        this.way = way;
        random = new SplittableRandom(seed);
        List<Long> pools = Collections.nCopies(load.pools, (long) load.capacity);
        Timing timing = new Timing(load.live ? random.nextInt(3) : 0, 1, 0, 0, false);
        Machine machine = new Machine(pools, timing, 0, load.live, 0, NodePlacement.PACK);
        Rules rules = new Rules(load.slack ? Discipline.PLAN_WITH_SLACK : Discipline.PLAN, Order.RANK, Map.of())
                .with(Setting.SLACK, (long) load.longest)
                .with(Setting.WORK_LIMIT, 50L)
                .with(Setting.COMPRESS_FIRST, (long) load.first);
        engine = new Engine(machine, rules.checked(), Engine.NO_LISTENER, 0);
        state = engine.parts;
        jobs = state.jobs;
        state.bookings.totals.search.rememberAfter(0);
        compression = state.compression;
    }

    /** Spreads the jobs over three accounts: one whose limit seldom binds, one whose limit often does, and one with none. */
    CompressionHistory withLimits() {
        accounts = new int[] {
            engine.accounts().add("seldom"),
            engine.accounts().add("often"),
            engine.accounts().add("never")
        };
        engine.accounts().limit(accounts[0], 0, load.capacity - load.capacity / 8);
        changeLimit();
        return this;
    }

    private void changeLimit() {
        engine.accounts().limit(accounts[1], 0, load.capacity / 2 + random.nextInt(load.capacity));
    }

    private long[] starts() {
        return IntStream.range(0, jobs.rows()).mapToLong(state.plan::start).toArray();
    }

    void run(int instants) {
        for (int instant = 0; instant < instants; instant++) {
            while (jobs.live() < load.jobs) {
                submitAlike();
            }
            engine.dispatch();
            advance();
            for (int ends = random.nextInt(12) == 0 ? load.jobs / 8 : 1; ends > 0; ends--) {
                endSomeJob();
            }
            if (load.live) {
                disturb();
            }
            compareCompressions();
        }
    }

    private void submitAlike() {
        Request request = someRequest();
        for (int count = 1 + random.nextInt(load.alike); count > 0; count--) {
            request.earliest(engine.now()
                    + (random.nextInt(Math.max(12, load.alike)) == 0 ? random.nextLong(10L * load.longest) : 0));
            engine.submit(request);
        }
    }

    private Request someRequest() {
        Request request = new Request().width(amount()).limit(1 + random.nextInt(load.longest));
        for (int pool = 1; pool < load.pools; pool++) {
            request.need(pool, random.nextBoolean() ? 0 : amount());
        }
        if (accounts.length > 0) {
            request.account(accounts[random.nextInt(accounts.length)]);
        }
        return load.live && random.nextInt(load.jobs) == 0 ? request.limit(Request.UNLIMITED) : request;
    }

    private int amount() {
        return 1 + random.nextInt(Math.max(1, load.capacity >> random.nextInt(5)));
    }

    /** Moves the clock, in a live history sometimes too far, and finishes what has reached its limit. */
    private void advance() {
        long tick = engine.now() + random.nextInt(load.longest / 2);
        engine.advanceTo(load.live && random.nextInt(10) == 0 ? tick : Math.min(tick, engine.nextEvent()));
        while (state.runs.ending.firstTime() <= engine.now()) {
            engine.finish(jobs.handle(state.runs.ending.first()));
        }
    }

    private void endSomeJob() {
        RowHeap running = state.runs.ending;
        boolean finishes = running.size() > 0 && random.nextBoolean();
        int row = finishes ? running.rowAt(random.nextInt(running.size())) : random.nextInt(jobs.rows());
        if (jobs.stage(row) != Stage.FREE) {
            engine.cancel(jobs.handle(row));
        }
    }

    private void disturb() {
        long from = engine.now() + random.nextLong(5L * load.longest);
        long until = from + 1 + random.nextLong(3L * load.longest);
        int row = random.nextInt(jobs.rows());
        Request lease = someRequest().earliest(from).preemption(Preemption.SUSPENDABLE);
        switch (random.nextInt(10)) {
            case 0 -> engine.submit(lease.kind(Kind.RESERVATION));
            case 1 -> engine.submit(lease.kind(Kind.DEADLINE).deadline(until + 20L * load.longest));
            case 2 -> engine.adoption.adoptPlanned(someRequest(), from);
            case 3, 4 -> loseOrRegain(from, until);
            case 5, 6 -> {
                if (jobs.stage(row) == Stage.PLANNED) {
                    engine.changes.changeLimit(jobs.handle(row), 1 + random.nextInt(load.longest), true);
                }
            }
            default -> {
                if (accounts.length > 0) {
                    changeLimit();
                }
            }
        }
    }

    private void loseOrRegain(long from, long until) {
        CapacityChanges capacity = engine.capacity;
        int pool = random.nextInt(load.pools);
        int unit = random.nextInt(load.capacity);
        if (!recoveries.isEmpty()) {
            recoveries.remove(0).run();
        } else if (random.nextBoolean()) {
            capacity.takeDown(pool, 1 + unit / 2, from, until);
            recoveries.add(() -> capacity.bringUp(pool, 1 + unit / 2, from, until));
        } else {
            capacity.takeDownUnit(unit);
            recoveries.add(() -> capacity.bringUpUnit(unit));
        }
    }

    private void compareCompressions() {
        FreedTime.Cursor freed = compression.freed();
        long[] before = starts();
        long freedFrom = freed.from();
        long freedUntil = freed.until();
        compression.runAsTrial();
        long[] starts = starts();
        long[] ends = ends();
        long[][] steps = steps();
        state.plan.undo(0);
        freed.clear(); // The trial must not tell the fast way where to look.
        freed.add(freedFrom, freedUntil);

        rebuilds -= compression.rebuilds();
        way.accept(compression);
        rebuilds += compression.rebuilds();
        state.bookings.freed.setNeedsCompression(false);

        assertArrayEquals(starts, starts(), "starts");
        assertArrayEquals(ends, ends(), "ends");
        assertArrayEquals(steps, steps(), "profiles");
        checkAgenda();
        countMoves(before);
    }

    private void checkAgenda() {
        List<Integer> expected = IntStream.range(0, jobs.rows())
                .filter(row -> jobs.stage(row) == Stage.PLANNED && !jobs.isGuaranteed(row))
                .boxed()
                .sorted((a, b) -> jobs.compare(state.plan.start(a), a, state.plan.start(b), b))
                .toList();
        IntArrayList listed = new IntArrayList();
        state.plan.movable.listFirst(Integer.MAX_VALUE, listed);
        assertEquals(expected, listed, "the movable's own order");
        state.plan.movable.listAll(listed);
        assertEquals(expected, listed, "the movable jobs sorted");
    }

    private void countMoves(long[] before) {
        int moved = 0;
        for (int row = 0; row < jobs.rows(); row++) {
            if (state.plan.start(row) < before[row]) {
                moved++;
                slides += state.plan.end(row) > before[row] ? 1 : 0;
                jumps += state.plan.end(row) <= before[row] ? 1 : 0;
            }
        }
        massMoves += moved > Math.min(load.first, load.jobs) / 2 ? 1 : 0;
    }

    private long[] ends() {
        return IntStream.range(0, jobs.rows())
                .mapToLong(row -> state.plan.hasSlot(row) ? state.plan.end(row) : NEVER)
                .toArray();
    }

    private long[][] steps() {
        long[][] steps = new long[2 * load.pools][];
        for (int pool = 0; pool < load.pools; pool++) {
            Pool profile = state.bookings.pool(pool);
            steps[2 * pool] = new long[profile.breakpoints()];
            steps[2 * pool + 1] = new long[profile.breakpoints()];
            profile.getSteps(steps[2 * pool], steps[2 * pool + 1]);
        }
        return steps;
    }
}
