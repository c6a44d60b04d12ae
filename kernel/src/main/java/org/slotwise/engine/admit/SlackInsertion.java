package org.slotwise.engine.admit;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import org.slotwise.engine.Wiring;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.plan.Plan;
import org.slotwise.engine.plan.Promises;

/**
 * Slack backfilling: lets a newcomer go ahead of planned jobs when that lowers the total weighted wait and keeps every
 * promise. It lifts the first few planned jobs, books the newcomer, and books them again in their order. Trying every
 * position against the whole plan would be quadratic, and a jump to near the front is where the gain is.
 */
public final class SlackInsertion {
    private static final int LIFTED = 32;

    private final JobTable jobs;
    private final Bookings timeline;
    private final Plan plan;
    private final Promises promises;
    private final boolean hasSlack;
    private final IntArrayList lifted = new IntArrayList(0);
    private final LongArrayList oldStarts = new LongArrayList(0);

    public SlackInsertion(Wiring state) {
        jobs = state.jobs;
        timeline = state.timeline;
        plan = state.plan;
        promises = state.promises;
        hasSlack = state.rules.slack > 0;
    }

    /** Books a job sooner than its plain fit, as a trial, or changes nothing and returns false. */
    public boolean insertAhead(int row, long plainStart) {
        long from = Math.max(timeline.now, jobs.earliest[row]);
        if (!hasSlack || plainStart == from || plainStart == Ticks.NEVER) {
            return false;
        }
        int mark = plan.mark();
        lift(plainStart);
        long start = timeline.earliestFit(row, from, jobs.length(row), plainStart - 1);
        if (start != Ticks.NEVER) {
            plan.pushWhole(row, start);
            if (putBack(promises.weight(row) * (plainStart - start))) {
                return true;
            }
        }
        plan.undo(mark);
        return false;
    }

    private void lift(long before) {
        if (plan.mark() == 0) {
            plan.agenda.listFirst(LIFTED, lifted);
        } else {
            plan.agenda.listAll(lifted);
        }
        oldStarts.clear();
        int kept = 0;
        for (int i = 0; i < Math.min(LIFTED, lifted.size()); i++) {
            int row = lifted.getInt(i);
            if (jobs.isBestEffort(row) && jobs.start[row] >= timeline.now && jobs.start[row] < before) {
                lifted.set(kept++, row);
                oldStarts.add(jobs.start[row]);
                plan.drop(row);
            }
        }
        lifted.size(kept);
    }

    /** Books the lifted jobs again, and gives up once a promise or the whole gain is lost. */
    private boolean putBack(double gain) {
        double balance = gain;
        for (int i = 0; i < lifted.size() && balance > 0; i++) {
            int row = lifted.getInt(i);
            long old = oldStarts.getLong(i);
            long from = Math.max(timeline.now, jobs.earliest[row]);
            long start = timeline.earliestFit(row, from, jobs.length(row), promises.of(row, old));
            if (start == Ticks.NEVER) {
                return false;
            }
            plan.pushWhole(row, start);
            balance -= promises.weight(row) * (start - old);
        }
        return balance > 0;
    }
}
