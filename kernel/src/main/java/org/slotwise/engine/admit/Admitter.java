package org.slotwise.engine.admit;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntPredicate;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.plan.Plan;

/** Finds room for a guaranteed job: in free time, then by moving deadline jobs, then by evicting best-effort ones.
 *
 * @param ranking tries to book a new job before anything else does
 * @param moves tries to book it by moving accepted jobs
 * @param sharedMoves does so within the work limit of a repair
 */
public record Admitter(
        JobTable jobs,
        Plan plan,
        Placer placer,
        Evictions evictions,
        Replanner replanner,
        IntPredicate ranking,
        IntPredicate moves,
        IntPredicate sharedMoves) {

    /** Books a new job by the policy's rule, as a trial, or changes nothing and returns false. */
    public boolean admit(int row) {
        return ranking.test(row) || admit(row, moves);
    }

    /** Books an accepted job again. It is owed every effort, so the search runs under any rule. */
    public boolean readmit(int row) {
        return admit(row, replanner.inRepair);
    }

    /** As {@link #admit}, for one of many jobs that share the work limit of a repair. */
    public boolean admitAmongOthers(int row) {
        return admit(row, sharedMoves);
    }

    /** Gives the next repair a fresh work limit. */
    public void endRepair() {
        replanner.endRepair();
    }

    private boolean admit(int row, IntPredicate way) {
        return placer.place(row) || way.test(row) || placeByEvicting(row, way);
    }

    private boolean placeByEvicting(int row, IntPredicate way) {
        IntArrayList victims = evictions.listDisplaceable(row, plan.windowStart(row), plan.windowEnd(row));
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
        if (placed || (taken > 0 && way.test(row))) {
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
