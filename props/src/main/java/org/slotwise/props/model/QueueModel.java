package org.slotwise.props.model;

import static org.slotwise.props.audit.JobSpec.NEVER;
import static org.slotwise.props.model.TickTable.end;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.slotwise.props.audit.JobSpec;

/** The policies that walk a queue: fcfs, first-fit, and EASY over any order, with any depth and starvation bound. */
public final class QueueModel implements Model {
    /** The depth of fcfs, where the first blocked job ends the pass. Depth 0 is first-fit. */
    public static final int NO_BACKFILL = -1;

    private final TickTable table;
    private final UnaryOperator<List<JobSpec>> order;
    private final int depth;
    private final long maxWait;
    private final List<JobSpec> waiting = new ArrayList<>();
    private final Map<JobSpec, Long> runningUntil = new HashMap<>();
    private final Map<JobSpec, Long> heads = new HashMap<>();

    /** A scheduler of an empty machine; a {@code maxWait} of {@link JobSpec#NEVER} is no bound. */
    public QueueModel(TickTable table, UnaryOperator<List<JobSpec>> order, int depth, long maxWait) {
        this.table = table;
        this.order = order;
        this.depth = depth;
        this.maxWait = maxWait;
    }

    @Override
    public boolean submit(long now, JobSpec job) {
        return table.fitsMachine(job) && waiting.add(job);
    }

    @Override
    public void remove(long now, JobSpec job) {
        waiting.remove(job);
        Long until = runningUntil.remove(job);
        if (until != null) {
            table.release(job, now, until);
        }
    }

    @Override
    public List<JobSpec> dispatch(long now) {
        List<JobSpec> started = new ArrayList<>();
        heads.clear();
        for (JobSpec job : queue(now)) {
            if (now - job.earliest() >= maxWait && !tryStart(now, job, started)) {
                reserve(now, job);
                break;
            }
        }
        for (JobSpec job : order.apply(queue(now))) {
            if (depth == NO_BACKFILL && !heads.isEmpty()) {
                break;
            }
            if (!heads.containsKey(job) && !tryStart(now, job, started) && heads.size() < Math.abs(depth)) {
                reserve(now, job);
            }
        }
        heads.forEach((job, start) -> table.release(job, start, end(start, job.limit())));
        return started;
    }

    @Override
    public long plannedStart(JobSpec job) {
        return heads.getOrDefault(job, NEVER);
    }

    @Override
    public long nextEvent(long now) {
        return waiting.stream()
                .mapToLong(JobSpec::earliest)
                .filter(time -> time > now)
                .min()
                .orElse(NEVER);
    }

    private List<JobSpec> queue(long now) {
        return waiting.stream().filter(job -> job.earliest() <= now).toList();
    }

    private boolean tryStart(long now, JobSpec job, List<JobSpec> started) {
        if (table.earliestFit(job, now) != now) {
            return false;
        }
        table.book(job, now, end(now, job.limit()));
        runningUntil.put(job, end(now, job.limit()));
        waiting.remove(job);
        started.add(job);
        return true;
    }

    private void reserve(long now, JobSpec job) {
        long start = table.earliestFit(job, now);
        table.book(job, start, end(start, job.limit()));
        heads.put(job, start);
    }
}
