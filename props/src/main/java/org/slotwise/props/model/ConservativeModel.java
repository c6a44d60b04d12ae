package org.slotwise.props.model;

import static org.slotwise.props.audit.JobSpec.NEVER;
import static org.slotwise.props.model.TickTable.end;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slotwise.props.audit.JobSpec;

/** Conservative backfilling: every job is booked on submission and moves forward when planned time is freed. */
public final class ConservativeModel implements Model {
    private final TickTable table;
    private final boolean compressByRank;
    private final List<JobSpec> waiting = new ArrayList<>();
    private final Map<JobSpec, Long> starts = new HashMap<>();
    private boolean timeWasFreed;

    /** A scheduler of an empty machine, which compresses by rank alone or else by planned start first. */
    public ConservativeModel(TickTable table, boolean compressByRank) {
        this.table = table;
        this.compressByRank = compressByRank;
    }

    @Override
    public boolean submit(long now, JobSpec job) {
        compress(now);
        if (!table.fitsMachine(job)) {
            return false;
        }
        waiting.add(job);
        bookEarliestFit(now, job);
        return true;
    }

    @Override
    public void remove(long now, JobSpec job) {
        timeWasFreed |= release(now, job);
        waiting.remove(job);
        starts.remove(job);
    }

    @Override
    public List<JobSpec> dispatch(long now) {
        compress(now);
        List<JobSpec> started =
                waiting.stream().filter(job -> plannedStart(job) == now).toList();
        waiting.removeAll(started);
        return started;
    }

    @Override
    public long plannedStart(JobSpec job) {
        return starts.getOrDefault(job, NEVER);
    }

    @Override
    public long nextEvent(long now) {
        return waiting.stream().mapToLong(this::plannedStart).min().orElse(NEVER);
    }

    private void compress(long now) {
        if (!timeWasFreed) {
            return;
        }
        timeWasFreed = false;
        List<JobSpec> order = new ArrayList<>(waiting);
        if (!compressByRank) {
            order.sort(Comparator.comparingLong(this::plannedStart));
        }
        for (JobSpec job : order) {
            release(now, job);
            bookEarliestFit(now, job);
        }
    }

    private void bookEarliestFit(long now, JobSpec job) {
        long start = table.earliestFit(job, Math.max(now, job.earliest()));
        table.book(job, start, end(start, job.limit()));
        starts.put(job, start);
    }

    /** Gives back what is left of the job's booking, and tells whether that was anything. */
    private boolean release(long now, JobSpec job) {
        long from = Math.max(now, plannedStart(job));
        long to = end(plannedStart(job), job.limit());
        table.release(job, from, to);
        return from < to;
    }
}
