package org.slotwise.engine.lifecycle;

import static org.slotwise.engine.base.Ticks.NEVER;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.jobs.RowSet;
import org.slotwise.engine.jobs.Stage;
import org.slotwise.engine.plan.Part;
import org.slotwise.job.Guarantee;

/** The guarantees that a repair breaks, and the word of them that the host gets. */
final class Breaches extends Part {
    private final Outbox outbox;
    private final RowSet listed = new RowSet();
    private final IntArrayList rows = listed.rows;

    Breaches(Part shared, Outbox outbox) {
        super(shared);
        this.outbox = outbox;
    }

    void add(int row) {
        listed.add(row);
    }

    boolean any() {
        for (int i = 0; i < rows.size(); i++) {
            if (!isKeptAfterAll(rows.getInt(i))) {
                return true;
            }
        }
        return false;
    }

    void clear() {
        listed.clear();
    }

    /** Once the trial is the plan. */
    void reportAll() {
        for (int i = 0; i < rows.size(); i++) {
            if (!isKeptAfterAll(rows.getInt(i))) {
                report(rows.getInt(i));
            }
        }
        clear();
    }

    /** A job that waits for another may have found room only once that was booked. */
    private boolean isKeptAfterAll(int row) {
        boolean kept = jobs.is(row, JobTable.RESERVATION)
                ? plan.start(row) == jobs.earliest(row)
                : plan.finish(row) <= jobs.deadline(row);
        return kept && plan.hasSlot(row) && !jobs.isBestEffort(row) && graph.waits(row);
    }

    private void report(int row) {
        long start = plan.start(row);
        if (jobs.isBestEffort(row)) {
            promises.set(row, start);
            outbox.broken(row, Guarantee.PROMISE, start);
            return;
        }
        jobs.set(row, JobTable.BROKEN, true);
        plan.reindex(row);
        if (jobs.is(row, JobTable.RESERVATION)) {
            outbox.broken(row, Guarantee.RESERVATION, start);
        } else {
            long end = plan.isComplete(row) ? plan.finish(row) : NEVER;
            boolean overruns = jobs.stage(row) == Stage.RUNNING && runs.workEnd(row) <= bookings.now();
            outbox.broken(row, Guarantee.DEADLINE, overruns ? end : Ticks.minus(end, timing.margin()));
        }
    }
}
