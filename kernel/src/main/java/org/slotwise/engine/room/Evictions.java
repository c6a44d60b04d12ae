package org.slotwise.engine.room;

import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.jobs.JobTable.NONE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.slotwise.engine.base.Setting;
import org.slotwise.engine.jobs.Stage;
import org.slotwise.engine.plan.Part;
import org.slotwise.job.Urgency;

/** Chooses which running best-effort jobs make way for guaranteed ones, and spares those that need not. */
public final class Evictions extends Part {

    final VictimOrder order;

    private final IntArrayList due = new IntArrayList(0);
    private final IntArrayList victims = new IntArrayList(0);

    public Evictions(Part shared) {
        super(shared);
        order = new VictimOrder(jobs, bookings, runs, rules.get(Setting.PREEMPT) == Urgency.PRIORITY);
    }

    /** The runs that could free something for a job in [from, to), in the order in which to take them. */
    public IntArrayList listDisplaceable(int newcomer, long from, long to) {
        victims.clear();
        for (int i = 0; i < runs.preemptible.size(); i++) {
            int row = runs.preemptible.rowAt(i);
            if (runs.until(row) > from
                    && runs.canStopSooner(row)
                    && runs.soonestGone(row) < to
                    && isWorthStopping(row, newcomer)) {
                victims.add(row);
            }
        }
        victims.unstableSort(order);
        return victims;
    }

    /** Lets the first few of the listed runs, which have been cut, go on as far as they can. */
    public void giveBack(int count) {
        for (int i = count - 1; i >= 0; i--) {
            plan.spare(victims.getInt(i));
        }
        for (int i = count - 1; i >= 0; i--) {
            plan.prolong(victims.getInt(i));
        }
    }

    /** Whether cutting one run has freed all that cutting another could. */
    public boolean freesNoLess(int run, int other) {
        boolean covers = bookings.poolsDecide()
                && runs.until(run) <= runs.until(other)
                && runs.fullEnd(run) >= runs.fullEnd(other)
                && runs.width(run) >= runs.width(other);
        for (int pool = 1; pool < bookings.pools() && covers; pool++) {
            covers = jobs.need(run, pool) >= jobs.need(other, pool);
        }
        return covers;
    }

    /** After time is freed: lets displaced runs go on as far as they now can. */
    public void reprieve() {
        victims.clear();
        for (int i = 0; i < runs.stopping.size(); i++) {
            int row = runs.stopping.rowAt(i);
            if (jobs.isBestEffort(row) && jobs.stage(row) == Stage.RUNNING) {
                victims.add(row);
            }
        }
        victims.unstableSort(order);
        giveBack(victims.size());
    }

    /**
     * The last chance for a displaced run on nodes: lets it go on to its end if the guaranteed jobs that it is leaving for
     * fit on other nodes at the same time. Commits that, or changes nothing and returns false.
     */
    public boolean spareByMovingOthers(int run) {
        long until = runs.until(run);
        if (!bookings.hasNodes() || plan.fixed.firstTime() > until) {
            return false;
        }
        listGuaranteedUpTo(until);
        int mark = plan.mark();
        plan.hold(run, runs.fullEnd(run), NEVER);
        boolean moved = true;
        for (int i = 0; i < due.size() && moved; i++) {
            int row = due.getInt(i);
            moved = !bookings.nodes().placements.overlap(runs.placement(run), plan.placement(row)) || moveAside(row);
        }
        if (!moved || runs.collides(run, until, runs.fullEnd(run))) {
            plan.undo(mark);
            return false;
        }
        plan.commit();
        return true;
    }

    /**
     * Has a run that has just overrun suspend now, if a guaranteed job needs its units before it could have left. An
     * admission would not displace it for that job, which is late unless suspending takes no time. Commits that.
     */
    public void suspendIfInTheWay(int run) {
        long gone = runs.soonestGone(run);
        if (!runs.preemptible.contains(run)
                || jobs.stage(run) == Stage.LEAVING
                || gone == bookings.now()
                || plan.fixed.firstTime() >= gone) {
            return;
        }
        listGuaranteedUpTo(gone - 1);
        for (int i = 0; i < due.size() && runs.stopAt(run) == NEVER; i++) {
            int row = due.getInt(i);
            if (plan.collides(row) && runs.collides(run, bookings.now(), gone) && isWorthStopping(run, row)) {
                plan.hold(run, gone - timing.margin(), gone - timing.leaveTime());
                plan.commit();
            }
        }
    }

    private void listGuaranteedUpTo(long tick) {
        due.clear();
        plan.fixed.addUpTo(tick, due);
        due.unstableSort(jobs.byRank);
    }

    private boolean moveAside(int row) {
        long start = plan.start(row);
        long end = plan.end(row);
        if (!plan.collides(row) || !plan.isWhole(row)) {
            return !plan.collides(row);
        }
        plan.drop(row);
        boolean fits = bookings.earliestFit(row, start, end - start, start) == start;
        if (fits) {
            plan.push(row, start, end);
        }
        return fits;
    }

    /**
     * Whether a run holds a node that a job could use, or something that it needs and that is not on nodes; and no
     * planned job counts on its end.
     */
    boolean isWorthStopping(int run, int row) {
        boolean helps = !bookings.hasNodes()
                || (bookings.hasLimits() && bookings.limits().firstOf(row) != NONE)
                || bookings.nodes().suitsSomeOf(row, jobs.holdsUnits(run) ? runs.placement(run) : plan.placement(run));
        for (int pool = 1; pool < bookings.pools() && !helps; pool++) {
            helps = !machine.liesOnNodes(pool) && jobs.need(run, pool) > 0 && jobs.need(row, pool) > 0;
        }
        return helps && !plan.windows.hasPlannedDependent(run);
    }
}
