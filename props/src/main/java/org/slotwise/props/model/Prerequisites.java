package org.slotwise.props.model;

import static org.slotwise.props.audit.JobSpec.NEVER;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.slotwise.props.audit.JobSpec;

/** Which live jobs wait for which. A prerequisite that is not live counts as met. */
public final class Prerequisites {
    /** In submission order, so a job comes after its prerequisites. */
    private final Map<String, JobSpec> live = new LinkedHashMap<>();

    private final Map<String, Long> endedAt = new HashMap<>();

    /** Enters an accepted job. */
    public void add(JobSpec job) {
        live.put(job.id(), job);
    }

    /** Notes that a job finished or was cancelled. */
    public void end(long now, JobSpec job) {
        live.remove(job.id());
        endedAt.put(job.id(), now);
    }

    /** The prerequisites that the job still waits for. */
    public List<JobSpec> openFor(JobSpec job) {
        return hasNone(job)
                ? List.of()
                : idsFor(job).map(live::get).filter(Objects::nonNull).toList();
    }

    /** The tick from which neither time nor another job keeps the job back; {@link JobSpec#NEVER} if that is open. */
    public long readyAt(JobSpec job) {
        if (hasNone(job)) {
            return job.earliest();
        }
        return idsFor(job)
                .mapToLong(id -> live.containsKey(id) ? NEVER : endedAt.getOrDefault(id, Long.MIN_VALUE))
                .reduce(job.earliest(), Math::max);
    }

    /** The jobs that are cancelled if this live one is, all the way down. */
    public List<JobSpec> lostWith(JobSpec cancelled) {
        List<JobSpec> lost = new ArrayList<>(List.of(cancelled));
        for (JobSpec job : live.values()) {
            if (lost.stream().anyMatch(other -> job.after().contains(other.id()))) {
                lost.add(job);
            }
        }
        return lost.subList(1, lost.size());
    }

    boolean hasDependents(JobSpec job) {
        return live.values().stream().anyMatch(other -> openFor(other).contains(job));
    }

    private static boolean hasNone(JobSpec job) {
        return job.after().isEmpty() && job.afterAny().isEmpty();
    }

    private static Stream<String> idsFor(JobSpec job) {
        return Stream.concat(job.after().stream(), job.afterAny().stream());
    }
}
