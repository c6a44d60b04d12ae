package org.slotwise.bench.cli;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slotwise.bench.input.Source;
import org.slotwise.bench.workload.Job;
import org.slotwise.bench.workload.Workload;
import org.slotwise.bench.workload.format.Format;
import org.slotwise.bench.workload.format.ReadOptions;
import org.slotwise.bench.workload.format.SwfWriter;
import picocli.CommandLine.Option;

/** The options that make {@code bench} replay a user's log. */
@SuppressWarnings("NullAway.Init")
final class OwnLog {
    static final String SUITE = "replay.kernel";
    static final String FIRST_JOBS = "20000";

    @Option(
            names = "--workload",
            required = true,
            paramLabel = "FILE",
            description = "Time a replay of this log's first " + FIRST_JOBS + " jobs, or of -p size=N.")
    private String file;

    @Option(names = "--capacity", paramLabel = "N", description = "The log's machine. Default: the file's own.")
    private @Nullable Long capacity;

    /** Writes the log as SWF, which every revision can read, so that both sides of a run get the same jobs. */
    Path freeze(Path scratch) throws IOException {
        Workload workload = Format.read(Source.of(file), ReadOptions.DEFAULTS);
        long units = capacity != null
                ? capacity
                : workload.capacity()
                        .orElseThrow(() -> new UsageException(
                                file + ": the file does not say how large the machine is; give --capacity N"));
        ScenarioOptions.requireRange("--capacity", units, 1, Integer.MAX_VALUE);
        List<Job> jobs = workload.jobs();
        if (jobs.stream().noneMatch(job -> job.width() <= units)) {
            throw new UsageException(file + ": no job fits a machine of " + units + " units");
        }
        String name = String.valueOf(Path.of(file).getFileName()).replaceFirst("\\..*", "");
        Path log = Files.createDirectory(scratch.resolve("log")).resolve(name.replaceAll("[^\\w-]", "_") + ".swf");
        try (Writer out = Files.newBufferedWriter(log)) {
            SwfWriter.write(
                    IntStream.range(0, jobs.size())
                            .mapToObj(i -> plain(i + 1, jobs.get(i)))
                            .toList(),
                    units,
                    out);
        }
        return log;
    }

    private static Job plain(int number, Job job) {
        long limit = job.limit() == Job.UNLIMITED ? job.runTime() : job.limit();
        return Job.builder(String.valueOf(number), job.submit(), job.width(), limit)
                .runTime(job.runTime())
                .user("-1")
                .build();
    }
}
