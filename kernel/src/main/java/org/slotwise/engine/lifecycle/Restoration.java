package org.slotwise.engine.lifecycle;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.slotwise.engine.admit.Admitter;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.plan.Part;
import org.slotwise.engine.room.Placer;
import org.slotwise.job.Guarantee;

/** Gives broken deadlines and reservations their guarantee back once they can be kept after all, oldest job first. */
public final class Restoration extends Part {
    private final Placer placer;
    private final Admitter admitter;
    private final Outbox outbox;
    private final IntArrayList broken = new IntArrayList(0);

    public Restoration(Part shared, Placer placer, Admitter admitter, Outbox outbox) {
        super(shared);
        this.placer = placer;
        this.admitter = admitter;
        this.outbox = outbox;
    }

    /**
     * Costs a search for each broken job whose time is not past.
     *
     * @param mayMoveOthers whether to search for a new plan too, within the work limit of one repair
     */
    public void run(boolean mayMoveOthers) {
        if (!guaranteed.anyBroken()) {
            return;
        }
        guaranteed.listBroken(bookings.now(), broken);
        broken.unstableSort(jobs.byRank);
        for (int i = 0; i < broken.size(); i++) {
            restore(broken.getInt(i), mayMoveOthers);
        }
        admitter.endRepair();
    }

    private void restore(int row, boolean mayMoveOthers) {
        if (jobs.is(row, JobTable.RESERVATION) && jobs.holdsUnits(row)) {
            return;
        }
        int mark = plan.mark();
        plan.drop(row);
        plan.setBroken(row, false);
        if (mayMoveOthers ? admitter.readmit(row) : placer.place(row)) {
            plan.commit();
            outbox.restored(row, jobs.is(row, JobTable.DEADLINE) ? Guarantee.DEADLINE : Guarantee.RESERVATION);
        } else {
            plan.undo(mark);
        }
    }
}
