package org.slotwise.engine;

import static org.slotwise.engine.base.Ticks.NEVER;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.slotwise.engine.base.Require;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.lifecycle.Repair;
import org.slotwise.engine.plan.Runs;

/** The host's changes to what is in service. */
public final class CapacityChanges {
    private final Wiring state;
    private final Runs runs;
    private final Bookings timeline;
    private final Repair repair;
    private final IntArrayList running = new IntArrayList(0);

    CapacityChanges(Wiring state, Repair repair) {
        this.state = state;
        this.repair = repair;
        runs = state.runs;
        timeline = state.timeline;
    }

    public void takeDown(int pool, long amount, long from, long until) {
        if (isUnderWayOrToCome(pool, amount, from, until)) {
            state.outages.takeDown(pool, amount, Math.max(from, timeline.now), until);
            afterLoss(pool, from, until);
        }
    }

    public void bringUp(int pool, long amount, long from, long until) {
        if (isUnderWayOrToCome(pool, amount, from, until)) {
            state.outages.bringUp(pool, amount, Math.max(from, timeline.now), until);
            afterGain();
        }
    }

    public void takeDownUnit(long id) {
        if (state.unitIds.setDown(checked(id), true)) {
            state.outages.takeDownOneById();
            countAgainstHolders((int) id, 1);
            afterLoss(0, timeline.now, NEVER);
        }
    }

    public void bringUpUnit(long id) {
        if (state.unitIds.setDown(checked(id), false)) {
            countAgainstHolders((int) id, -1);
            state.outages.bringUpOneById();
            afterGain();
        }
    }

    /** A unit that is down and held is booked once, by the outage, so the run books one less. */
    private void countAgainstHolders(int id, int change) {
        running.clear();
        runs.ending.addAllTo(running);
        runs.stopping.addAllTo(running);
        for (int i = 0; i < running.size(); i++) {
            int row = running.getInt(i);
            if (state.unitIds.holds(row, id)) {
                runs.setUnitsDown(row, runs.unitsDown[row] + change);
            }
        }
    }

    private boolean isUnderWayOrToCome(int pool, long amount, long from, long until) {
        state.outbox.requireQuiet();
        Require.range(pool, 0, timeline.pools - 1, "the pool");
        Require.range(amount, 0, state.machine.pools[pool], "the amount");
        Require.range(from, 0, NEVER - 1, "the start of the window");
        Require.range(until, from, NEVER, "the end of the window");
        return amount > 0 && until > Math.max(from, timeline.now);
    }

    private int checked(long id) {
        state.outbox.requireQuiet();
        state.requireUnitIds();
        return (int) Require.range(id, 0, state.machine.pools[0] - 1, "a unit id");
    }

    private void afterLoss(int pool, long from, long until) {
        if (timeline.pool(pool).firstShortage(from, 0) < until) {
            repair.afterChange();
            repair.commit();
        }
        state.announce();
    }

    private void afterGain() {
        state.plan.freed = true;
        state.announce();
    }
}
