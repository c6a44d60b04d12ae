package org.slotwise.bench.workload.format;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.slotwise.bench.input.InputException;
import org.slotwise.bench.input.Limits;
import org.slotwise.bench.input.Source;
import org.slotwise.bench.workload.Job;
import org.slotwise.bench.workload.Workload;

/** Collects what a reader finds, and applies the rules and options that all formats share. */
final class WorkloadBuilder {
    /** Stands for the limit of a job that has none. */
    static final long NO_LIMIT = 0;

    private static final int PARTITIONS_NAMED = 20;

    private final Source source;
    private final ReadOptions options;
    private final List<Job> jobs = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private final Set<String> warned = new HashSet<>();
    private final Map<String, String> users = new HashMap<>();
    private final Map<String, Long> lineOfId = new HashMap<>();
    private final Set<String> otherPartitions = new TreeSet<>();
    private boolean partitionSeen;
    private OptionalLong capacity = OptionalLong.empty();
    private List<String> pools = List.of();
    private long skipped;
    private long withoutLimit;
    private long cutAtLimit;

    WorkloadBuilder(Source source, ReadOptions options) {
        this.source = source;
        this.options = options;
    }

    ReadOptions options() {
        return options;
    }

    /** Starts a job with a limit, and a run time from 1 to that limit. */
    Job.Builder job(String id, long submit, long width, long askedLimit, long runTime) {
        long run = Math.max(runTime, 1);
        long limit = askedLimit;
        if (askedLimit == NO_LIMIT) {
            withoutLimit++;
            limit = options.defaultLimit() == null ? run : options.defaultLimit();
        }
        if (run > limit) {
            cutAtLimit++;
        }
        return Job.builder(id, submit, width, limit).runTime(Math.min(run, limit));
    }

    void add(long line, Job job) {
        if (jobs.size() == Limits.JOBS) {
            throw source.error(line, "the file holds more than the limit of " + Limits.JOBS + " jobs");
        }
        jobs.add(job);
    }

    /** Adds a job of a format in which two jobs with one id are a mistake. */
    void addUnique(long line, Job job) {
        Long first = lineOfId.putIfAbsent(job.id(), line);
        if (first != null) {
            throw source.error(line, "id " + InputException.quote(job.id()) + " is already used on line " + first);
        }
        add(line, job);
    }

    void skip() {
        skipped++;
    }

    /** One copy of each user's name serves all their jobs. */
    String user(String name) {
        return users.computeIfAbsent(name, first -> first);
    }

    /** Whether the options keep a job of this partition. */
    boolean keepsPartition(String partition) {
        if (options.partition() == null || options.partition().equals(partition)) {
            partitionSeen = true;
            return true;
        }
        if (otherPartitions.size() < PARTITIONS_NAMED) {
            otherPartitions.add(partition);
        }
        return false;
    }

    void refusePartition(String format) {
        if (options.partition() != null) {
            throw source.error("--partition does not apply: " + format + " has no partitions");
        }
    }

    void capacity(long line, long units) {
        if (units < 1 || units > Integer.MAX_VALUE) {
            throw source.error(line, "the machine must have from 1 to " + Integer.MAX_VALUE + " units, not " + units);
        }
        capacity = OptionalLong.of(units);
    }

    void pools(List<String> names) {
        pools = names;
    }

    /** Warns of each cause once, at its first line. */
    void warn(long line, String cause) {
        if (warned.add(cause)) {
            warnings.add(source.warning(line, cause));
        }
    }

    void warnAll(List<String> worded) {
        warnings.addAll(worded);
    }

    /** Applies a change that could not be known before the last job was read. */
    void replaceAll(UnaryOperator<Job> change) {
        jobs.replaceAll(change);
    }

    Workload build() {
        String partition = options.partition();
        if (partition != null && !partitionSeen && !otherPartitions.isEmpty()) {
            throw source.error("no job is in partition " + InputException.quote(partition) + "; the file has "
                    + otherPartitions.stream().map(InputException::quote).collect(Collectors.joining(", ")));
        }
        if (jobs.isEmpty()) {
            throw source.error(skipped == 0 ? "the file holds no jobs" : "all " + skipped + " jobs were skipped");
        }
        return new Workload(source.name(), jobs, capacity, pools, skipped, withoutLimit, cutAtLimit, warnings);
    }
}
