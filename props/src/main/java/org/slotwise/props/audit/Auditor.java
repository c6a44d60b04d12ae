package org.slotwise.props.audit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Checks a finished schedule against the rules that every scheduler must keep, listed in {@link Violation.Kind}. It
 * knows no policy and takes plain values, so the schedule may come from anywhere. Not thread-safe.
 *
 * <pre>{@code
 * Auditor auditor = new Auditor(4);
 * auditor.add(JobSpec.builder("a", 0, 3, 10).build()).ran(0, 10);
 * auditor.add(JobSpec.builder("b", 0, 2, 10).build()).ran(9, 19);
 * auditor.violations().forEach(System.out::println); // at 9: overbooked: jobs b, a: 5 of 4 units are in use
 * }</pre>
 */
public final class Auditor {
    private final long capacity;
    private final Map<String, Long> pools = new TreeMap<>();
    private final List<Outcome> outcomes = new ArrayList<>();
    private long suspendTime;
    private long resumeTime;

    /**
     * Begins the audit of a machine. O(1).
     *
     * @param capacity its units, at least 1
     */
    public Auditor(long capacity) {
        this.capacity = JobSpec.atLeast(1, capacity, "capacity");
    }

    /**
     * Gives the machine a further pool. It has none of a pool that a job needs but that is not named here. O(1).
     *
     * @param name the name used in {@link JobSpec#demands()}
     * @param amount the total over the machine
     * @return this auditor
     */
    public Auditor pool(String name, long amount) {
        pools.put(name, JobSpec.atLeast(0, amount, name));
        return this;
    }

    /**
     * Sets the ticks in which a job holds its units without working, both 0 by default. O(1).
     *
     * @param suspend at the end of each piece but the last
     * @param resume at the beginning of each piece but the first
     * @return this auditor
     */
    public Auditor overheads(long suspend, long resume) {
        JobSpec.atLeast(0, suspend, "suspend");
        resumeTime = JobSpec.atLeast(0, resume, "resume");
        suspendTime = suspend;
        return this;
    }

    /**
     * Adds a submitted job, in any order. O(1).
     *
     * @param job what it asked for
     * @return where to note what became of it
     */
    public Outcome add(JobSpec job) {
        Outcome outcome = new Outcome(job);
        outcomes.add(outcome);
        return outcome;
    }

    /**
     * Audits all that was added. O(n log n) for n pieces and unit ranges, plus O(log n) for each clash of unit ranges.
     *
     * @return the violations in order of time; empty if the schedule is sound
     */
    public List<Violation> violations() {
        List<Violation> found = new ArrayList<>();
        List<Piece> pieces = new ArrayList<>(outcomes.size());
        Set<String> wantedPools = new TreeSet<>();
        JobRules rules = new JobRules(suspendTime, resumeTime, found);
        for (Outcome outcome : outcomes) {
            rules.check(outcome, fitsMachine(outcome.job));
            pieces.addAll(outcome.pieces);
            wantedPools.addAll(outcome.job.demands().keySet());
        }
        pieces.removeIf(piece -> piece.end <= piece.start);
        pieces.sort(Comparator.comparingLong(piece -> piece.start));
        new PoolSweep("units", capacity, JobSpec::width).check(pieces, found);
        for (String pool : wantedPools) {
            new PoolSweep(
                            pool,
                            pools.getOrDefault(pool, 0L),
                            job -> job.demands().getOrDefault(pool, 0L))
                    .check(pieces, found);
        }
        new UnitSweep(capacity, found).check(pieces);
        found.sort(Comparator.comparingLong(Violation::time));
        return List.copyOf(found);
    }

    private boolean fitsMachine(JobSpec job) {
        return job.width() <= capacity
                && job.demands().entrySet().stream()
                        .allMatch(demand -> demand.getValue() <= pools.getOrDefault(demand.getKey(), 0L));
    }
}
