package org.slotwise.engine.admit;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.slotwise.engine.Wiring;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.plan.Plan;
import org.slotwise.job.Admission;

/** Finds room for a guaranteed job: in free time, then by moving deadline jobs, then by evicting best-effort ones. */
public final class Admitter {
    private final Admission rule;
    private final JobTable jobs;
    private final Plan plan;
    private final Placer placer;
    private final Evictions evictions;
    private final SwapAdmission exchange;
    private final AhpAdmission similar;
    private final Replanner replanner;

    public Admitter(Wiring state, Placer placer, Evictions evictions) {
        this.placer = placer;
        this.evictions = evictions;
        rule = state.rules.admission;
        jobs = state.jobs;
        plan = state.plan;
        exchange = new SwapAdmission(state, placer);
        similar = new AhpAdmission(state, placer);
        replanner = new Replanner(state, placer);
    }

    /** Books a new job by the policy's rule, as a trial, or changes nothing and returns false. */
    public boolean admit(int row) {
        return (rule == Admission.AHP && similar.placeRanked(row)) || admit(row, rule);
    }

    /** Books an accepted job again. It is owed every effort, so the search runs under any rule. */
    public boolean readmit(int row) {
        return admit(row, Admission.REPLAN);
    }

    private boolean admit(int row, Admission moves) {
        return placer.place(row) || placeByMoving(row, moves) || placeByEvicting(row, moves);
    }

    private boolean placeByMoving(int row, Admission moves) {
        return (moves == Admission.SWAP && exchange.place(row)) || (moves == Admission.REPLAN && replanner.place(row));
    }

    private boolean placeByEvicting(int row, Admission moves) {
        IntArrayList victims = evictions.listDisplaceable(placer.windowStart(row), placer.windowEnd(row));
        int mark = plan.mark();
        int taken = 0;
        boolean placed = false;
        while (!placed && taken < victims.size()) {
            plan.cut(victims.getInt(taken++));
            placed = placer.place(row);
        }
        for (int i = taken - 2; placed && i >= 0; i--) {
            placeWithout(row, victims.getInt(i));
        }
        if (placed || (taken > 0 && placeByMoving(row, moves))) {
            evictions.giveBack(taken);
            return true;
        }
        plan.undo(mark);
        return false;
    }

    /** Spares a victim if the job can do without it, though perhaps at another time. */
    private void placeWithout(int row, int victim) {
        int mark = plan.mark();
        plan.drop(row);
        if (jobs.holdsUnits(row) || !plan.spare(victim) || !placer.place(row)) {
            plan.undo(mark);
        }
    }
}
