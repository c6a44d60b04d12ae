package org.slotwise.bench.speed;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.slotwise.bench.baseline.Trace;
import org.slotwise.bench.harness.Jmh;
import org.slotwise.bench.harness.Programs;
import org.slotwise.bench.jmh.Traces;
import org.slotwise.bench.workload.Job;
import org.slotwise.bench.workload.SwfWriter;

/**
 * The targets that are measured beside a plain scheduler from outside this repository, each run in a fresh JVM. That
 * program is started as {@code java PROGRAM LOG CAPACITY POLICY}, and its last line is {@code
 * jobs,total_wait,max_wait,mean_bounded_slowdown,checksum,deepest_queue,seconds}.
 */
final class ColdRows {
    private static final String AGAINST = "the plain scheduler";
    private static final int RUNS = 3;
    private static final double SECONDS_FOR_REPEATS = 100;

    private final Path program;
    private final Path scratch;
    private final TargetTable rows;

    ColdRows(Path program, Path scratch, TargetTable rows) throws IOException {
        this.program = program.toRealPath();
        this.scratch = scratch;
        this.rows = rows;
    }

    /** A trial leaves out RICC and has a tenth of the fill jobs. */
    void measure(Logs logs, boolean trial) throws IOException {
        Path curie = logs.of(Logs.CURIE);
        Path ricc = logs.of(Logs.RICC);
        Path fill = writeLog(Traces.named("fill", trial ? 10_000 : 100_000));
        row("replay of 100,000 fill jobs", fill, "easy", 25);
        row("replay of 100,000 fill jobs", fill, "conservative", 25);
        row("replay of Curie", curie, "conservative", 6);
        if (!trial) {
            row("replay of RICC", ricc, "easy", 25);
            row("replay of RICC", ricc, "conservative", 50);
        }
    }

    /** A baseline that takes minutes runs once, and is taken to vary as little as so long a run does. */
    private void row(String name, Path log, String policy, double target) throws IOException {
        String file = log.toAbsolutePath().toString();
        double[] kernel = new double[RUNS];
        List<Double> plain = new ArrayList<>();
        for (int run = 0; run < RUNS; run++) {
            String json = java(
                    "-XX:FreqInlineSize=100", // As the launcher starts it.
                    "-XX:InlineSmallCode=500",
                    "-cp",
                    Jmh.ownClassPath(),
                    "org.slotwise.bench.cli.Main",
                    "replay",
                    file,
                    "--policy",
                    policy,
                    "--json");
            JsonObject ours = JsonParser.parseString(json.substring(json.indexOf('{'), json.lastIndexOf('}') + 1))
                    .getAsJsonObject();
            kernel[run] = ours.get("kernel_seconds").getAsDouble();
            if (plain.isEmpty() || plain.get(0) * RUNS < SECONDS_FOR_REPEATS) {
                plain.add(plainSeconds(file, policy, ours));
            }
        }
        Estimate baseline = plain.size() == 1
                ? new Estimate(plain.get(0), 0)
                : Estimate.of(plain.stream().mapToDouble(Double::doubleValue).toArray());
        rows.faster(
                name + ", `" + policy + "`",
                AGAINST,
                target,
                Estimate.of(kernel).per(1e-9),
                baseline.per(1e-9));
    }

    private double plainSeconds(String log, String policy, JsonObject ours) throws IOException {
        String output = java(program.toString(), log, ours.get("capacity").getAsString(), policy);
        String[] theirs =
                output.strip().lines().reduce("", (earlier, last) -> last).split(",", -1);
        if (theirs.length != 7) {
            throw new IOException(program + ": its last line does not have seven figures");
        }
        if (!theirs[1].equals(ours.get("total_wait").getAsString())
                || !theirs[4].equals(ours.get("checksum").getAsString())) {
            throw new IOException(log + ": the two schedules differ under " + policy + ", so no ratio counts");
        }
        return Double.parseDouble(theirs[6]);
    }

    private static String java(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(Programs.JAVA));
        command.addAll(List.of(arguments));
        Programs.Exit exit = Programs.run(Path.of("").toAbsolutePath(), command);
        if (exit.status() != 0) {
            throw new IOException(String.join(" ", command) + " failed: " + exit.lineWith("Exception"));
        }
        return exit.output();
    }

    private Path writeLog(Trace trace) throws IOException {
        Path log = scratch.resolve("fill.swf");
        List<Job> jobs = IntStream.range(0, trace.size())
                .mapToObj(job -> Job.builder(String.valueOf(job + 1), 0, trace.width[job], trace.limit[job])
                        .user("1")
                        .build())
                .toList();
        try (Writer out = Files.newBufferedWriter(log)) {
            SwfWriter.write(jobs, trace.capacity, out);
        }
        return log;
    }
}
