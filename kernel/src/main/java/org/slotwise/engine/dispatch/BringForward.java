package org.slotwise.engine.dispatch;

import static org.slotwise.engine.jobs.JobTable.NONE;

import org.slotwise.engine.Wiring;
import org.slotwise.engine.admit.Placer;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.plan.LeaseIndex;
import org.slotwise.engine.plan.Plan;
import org.slotwise.engine.plan.Runs;
import org.slotwise.job.Admission;

/** Under replan: moves the work of deadline jobs forward onto units that would idle, which frees later time. */
public final class BringForward {
    /** How many jobs one dispatch tries in vain before it leaves the units idle. */
    private static final int MOST_MISSES = 16;

    private final JobTable jobs;
    private final Bookings timeline;
    private final Runs runs;
    private final LeaseIndex leases;
    private final Plan plan;
    private final QueueReservations heads;
    private final Placer placer;
    private final boolean enabled;

    public BringForward(Wiring state, Placer placer) {
        this.placer = placer;
        jobs = state.jobs;
        timeline = state.timeline;
        runs = state.runs;
        leases = state.leases;
        plan = state.plan;
        heads = state.heads;
        enabled = state.rules.admission == Admission.REPLAN;
    }

    /** Moves waiting jobs to now, most urgent first, where that delays neither them nor the heads of the queue. */
    public void fill() {
        int misses = 0;
        int row = NONE;
        while (enabled && leases.anyWaiting() && misses < MOST_MISSES) {
            row = leases.nextReady(row, timeline.now, timeline.freeNow());
            if (row == NONE) {
                return;
            }
            heads.book();
            long finish = plan.finish(row);
            plan.drop(row);
            if (!conclude(placer.place(row) && jobs.start[row] == timeline.now && plan.finish(row) <= finish)) {
                misses++;
            }
        }
    }

    /** Lets a deadline job that is due to suspend run on, if its units are not needed after all. */
    boolean keepRunning(int row) {
        long until = Math.max(timeline.now, runs.until[row]);
        if (!enabled || !leases.isSplittable(row) || timeline.firstShortage(row, until) == until) {
            return false;
        }
        plan.drop(row);
        return conclude(placer.place(row) && runs.stopAt[row] > timeline.now);
    }

    private boolean conclude(boolean keep) {
        if (keep) {
            plan.commit();
        } else {
            plan.undo(0);
        }
        return keep;
    }
}
