package org.slotwise.bench.workload.format;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.slotwise.bench.input.Column;
import org.slotwise.bench.input.CsvTable;
import org.slotwise.bench.input.InputException;
import org.slotwise.bench.input.Row;
import org.slotwise.bench.input.Source;
import org.slotwise.bench.workload.Job;

/** Reads the output of Slurm's {@code sacct --parsable2} and {@code --parsable}. Ticks are seconds. */
final class SacctReader {
    private static final long HIGHEST_PRIORITY = 0xFFFF_FFFFL;
    private static final Pattern UNFINISHED = Pattern.compile("(?i)PEND|RUNN|SUSP");
    private static final List<String> NO_LIMIT = List.of("", "unlimited", "partition_limit", "infinite", "invalid");

    private final WorkloadBuilder workload;
    private final Row header;
    private final Column id;
    private final Column submit;
    private final Column eligible;
    private final Column start;
    private final Column end;
    private final Column elapsed;
    private final Column limit;
    private final Column cpus;
    private final Column state;
    private final Column partition;
    private final Column user;
    private final Column priority;
    private final Map<String, Integer> runsOfId = new HashMap<>();
    private long firstSubmission = Long.MAX_VALUE;
    private int priorityBase;

    private SacctReader(CsvTable table, WorkloadBuilder workload) {
        this.workload = workload;
        header = table.names();
        id = table.column("JobID", "JobIDRaw");
        submit = table.column("Submit");
        eligible = table.column("Eligible");
        start = table.column("Start");
        end = table.column("End");
        elapsed = table.column("ElapsedRaw", "Elapsed");
        limit = table.column("TimelimitRaw", "Timelimit");
        cpus = table.column("NCPUS", "AllocCPUS", "ReqCPUS");
        state = table.column("State");
        partition = table.column("Partition");
        user = table.column("User", "UID");
        priority = table.column("Priority");
    }

    static void read(Source source, WorkloadBuilder workload) {
        try (CsvTable table = open(source)) {
            SacctReader reader = new SacctReader(table, workload);
            reader.checkColumns();
            for (Row row : table) {
                reader.readRow(row);
            }
            workload.warnAll(table.rowWarnings());
            workload.replaceAll(reader::rebase);
        }
    }

    private static CsvTable open(Source source) {
        try {
            return CsvTable.open(source, "Submit");
        } catch (InputException e) {
            throw e.line() == InputException.NO_LINE
                    ? e
                    : e.withAdvice("run sacct with --parsable2, a header and Submit in --format");
        }
    }

    private void checkColumns() {
        List<String> missing = new ArrayList<>();
        if (!id.isPresent()) {
            missing.add("JobID");
        }
        if (!cpus.isPresent()) {
            missing.add("NCPUS");
        }
        if (!start.isPresent() && !elapsed.isPresent()) {
            missing.add("Start");
        }
        if (!end.isPresent() && !(elapsed.isPresent() && state.isPresent())) {
            missing.add("End");
        }
        if (!partition.isPresent() && workload.options().partition() != null) {
            missing.add("Partition");
        }
        if (!missing.isEmpty()) {
            throw header.error("the header lacks " + String.join(", ", missing) + "; add to sacct's --format");
        }
        if (!limit.isPresent()) {
            workload.warn(header.line(), "the header lacks Timelimit, so no job has a limit");
        }
    }

    private void readRow(Row row) {
        if (row.cells().size() != header.cells().size()) {
            throw row.error("the line has " + row.cells().size() + " fields but the header has "
                    + header.cells().size() + "; it is cut off, or a field such as JobName holds the separator");
        }
        if (row.parse(id, text -> text.contains("."))) {
            return; // A step is part of a job that has a line of its own.
        }
        if (workload.keepsPartition(row.text(partition)) && hasRun(row)) {
            readJob(row);
        } else {
            workload.skip();
        }
    }

    private boolean hasRun(Row row) {
        if ((start.isPresent() && !isSet(row, start))
                || (end.isPresent() && !isSet(row, end))
                || UNFINISHED.matcher(row.text(state)).lookingAt()
                || count(row) == 0) {
            return false;
        }
        // Older releases give a job that was cancelled in the queue a start equal to its end.
        return !(row.text(state).toUpperCase(Locale.ROOT).startsWith("CANCEL") && runTime(row) == 0);
    }

    private void readJob(Row row) {
        long submitted = time(row, submit);
        long earliest = isSet(row, eligible) ? Math.max(time(row, eligible), submitted) : submitted;
        Job job = workload.job(uniqueId(row), submitted, count(row), limit(row), runTime(row))
                .earliest(earliest)
                .priority(negatedPriority(row))
                .user(workload.user(row.text(user)))
                .recordedWait(start.isPresent() ? Math.max(time(row, start) - earliest, 0) : Job.NOT_RECORDED)
                .build();
        workload.add(row.line(), job);
        firstSubmission = Math.min(firstSubmission, submitted);
    }

    /** Slurm's priorities are unsigned. One past the range of an int wraps here, and wraps back in {@link #rebase}. */
    private int negatedPriority(Row row) {
        long urgency = row.has(priority) ? row.atLeast(priority, 0) : 0;
        if (urgency > HIGHEST_PRIORITY) {
            throw row.error(priority, "must be at most " + HIGHEST_PRIORITY);
        }
        if (urgency > Integer.MAX_VALUE) {
            priorityBase = Integer.MAX_VALUE;
        }
        return (int) -urgency;
    }

    private Job rebase(Job job) {
        return job.toBuilder()
                .submit(job.submit() - firstSubmission)
                .earliest(job.earliest() - firstSubmission)
                .priority(priorityBase + job.priority())
                .build();
    }

    private String uniqueId(Row row) {
        String name = row.text(id);
        int run = runsOfId.merge(name, 1, Integer::sum);
        if (run == 1) {
            return name;
        }
        workload.warn(
                row.line(), "job ids repeat, as after a requeue; later runs are read as jobs ID#2, ID#3 and so on");
        return name + "#" + run;
    }

    /** Elapsed is preferred: it leaves out time spent suspended, and no change of the clocks affects it. */
    private long runTime(Row row) {
        if (row.has(elapsed) && !row.text(elapsed).equalsIgnoreCase("INVALID")) {
            return isRaw(elapsed) ? row.atLeast(elapsed, 0) : row.parse(elapsed, Times::slurmDuration);
        }
        long run = time(row, end) - time(row, start);
        if (run < 0) {
            throw row.error(end, "is before Start; if the clocks went back, " + Times.USE_EPOCH_SECONDS);
        }
        return run;
    }

    private long limit(Row row) {
        if (NO_LIMIT.contains(row.text(limit).toLowerCase(Locale.ROOT))) {
            return WorkloadBuilder.NO_LIMIT;
        }
        return row.parse(limit, isRaw(limit) ? Times::minutes : Times::slurmDuration);
    }

    private long count(Row row) {
        if (row.text(cpus).endsWith("K")) {
            throw row.error(cpus, "is rounded; export with --noconvert");
        }
        return row.atLeast(cpus, 0);
    }

    private static boolean isRaw(Column column) {
        return column.name().endsWith("Raw");
    }

    private static boolean isSet(Row row, Column column) {
        String text = row.text(column);
        return !(text.isEmpty() || text.equalsIgnoreCase("Unknown") || text.equalsIgnoreCase("None"));
    }

    private long time(Row row, Column column) {
        return row.parse(column, Times::instant);
    }
}
