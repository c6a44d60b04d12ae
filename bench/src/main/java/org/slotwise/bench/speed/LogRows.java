package org.slotwise.bench.speed;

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

    private static final int MOST_PAIRS = 7;
    private static final double NANOS_FOR_CASE = 1.5e9;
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

    /** The first pair adapts the compiled code to the case, and is dropped unless it alone took all the time. */
    private static Race race(Trace trace, String policy) {
        List<Pair> pairs = new ArrayList<>();
        for (long began = System.nanoTime();
                pairs.size() < MOST_PAIRS && (pairs.isEmpty() || System.nanoTime() - began < NANOS_FOR_CASE); ) {
            pairs.add(pair(trace, policy));
        }
        List<Pair> warm = pairs.subList(Math.min(1, pairs.size() - 1), pairs.size());
        return new Race(
                estimate(warm, Pair::kernel).per(trace.size()),
                estimate(warm, Pair::flat).per(trace.size()),
                estimate(warm, pair -> pair.kernel() / pair.flat()));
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
