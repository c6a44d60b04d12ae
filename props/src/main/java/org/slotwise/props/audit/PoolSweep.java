package org.slotwise.props.audit;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Finds each start that takes one pool past its capacity. */
final class PoolSweep {
    static final int MOST_JOBS_LISTED = 16;

    private final String name;
    private final long capacity;
    private final ToLongFunction<JobSpec> demand;
    private final PriorityQueue<Piece> running = new PriorityQueue<>(Comparator.comparingLong(piece -> piece.end));

    // The amount in use is the unsigned sum carries * 2^64 + used, since a faulty schedule may run jobs of any width.
    private long used;
    private long carries;

    PoolSweep(String name, long capacity, ToLongFunction<JobSpec> demand) {
        this.name = name;
        this.capacity = capacity;
        this.demand = demand;
    }

    void check(List<Piece> byStart, List<Violation> found) {
        for (Piece piece : byStart) {
            long amount = demand.applyAsLong(piece.job);
            if (amount == 0) {
                continue;
            }
            releaseUntil(piece.start);
            used += amount;
            carries += Long.compareUnsigned(used, amount) < 0 ? 1 : 0;
            if (carries > 0 || Long.compareUnsigned(used, capacity) > 0) {
                found.add(overbookedBy(piece));
            }
            running.add(piece);
        }
    }

    private void releaseUntil(long time) {
        while (!running.isEmpty() && running.element().end <= time) {
            long amount = demand.applyAsLong(running.remove().job);
            carries -= Long.compareUnsigned(used, amount) < 0 ? 1 : 0;
            used -= amount;
        }
    }

    private Violation overbookedBy(Piece piece) {
        List<String> jobs = Stream.concat(Stream.of(piece), running.stream())
                .limit(MOST_JOBS_LISTED)
                .map(holder -> holder.job.id())
                .toList();
        String amount = carries > 0 ? "over 2^64" : Long.toUnsignedString(used);
        String detail = amount + " of " + capacity + " " + name + " are in use";
        return new Violation(Violation.Kind.OVERBOOKED, piece.start, jobs, detail);
    }
}
