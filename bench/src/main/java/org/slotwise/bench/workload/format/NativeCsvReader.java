package org.slotwise.bench.workload.format;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.slotwise.bench.input.Column;
import org.slotwise.bench.input.CsvTable;
import org.slotwise.bench.input.Limits;
import org.slotwise.bench.input.Row;
import org.slotwise.bench.input.Source;
import org.slotwise.bench.workload.Job;
import org.slotwise.job.Kind;
import org.slotwise.job.Preemption;

/** Reads the native CSV: one job to a row, with columns found by name. */
final class NativeCsvReader {
    static final String POOL_PREFIX = "res.";
    static final String UNLIMITED = "unlimited";

    private final WorkloadBuilder workload;
    private final Column id;
    private final Column submit;
    private final Column width;
    private final Column limit;
    private final Column runTime;
    private final Column priority;
    private final Column kind;
    private final Column earliest;
    private final Column deadline;
    private final Column preemption;
    private final Column tickets;
    private final Column budget;
    private final Column user;
    private final List<Column> pools = new ArrayList<>();
    private long rows;

    private NativeCsvReader(CsvTable table, WorkloadBuilder workload) {
        this.workload = workload;
        id = table.column("id");
        submit = table.column("submit");
        width = table.column("width");
        limit = table.column("limit");
        runTime = table.column("runtime");
        priority = table.column("priority");
        kind = table.column("kind");
        earliest = table.column("earliest");
        deadline = table.column("deadline");
        preemption = table.column("preemption");
        tickets = table.column("tickets");
        budget = table.column("budget");
        user = table.column("user");
    }

    static void read(Source source, WorkloadBuilder workload) {
        workload.refusePartition("the native CSV");
        try (CsvTable table = CsvTable.open(source, "submit", "width", "limit")) {
            NativeCsvReader reader = new NativeCsvReader(table, workload);
            reader.findPools(table);
            for (Row row : table) {
                reader.readJob(row);
            }
            workload.warnAll(table.warnings());
        }
    }

    private void findPools(CsvTable table) {
        Row header = table.names();
        List<String> names = new ArrayList<>();
        for (int i = 0; i < header.size(); i++) {
            if (header.cells().get(i).toLowerCase(Locale.ROOT).startsWith(POOL_PREFIX)) {
                String title = header.text(Column.at(i)).toLowerCase(Locale.ROOT);
                String name = title.substring(POOL_PREFIX.length()).strip();
                if (name.isEmpty()) {
                    throw header.error(Column.at(i), "needs the name of a pool, as in res.gpu");
                }
                if (names.size() == Limits.POOLS) {
                    throw header.error("the header names more than the limit of " + Limits.POOLS + " pools");
                }
                names.add(name);
                pools.add(table.column(title));
            }
        }
        workload.pools(names);
    }

    private void readJob(Row row) {
        rows++;
        long submitted = row.atLeast(submit, 0);
        Job job = sized(row, submitted)
                .priority(row.has(priority) ? row.smallWhole(priority, Integer.MIN_VALUE) : 0)
                .kind(row.choice(kind, row.has(deadline) ? Kind.DEADLINE : Kind.BEST_EFFORT))
                .earliest(row.has(earliest) ? row.atLeast(earliest, 0) : submitted)
                .deadline(row.has(deadline) ? row.atLeast(deadline, 0) : Job.NO_DEADLINE)
                .preemption(row.choice(preemption, Preemption.NONE))
                .tickets(row.has(tickets) ? row.smallWhole(tickets, 1) : 1)
                .budget(row.decimal(budget, Job.NO_BUDGET))
                .user(workload.shared(row.text(user)))
                .needs(needs(row))
                .build();
        refuseNonsense(row, job);
        if (id.isPresent()) {
            workload.addUnique(row.line(), job);
        } else {
            workload.add(row.line(), job);
        }
    }

    private Job.Builder sized(Row row, long submitted) {
        String name = row.has(id) ? row.text(id) : Long.toString(rows);
        long units = row.atLeast(width, 1);
        if (!row.text(limit).equalsIgnoreCase(UNLIMITED)) {
            long ticks = row.atLeast(limit, 1);
            return workload.job(name, submitted, units, ticks, row.has(runTime) ? row.atLeast(runTime, 0) : ticks);
        }
        if (!row.has(runTime)) {
            throw row.error("an unlimited job needs a runtime");
        }
        long ticks = workload.options().defaultLimit() == null ? Job.UNLIMITED : WorkloadBuilder.NO_LIMIT;
        return workload.job(name, submitted, units, ticks, row.atLeast(runTime, 0));
    }

    private List<Long> needs(Row row) {
        if (pools.isEmpty()) {
            return List.of();
        }
        return pools.stream()
                .map(pool -> row.has(pool) ? row.atLeast(pool, 0) : 0)
                .toList();
    }

    /** A window that is merely too short is the scheduler's to reject. */
    private void refuseNonsense(Row row, Job job) {
        if (job.budget() < 0) {
            throw row.error(budget, "must be at least 0");
        }
        if (job.kind() == Kind.DEADLINE && !row.has(deadline)) {
            throw row.error("a job of kind deadline needs a deadline");
        }
        if (job.kind() == Kind.IMMEDIATE && job.earliest() > job.submit()) {
            throw row.error(earliest, "is after the submission of an immediate job; use kind reservation");
        }
        if (job.deadline() < job.ready()) {
            throw row.error(
                    deadline,
                    "is before the job can start, at " + job.ready()
                            + "; deadlines count from tick 0, not from submit");
        }
    }
}
