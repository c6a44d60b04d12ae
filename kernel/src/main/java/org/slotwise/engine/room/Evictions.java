package org.slotwise.engine.room;

import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.jobs.JobTable.NONE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import org.slotwise.engine.base.Machine;
import org.slotwise.engine.base.Rules;
import org.slotwise.engine.base.Setting;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.jobs.Stage;
import org.slotwise.engine.plan.Plan;
import org.slotwise.engine.plan.Runs;
import org.slotwise.job.Urgency;

/** Chooses which running best-effort jobs make way, and spares those that need not. All its changes are trials. */
public final class Evictions {

    private final JobTable jobs;
    private final Bookings bookings;
    private final Runs runs;
    private final Plan plan;
    private final Machine machine;
    private final boolean preempts;
    private final LessUrgentRuns lessUrgent;
    private final IntArrayList victims = new IntArrayList(0);

    public Evictions(JobTable jobs, Bookings bookings, Runs runs, Plan plan, Rules rules, Machine machine) {
        this.jobs = jobs;
        this.bookings = bookings;
        this.runs = runs;
        this.plan = plan;
        this.machine = machine;
        preempts = rules.get(Setting.PREEMPT) != Urgency.NONE;
        lessUrgent = new LessUrgentRuns(jobs, bookings, runs, rules);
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
        sortVictims();
        return victims;
    }

    /** Lets the first few of the listed runs, which have been cut, go on as far as they can. */
    public void giveBack(int count) {
        spare(count);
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
        sortVictims();
        giveBack(victims.size());
    }

    /** Says that a dispatch begins or has ended. */
    public void setDispatching(boolean value) {
        lessUrgent.share(value);
    }

    /** Books a queued job in place of less urgent runs, or changes nothing and returns false. */
    public boolean preemptFor(int row) {
        if (!preempts) {
            return false;
        }
        int first = lessUrgent.listFor(row);
        if (!couldMakeRoom(row, first)) {
            return false;
        }
        lessUrgent.sort();
        victims.clear();
        int mark = plan.mark();
        long start = bookings.now();
        for (int i = first; i < lessUrgent.end(); i++) {
            int victim = lessUrgent.get(i);
            if (victim == NONE || !isWorthStopping(victim, row)) {
                continue;
            }
            victims.add(victim);
            plan.cut(victim);
            if (runs.until(victim) == runs.startedAt(victim)) {
                plan.hold(
                        victim,
                        bookings.now() + 1,
                        bookings.now() + 1); // The host may not yet have heard of its start.
            }
            start = Math.max(start, runs.until(victim));
            if (bookings.earliestFit(row, start, jobs.length(row), start) == start) {
                plan.pushWhole(row, start);
                if (spare(victims.size())) {
                    return true;
                }
                break;
            }
        }
        plan.undo(mark);
        return false;
    }

    /** Spares what runs it can, the dearest first. Returns whether any is left to stop. */
    private boolean spare(int count) {
        boolean anyStops = false;
        for (int i = count - 1; i >= 0; i--) {
            anyStops |= !plan.spare(victims.getInt(i));
        }
        return anyStops;
    }

    /** Whether a job's units would be free at some tick by which the victims could all be gone. It spares a trial. */
    private boolean couldMakeRoom(int row, int first) {
        long missing = jobs.width(row);
        long allGone = bookings.now() + 1;
        for (int i = first; i < lessUrgent.end() && missing > 0; i++) {
            int run = lessUrgent.get(i);
            if (run != NONE) {
                missing -= jobs.width(run);
                allGone = Math.max(allGone, runs.soonestGone(run));
            }
        }
        return missing < jobs.width(row)
                && (missing <= 0 || bookings.units().earliestFit(bookings.now(), missing, 1, allGone) != NEVER);
    }

    /**
     * Whether a run holds a node that a job could use, or something that it needs and that is not on nodes; and no
     * planned job counts on its end.
     */
    private boolean isWorthStopping(int run, int row) {
        boolean helps = !bookings.hasNodes()
                || (bookings.hasLimits() && bookings.limits().firstOf(row) != NONE)
                || bookings.nodes().suitsSomeOf(row, runs.placement(run));
        for (int pool = 1; pool < bookings.pools() && !helps; pool++) {
            helps = !machine.liesOnNodes(pool) && jobs.need(run, pool) > 0 && jobs.need(row, pool) > 0;
        }
        return helps && !plan.windows.hasPlannedDependent(run);
    }

    private void sortVictims() {
        IntArrays.quickSort(victims.elements(), 0, victims.size(), lessUrgent.cheapestFirst);
    }
}
