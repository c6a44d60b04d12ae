package org.slotwise.props.audit;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.slotwise.props.audit.Violation.Kind;

/** Finds unit ids that are held twice, or that do not match the job or the machine. */
final class UnitSweep {
    /*
     * A step function over unit ids: each key begins a run of units whose latest-ending piece so far is the value.
     * Pieces arrive by start, so a unit is taken exactly when that piece has not ended, and nothing has to be released.
     * A range adds at most two steps and removes those that it covers, which makes it O(log n) amortised.
     */
    private final TreeMap<Long, Piece> holders = new TreeMap<>();
    private final long capacity;
    private final List<Violation> found;

    UnitSweep(long capacity, List<Violation> found) {
        this.capacity = capacity;
        this.found = found;
        JobSpec nobody = JobSpec.builder("", 0, 1, 1).build();
        holders.put(0L, new Piece(nobody, Long.MIN_VALUE, Long.MIN_VALUE, null));
    }

    void check(List<Piece> byStart) {
        for (Piece piece : byStart) {
            if (piece.units != null && isWellFormed(piece, piece.units)) {
                take(piece, piece.units);
            }
        }
    }

    private boolean isWellFormed(Piece piece, int[] ranges) {
        long count = 0;
        for (int i = 0; i < ranges.length; i += 2) {
            if (ranges[i] < 0 || ranges[i] > ranges[i + 1] || ranges[i + 1] >= capacity) {
                wrong(piece, "holds " + ranges[i] + "-" + ranges[i + 1] + " on a machine of 0-" + (capacity - 1));
                return false;
            }
            count += ranges[i + 1] + 1L - ranges[i];
        }
        if (count != piece.job.width()) {
            wrong(piece, "holds " + count + " units but has width " + piece.job.width());
        }
        return true;
    }

    private void take(Piece piece, int[] ranges) {
        List<Map.Entry<Long, Piece>> clashes = new ArrayList<>(0);
        for (int i = 0; i < ranges.length; i += 2) {
            takeRange(piece, ranges[i], ranges[i + 1] + 1L, clashes);
        }
        if (clashes.isEmpty()) {
            return;
        }
        Set<String> jobs = new LinkedHashSet<>(List.of(piece.job.id()));
        clashes.stream()
                .limit(Ledger.MOST_JOBS_LISTED - 1)
                .forEach(clash -> jobs.add(clash.getValue().job.id()));
        String detail = "unit " + clashes.get(0).getKey() + " is held twice";
        found.add(new Violation(Kind.UNIT_SHARED, piece.start, List.copyOf(jobs), detail));
    }

    private void takeRange(Piece piece, long from, long to, List<Map.Entry<Long, Piece>> clashes) {
        splitAt(from);
        splitAt(to);
        boolean extendsOwnRun = false;
        Iterator<Map.Entry<Long, Piece>> steps =
                holders.subMap(from, to).entrySet().iterator();
        while (steps.hasNext()) {
            Map.Entry<Long, Piece> step = steps.next();
            Piece holder = step.getValue();
            if (holder.end > piece.start) {
                clashes.add(Map.entry(step.getKey(), holder));
            }
            if (holder.end > piece.end) {
                extendsOwnRun = false;
            } else if (extendsOwnRun) {
                steps.remove();
            } else {
                step.setValue(piece);
                extendsOwnRun = true;
            }
        }
    }

    private void splitAt(long unit) {
        Map.Entry<Long, Piece> step = Objects.requireNonNull(holders.floorEntry(unit));
        if (step.getKey() != unit) {
            holders.put(unit, step.getValue());
        }
    }

    private void wrong(Piece piece, String detail) {
        found.add(new Violation(Kind.WRONG_UNITS, piece.start, List.of(piece.job.id()), detail));
    }
}
