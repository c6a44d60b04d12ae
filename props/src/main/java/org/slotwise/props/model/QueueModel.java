package org.slotwise.props.model;

import static org.slotwise.props.audit.JobSpec.NEVER;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.slotwise.props.audit.JobSpec;

/** The policies that walk a queue: fcfs, first-fit, and EASY over any order, with any depth and starvation bound. */
public final class QueueModel implements Model {
    /** The depth of fcfs, where the first blocked job ends the pass. Depth 0 is first-fit. */
    public static final int NO_BACKFILL = -1;

    private final TickTable table;
    private final UnaryOperator<List<JobSpec>> order;
    private final int depth;
    private final long maxWait;
    private final Prerequisites prerequisites = new Prerequisites();
    private final List<JobSpec> waiting = new ArrayList<>();
    private final List<JobSpec> reservations = new ArrayList<>();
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
        boolean accepted = table.fitsMachine(job)
                && (job.kind() == JobSpec.Kind.RESERVATION
                        ? tryBook(job, job.earliest(), reservations)
                        : waiting.add(job));
        if (accepted) {
            prerequisites.add(job);
        }
        return accepted;
    }

    @Override
    public void remove(long now, JobSpec job) {
        waiting.remove(job);
        reservations.remove(job);
        table.release(job);
        prerequisites.end(now, job);
    }

    @Override
    public List<JobSpec> dispatch(long now) {
        List<JobSpec> started = new ArrayList<>(reservations);
        started.removeIf(job -> job.earliest() != now);
        reservations.removeAll(started);
        heads.clear();
        startOverdue(now, started);
        waiting.removeAll(started);
        walkQueue(now, started);
        waiting.removeAll(started);
        heads.keySet().forEach(table::release);
        return started;
    }

    @Override
    public long plannedStart(JobSpec job) {
        return heads.getOrDefault(job, table.slotOf(job).start());
    }

    @Override
    public long nextEvent(long now) {
        return Stream.concat(waiting.stream(), reservations.stream())
                .mapToLong(prerequisites::readyAt)
                .filter(time -> time > now)
                .min()
                .orElse(NEVER);
    }

    private void startOverdue(long now, List<JobSpec> started) {
        for (JobSpec job : queue(now)) {
            if (isOverdue(now, job) && !tryBook(job, now, started)) {
                reserve(now, job);
                return;
            }
        }
    }

    private void walkQueue(long now, List<JobSpec> started) {
        for (JobSpec job : order.apply(queue(now))) {
            if (depth == NO_BACKFILL && !heads.isEmpty()) {
                return;
            }
            if (heads.containsKey(job) || tryBook(job, now, started)) {
                continue;
            }
            if (heads.size() < Math.abs(depth) && (isOverdue(now, job) || table.withinLimits(job, now))) {
                reserve(now, job);
            }
        }
    }

    private List<JobSpec> queue(long now) {
        return waiting.stream().filter(job -> prerequisites.readyAt(job) <= now).toList();
    }

    private boolean isOverdue(long now, JobSpec job) {
        return now - prerequisites.readyAt(job) >= maxWait;
    }

    private boolean tryBook(JobSpec job, long start, List<JobSpec> booked) {
        Optional<Slot> slot = table.fitAt(job, start);
        slot.ifPresent(table::book);
        return slot.isPresent() && booked.add(job);
    }

    private void reserve(long now, JobSpec job) {
        Slot slot = table.earliestFit(job, now);
        table.book(slot);
        heads.put(job, slot.start());
    }
}
