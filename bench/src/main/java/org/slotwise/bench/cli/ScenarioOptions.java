package org.slotwise.bench.cli;

import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slotwise.bench.input.InputException;
import org.slotwise.bench.input.Source;
import org.slotwise.bench.replay.Scenario;
import org.slotwise.bench.replay.Site;
import org.slotwise.bench.workload.Job;
import org.slotwise.bench.workload.Workload;
import org.slotwise.bench.workload.format.Format;
import org.slotwise.bench.workload.format.ReadOptions;
import org.slotwise.bench.workload.generator.BatchGenerator;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say which jobs run on which machine. */
final class ScenarioOptions {
    private static final int MOST_POOLS = 63;

    @Option(
            names = "--format",
            paramLabel = "NAME",
            description = "swf, lwf, csv, sacct or json. Default: by the name.")
    private @Nullable Format format;

    @Option(names = "--capacity", paramLabel = "N", description = "The machine's units. Default: the file's own.")
    private @Nullable Long capacity;

    @Option(names = "--pool", paramLabel = "NAME=N", split = ",", description = "The size of a further pool.")
    private Map<String, Long> pools = new LinkedHashMap<>();

    @Option(
            names = "--suspend-time",
            paramLabel = "T",
            converter = DurationConverter.class,
            description = "How long a job holds its units while it suspends. Default: 0.")
    private long suspendTime;

    @Option(
            names = "--resume-time",
            paramLabel = "T",
            converter = DurationConverter.class,
            description = "How long a job holds its units while it resumes. Default: 0.")
    private long resumeTime;

    @Option(
            names = "--deadline-factor",
            paramLabel = "F",
            description = "Make every job a suspendable deadline job, due at submission + F x limit.")
    private @Nullable Double deadlineFactor;

    @Option(
            names = "--default-limit",
            paramLabel = "T",
            converter = DurationConverter.class,
            description = "The limit of jobs that have none. Default: their run time.")
    private @Nullable Long defaultLimit;

    @Option(names = "--skip-cancelled", description = "Leave out jobs that were cancelled before they ran.")
    private boolean skipCancelled;

    @Option(names = "--partition", paramLabel = "P", description = "Keep only the jobs of these partitions, as in a,b.")
    private @Nullable String partition;

    @Mixin
    private WindowOptions window = new WindowOptions();

    /** Reads the file, or without one takes the built-in workload, and prints its warnings. */
    Scenario load(@Nullable String file, PrintWriter err) {
        Workload workload = read(file);
        for (Job job : workload.jobs()) {
            if (job.ending() == Job.Ending.UNKNOWN) {
                throw new UsageException(workload.name() + ": job " + InputException.quote(job.id())
                        + " has neither a delay profile nor a walltime, so its run time is unknown");
            }
        }
        return scenarioOf(workload, err);
    }

    /** The same for an audit, which does without run times that the file lacks. */
    Scenario loadToAudit(String file, PrintWriter err) {
        return scenarioOf(read(file), err);
    }

    private Workload read(@Nullable String file) {
        checkValues();
        ReadOptions options = new ReadOptions(
                format,
                defaultLimit,
                skipCancelled,
                partition,
                List.copyOf(poolSizes().keySet()),
                null,
                false);
        return file == null ? builtIn() : Format.read(Source.of(file), options);
    }

    private Scenario scenarioOf(Workload workload, PrintWriter err) {
        Site machine = new Site(capacityFor(workload), poolsFor(workload), suspendTime, resumeTime);
        Scenario scenario = new Scenario(
                deadlineFactor == null ? workload : workload.withDeadlineFactor(deadlineFactor),
                machine,
                window.windowOf(workload));
        workload.warnings().forEach(warning -> warn(err, warning));
        poolSizes().keySet().stream()
                .filter(pool -> !isNeeded(pool, workload))
                .sorted()
                .forEach(pool -> warn(
                        err,
                        "--pool " + pool + " has no effect: "
                                + (workload.epoch() == null ? "there is no column res." : "no job's AllocTRES has ")
                                + pool));
        return scenario;
    }

    private static boolean isNeeded(String pool, Workload workload) {
        int index = workload.pools().indexOf(pool);
        return index >= 0
                && (workload.epoch() == null || workload.jobs().stream().anyMatch(job -> job.need(index) > 0));
    }

    static void warn(PrintWriter err, String warning) {
        err.println("slotwise: warning: " + TextTable.printable(warning));
    }

    private void checkValues() {
        if (capacity != null) {
            requireRange("--capacity", capacity, 1, Integer.MAX_VALUE);
        }
        pools.forEach((name, size) -> requireRange("--pool " + name, size, 1, Integer.MAX_VALUE));
        requireRange("--suspend-time", suspendTime, 0, Long.MAX_VALUE / 8);
        requireRange("--resume-time", resumeTime, 0, Long.MAX_VALUE / 8);
        if (defaultLimit != null) {
            requireRange("--default-limit", defaultLimit, 1, Long.MAX_VALUE);
        }
        if (deadlineFactor != null && !(deadlineFactor > 0 && Double.isFinite(deadlineFactor))) {
            throw new UsageException("--deadline-factor must be a number above 0, not " + deadlineFactor);
        }
    }

    private Workload builtIn() {
        if (format != null || partition != null) {
            throw new UsageException((format != null ? "--format" : "--partition")
                    + " needs a file to read; give its name, or - for standard input");
        }
        return BatchGenerator.builtIn().workload();
    }

    private long capacityFor(Workload workload) {
        if (capacity != null) {
            return capacity;
        }
        return workload.capacity()
                .orElseThrow(() -> new UsageException(
                        workload.name() + ": the file does not say how large the machine is; give --capacity N"));
    }

    private Map<String, Long> poolSizes() {
        Map<String, Long> sizes = new LinkedHashMap<>();
        pools.forEach((name, size) -> sizes.put(name.strip().toLowerCase(Locale.ROOT), size));
        return sizes;
    }

    private Map<String, Long> poolsFor(Workload workload) {
        Map<String, Long> sizes = poolSizes();
        if (workload.pools().size() > MOST_POOLS) {
            throw new UsageException(workload.name() + ": a machine has at most " + MOST_POOLS + " further pools");
        }
        for (String pool : workload.pools()) {
            if (!sizes.containsKey(pool)) {
                throw new UsageException(
                        workload.name() + ": the column res." + pool + " needs a pool; give --pool " + pool + "=N");
            }
        }
        return sizes;
    }

    static void requireRange(String option, long value, long least, long most) {
        if (value < least || value > most) {
            throw new UsageException(option + " must be from " + least + " to " + most + ", not " + value);
        }
    }
}
