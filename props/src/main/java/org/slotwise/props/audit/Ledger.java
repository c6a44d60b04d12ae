package org.slotwise.props.audit;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.Stream;

/** Who holds how much of one bounded resource. It is given the pieces by start, and reports each that exceeds it. */
final class Ledger {
    static final int MOST_JOBS_LISTED = 16;

    private record Holding(Piece piece, long amount) {}

    private final Violation.Kind excess;
    private final String name;
    private final long capacity;
    private final PriorityQueue<Holding> running =
            new PriorityQueue<>(1, Comparator.comparingLong(holding -> holding.piece.end));

    // The amount in use is the unsigned sum carries * 2^64 + used, since a faulty schedule may run jobs of any width.
    private long used;
    private long carries;

    Ledger(Violation.Kind excess, String name, long capacity) {
        this.excess = excess;
        this.name = name;
        this.capacity = capacity;
    }

    void take(Piece piece, long amount, List<Violation> found) {
        if (amount == 0) {
            return;
        }
        releaseUntil(piece.start);
        used += amount;
        carries += Long.compareUnsigned(used, amount) < 0 ? 1 : 0;
        if (carries > 0 || Long.compareUnsigned(used, capacity) > 0) {
            found.add(exceededBy(piece));
        }
        running.add(new Holding(piece, amount));
    }

    private void releaseUntil(long time) {
        while (!running.isEmpty() && running.element().piece.end <= time) {
            long amount = running.remove().amount;
            carries -= Long.compareUnsigned(used, amount) < 0 ? 1 : 0;
            used -= amount;
        }
    }

    private Violation exceededBy(Piece piece) {
        List<String> jobs = Stream.concat(Stream.of(piece), running.stream().map(Holding::piece))
                .limit(MOST_JOBS_LISTED)
                .map(holder -> holder.job.id())
                .toList();
        String amount = carries > 0 ? "over 2^64" : Long.toUnsignedString(used);
        return new Violation(excess, piece.start, jobs, amount + " of " + capacity + " " + name + " are in use");
    }
}
