package org.slotwise.engine.compress;

import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.jobs.JobTable.NONE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;
import org.slotwise.engine.base.Setting;
import org.slotwise.engine.capacity.FreedTime;
import org.slotwise.engine.plan.MovableSlots;
import org.slotwise.engine.plan.Part;

/**
 * Moves each movable job in turn to its earliest fit, with all the others in place.
 *
 * <p>The plain way, which releases and books each job through the journal, is the definition. It serves for trials, for
 * rank order and for a plan under repair. In order of start there are two faster ways to the same result. {@link
 * FlatSweep} serves one pool: the few thousand steps that real sites have, or the front of a larger plan. It may stop
 * at any job and leave the rest to {@link TreeSweep}, which serves any plan.
 */
public final class Compression extends Part {
    /** The most steps for which copying the profile pays. */
    private static final int FLAT_STEPS = 16_384;

    private static final int FLAT_STEPS_PER_JOB = 16;

    /** The work for each step and job at which a flat sweep has cost about as much as the tree would. */
    private static final int FLAT_WORK = 128;

    private final MovableSlots movable;
    private final FreedTime.Cursor freed;

    private final boolean byRank;

    /** How many jobs, by planned start, are taken. */
    private final int most;

    private final IntArrayList rows = new IntArrayList(0);

    // Made on first use: a host may keep a great many schedulers that never compress.
    private @Nullable FlatSweep flatSweep;
    private @Nullable TreeSweep treeSweep;

    public Compression(Part shared) {
        super(shared);
        freed = bookings.freed.newCursor();
        movable = plan.movable;
        most = rules.get(Setting.COMPRESS_FIRST).intValue();
        byRank = rules.get(Setting.COMPRESS_BY_RANK);
    }

    /** Compresses for good. No trial may be under way. */
    public void run() {
        run(FLAT_STEPS, FLAT_WORK);
    }

    /** The two limits choose among the ways to compress, and do not change the result. */
    public void run(int flatSteps, int flatWork) {
        if (movable.size() == 0) {
            freed.clear();
        } else if (byRank || movable.hasGuaranteed() || bookings.isOverbooked() || mayMoveOntoEarmark()) {
            runAsTrial();
            plan.commit();
            freed.add(bookings.now(), NEVER); // This way does not promise that no job can move afterwards.
        } else {
            boolean bounded = movable.size() > most;
            // Freed time says nothing of old holes for a job that comes into the first few, nor of nodes.
            if (bounded || bookings.hasNodes()) {
                freed.add(bookings.now(), NEVER);
            }
            sweep(bounded, bounded ? (int) Math.min(flatSteps, (long) FLAT_STEPS_PER_JOB * most) : flatSteps, flatWork);
            placeJobsWithoutSlot();
            freed.clear();
            if (bounded) {
                freed.add(bookings.now(), NEVER);
            }
        }
    }

    /** Compresses through the journal, so that it can be undone. */
    public void runAsTrial() {
        if (movable.size() > most) {
            movable.listFirst(most, rows);
            addUnplanned();
        } else {
            movable.listAll(rows);
        }
        if (byRank) {
            rows.unstableSort(jobs.byRank);
        }
        for (int i = 0; i < rows.size(); i++) {
            moveUp(rows.getInt(i));
        }
        plan.unplanned.clearEarmarks();
    }

    /** How often the plan has been built again, for tests. */
    public int rebuilds() {
        return treeSweep == null ? 0 : treeSweep.rebuilds;
    }

    /** What compression has yet to see, for tests. */
    public FreedTime.Cursor freed() {
        return freed;
    }

    /** A flat sweep reads the whole plan, which is a waste if only its tail has changed. */
    private boolean suitsFlatSweep(int flatSteps) {
        return hasOnlyUnits() && bookings.units().breakpoints() <= flatSteps && !movable.mostStartBefore(freed.from());
    }

    private boolean hasOnlyUnits() {
        return bookings.pools() == 1 && !bookings.hasNodes();
    }

    private void sweep(boolean bounded, int flatSteps, int flatWork) {
        boolean flat = suitsFlatSweep(flatSteps);
        if (flatSweep == null || treeSweep == null) {
            flatSweep = new FlatSweep(bookings, plan.movable);
            treeSweep = new TreeSweep(this, freed);
        }
        if (!bounded && movable.takeUnverifiedNewcomers() && !bookings.hasNodes()) {
            treeSweep.examineNewcomers();
        }
        movable.settleFirst(most);
        int first = movable.firstAfter(Math.max(bookings.now(), freed.from()));
        int end = movable.firstAfter(NEVER - 1);
        if (flat && first < end) {
            first = flatSweep.run(first, end, freed.until(), flatWork);
        } else if (bounded && hasOnlyUnits() && first < end) {
            first = flatSweep.runOnFront(first, end, flatWork);
        }
        if (first < end) {
            treeSweep.run(first, end);
        }
    }

    private void placeJobsWithoutSlot() {
        for (int row = plan.unplanned.next(NONE); row != NONE; row = plan.unplanned.next(row)) {
            moveUp(row);
        }
        plan.unplanned.clearEarmarks();
        plan.commit();
    }

    /** The bound leaves out no job that has no slot, since no later event might come for it. */
    private void addUnplanned() {
        while (!rows.isEmpty() && !plan.hasSlot(rows.topInt())) {
            rows.popInt();
        }
        for (int row = plan.unplanned.next(NONE); row != NONE; row = plan.unplanned.next(row)) {
            rows.add(row);
        }
    }

    /** On totals a job that has a slot holds the same for ever wherever it starts. On nodes it may change to others. */
    private boolean mayMoveOntoEarmark() {
        return bookings.hasNodes() && !plan.unplanned.isEmpty() && jobs.anyMayNeverEnd(bookings.now());
    }

    private void moveUp(int row) {
        long from = plan.readyAt(row);
        long old = plan.start(row);
        if (old <= from) {
            return;
        }
        int mark = plan.mark();
        if (old != NEVER || !jobs.isBestEffort(row)) {
            plan.unplanned.clearEarmarks();
        }
        if (old == NEVER || bookings.hasNodes()) {
            plan.unplanned.earmarkAheadOf(row);
        }
        plan.drop(row);
        long start = bookings.earliestFit(row, from, jobs.length(row), old - 1);
        if (start == NEVER) {
            plan.undo(mark);
        } else {
            plan.pushWhole(row, start);
        }
        // Jobs without a slot come by rank and share the earmarks, unless a job ahead may have come to lack room.
        if (old != NEVER || (start != NEVER && !plan.unplanned.isSettled())) {
            plan.unplanned.clearEarmarks();
        }
    }
}
