package org.slotwise.bench.loads;

import org.slotwise.bench.baseline.SlotSearch;
import org.slotwise.bench.loads.JobStream.Widths;

/** Sets of fill jobs, taken in turn. Small sets are many, or the branch predictor would learn one by heart. */
public final class FillSets {
    private static final int JOBS_IN_ALL = 100_000;

    private final Widths widths;
    private final Bookings[] sets;
    private long fills;

    public FillSets(Widths widths, int size) {
        this.widths = widths;
        JobStream stream = new JobStream(widths);
        sets = new Bookings[Math.max(1, JOBS_IN_ALL / size)];
        for (int set = 0; set < sets.length; set++) {
            sets[set] = new Bookings(stream, size);
        }
    }

    /** Books each job of the next set at its earliest fit on an empty timeline, and returns that timeline. */
    public SlotSearch fillNext(SlotSearch empty) {
        return sets[(int) (fills++ % sets.length)].fill(empty);
    }

    /** Throws unless the first set and the last one filled have the right starts. */
    public void check() {
        Checks.knownFill(widths, sets[0].size(), sets[0].sumOfStarts());
        sets[(int) ((fills - 1) % sets.length)].auditFill();
    }
}
