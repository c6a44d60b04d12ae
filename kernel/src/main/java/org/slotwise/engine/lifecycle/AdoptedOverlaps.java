package org.slotwise.engine.lifecycle;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.slotwise.engine.plan.Part;
import org.slotwise.engine.room.Evictions;

/**
 * Handles an adopted slot that overlaps a preemptible run. The old scheduler must have planned to evict that run, which the
 * host's records do not show. So the run is to stop again if the slot is guaranteed or promised. As with any such stop,
 * the run goes on if its room turns out not to be needed.
 */
public final class AdoptedOverlaps extends Part {
    private final Evictions evictions;

    public AdoptedOverlaps(Part shared, Evictions evictions) {
        super(shared);
        this.evictions = evictions;
    }

    /** Cuts runs short if that ends the overlap of a job that has just been adopted, and else changes nothing. */
    public void resolve(int row) {
        int mark = plan.mark();
        if (plan.keepIf(runs.preemptible.contains(row) ? cutAtFirstSlot(row) : cutRunsUnder(row), mark)) {
            plan.commit();
        }
    }

    private boolean cutRunsUnder(int row) {
        long now = bookings.now();
        boolean isRun = jobs.holdsUnits(row);
        boolean isOwed = isRun ? firstOwedStart() < runs.until(row) : jobs.isGuaranteed(row) || promises.isOwed(row);
        if (runs.preemptible.size() == 0 || !isOwed || !collides(row) || (isRun && runs.collides(row, now, now + 1))) {
            return false;
        }
        IntArrayList victims = evictions.listDisplaceable(row, isRun ? now : plan.start(row), plan.finish(row));
        int taken = 0;
        for (; taken < victims.size() && collides(row); taken++) {
            plan.cut(victims.getInt(taken));
        }
        boolean fits = !collides(row);
        evictions.giveBack(taken);
        return fits;
    }

    private boolean cutAtFirstSlot(int run) {
        if (firstOwedStart() >= runs.until(run) || !collides(run) || !runs.canStopSooner(run)) {
            return false;
        }
        plan.cut(run);
        plan.prolong(run);
        return firstOwedStart() <= runs.until(run) && !collides(run);
    }

    /** A policy that keeps a queue promises nothing to a best-effort job that has a slot. */
    private long firstOwedStart() {
        return rules.discipline().plans() ? plan.nextStart() : plan.fixed.firstTime();
    }

    private boolean collides(int row) {
        return jobs.holdsUnits(row) ? runs.collides(row, bookings.now(), runs.until(row)) : plan.collides(row);
    }
}
