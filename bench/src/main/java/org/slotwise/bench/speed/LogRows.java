package org.slotwise.bench.speed;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.slotwise.bench.baseline.Trace;
import org.slotwise.bench.jmh.Traces;

/** Warm replays of real logs, through the kernel and the flat scheduler by turns in this JVM. */
final class LogRows {
    static final List<String> POLICIES =
            List.of("fcfs", "first-fit", "easy", "conservative", "sjf", "ljf", "saf", "multi-queue");

    private static final double ROUND_NANOS = 1e9;
    private static final double LONGEST_WARMUP_NANOS = 10e9;
    private static final long QUIET_COMPILER_MILLIS = 20;
    private static final int WARMUP_JOBS = 30_000;
    private static final int TRIAL_JOBS = 2000;

    private record Pair(double kernel, double flat) {}

    private record Race(Estimate kernel, Estimate flat, Estimate ratio) {}

    private final Logs logs;
    private final boolean trial;
    private final List<Race> races = new ArrayList<>();

    LogRows(Logs logs, boolean trial) {
        this.logs = logs;
        this.trial = trial;
    }

    /** Adds a row for each log to a table with a column for each of {@link #POLICIES}. */
    void measure(MarkdownTable table) {
        Trace warmup = Traces.named("batch", trial ? TRIAL_JOBS : WARMUP_JOBS);
        POLICIES.forEach(policy -> race(warmup, policy));
        for (Path file : logs.files()) {
            String site = Logs.site(file);
            Trace trace = Traces.named(file.toString(), trial ? TRIAL_JOBS : Integer.MAX_VALUE);
            Stream<String> cells = POLICIES.stream().map(policy -> hasColdRow(site, policy) ? "" : cell(trace, policy));
            table.row(Stream.concat(Stream.of(site), cells).toArray(String[]::new));
        }
    }

    /** Adds the case that went worst for the kernel. */
    void addWorst(TargetTable rows) {
        Race worst = races.stream()
                .max(Comparator.comparingDouble(race -> race.ratio().value()))
                .orElseThrow();
        rows.within(
                "warm replay, worst of the other logs and policies",
                "a flat scheduler",
                1,
                worst.kernel(),
                worst.flat(),
                worst.ratio());
    }

    private static boolean hasColdRow(String site, String policy) {
        return switch (site) {
            case Logs.RICC -> policy.equals("easy") || policy.equals("conservative");
            case Logs.CURIE -> policy.equals("conservative");
            default -> false;
        };
    }

    private String cell(Trace trace, String policy) {
        Race race = race(trace, policy);
        races.add(race);
        return race.ratio().asRatio();
    }

    /** A first pair that takes many seconds is hardly touched by compilation, and is the only one. */
    private Race race(Trace trace, String policy) {
        long began = System.nanoTime();
        List<Pair> warm = pairsForOneRound(trace, policy);
        if (!trial && System.nanoTime() - began < LONGEST_WARMUP_NANOS) {
            warmUp(trace, policy, began);
            warm = pairsForOneRound(trace, policy);
        }
        return new Race(
                estimate(warm, Pair::kernel).per(trace.size()),
                estimate(warm, Pair::flat).per(trace.size()),
                estimate(warm, pair -> pair.kernel() / pair.flat()));
    }

    /** A new case sends some code back to the compiler, so it runs until a round passes with little compilation. */
    private void warmUp(Trace trace, String policy, long began) {
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        long before;
        do {
            before = compiler.getTotalCompilationTime();
            pairsForOneRound(trace, policy);
        } while (compiler.getTotalCompilationTime() - before > QUIET_COMPILER_MILLIS
                && System.nanoTime() - began < LONGEST_WARMUP_NANOS);
    }

    private List<Pair> pairsForOneRound(Trace trace, String policy) {
        List<Pair> pairs = new ArrayList<>();
        long began = System.nanoTime();
        do {
            pairs.add(pair(trace, policy));
        } while (!trial && System.nanoTime() - began < ROUND_NANOS);
        return pairs;
    }

    private static Pair pair(Trace trace, String policy) {
        long began = System.nanoTime();
        long ofKernel = Traces.replay(trace, policy);
        long between = System.nanoTime();
        long ofFlat = Traces.replayFlat(trace, policy);
        long ended = System.nanoTime();
        if (ofKernel != ofFlat) {
            throw new IllegalStateException("the kernel and the flat scheduler give different starts under " + policy);
        }
        return new Pair((double) (between - began), (double) (ended - between));
    }

    private static Estimate estimate(List<Pair> pairs, ToDoubleFunction<Pair> figure) {
        return Estimate.of(pairs.stream().mapToDouble(figure).toArray());
    }
}
