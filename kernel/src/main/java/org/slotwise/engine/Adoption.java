package org.slotwise.engine;

import static org.slotwise.engine.base.Ticks.NEVER;

import java.util.Arrays;
import org.slotwise.engine.admit.Refusals;
import org.slotwise.engine.base.Require;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.capacity.UnitIds;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.lifecycle.Repair;
import org.slotwise.job.Request;

/** Enters jobs that the host knows to be running or booked already. The plan gives way to them. */
public final class Adoption {
    private final Wiring state;
    private final JobTable jobs;
    private final Bookings timeline;
    private final Refusals refusals;
    private final Repair repair;

    Adoption(Wiring state, Refusals refusals, Repair repair) {
        this.state = state;
        this.refusals = refusals;
        this.repair = repair;
        jobs = state.jobs;
        timeline = state.timeline;
    }

    public long adoptRunning(Request request, long start, long[] unitIds) {
        check(request);
        Require.range(start, 0, timeline.now, "the start of a running job");
        long[] ids = sorted(unitIds, request.width());
        int row = open(request, start);
        long end = Math.max(timeline.now, Ticks.plus(start, jobs.length(row)));
        timeline.book(row, timeline.now, end);
        state.runs.open(row, start, 0, end);
        jobs.state[row] = JobTable.RUNNING;
        jobs.set(row, JobTable.STARTED, true);
        if (state.machine.unitIds) {
            giveUnits(row, ids);
        }
        return conclude(row);
    }

    public long adoptPlanned(Request request, long start) {
        check(request);
        int row = open(request, Require.range(start, 0, NEVER - 1, "the start"));
        jobs.state[row] = JobTable.PLANNED;
        state.plan.pushWhole(row, start);
        state.plan.commit();
        state.promises.record(row, start);
        return conclude(row);
    }

    private void check(Request request) {
        state.outbox.requireQuiet();
        refusals.requireKnownPools(request);
        for (int pool = 0; pool < timeline.pools; pool++) {
            long countable = Math.min(
                    Integer.MAX_VALUE - state.runs.held[pool], timeline.mostToForce(pool, timeline.now, NEVER));
            Require.that(request.need(pool) <= countable, "the job would bring what is held of a pool above 2^31 - 1");
        }
    }

    private long[] sorted(long[] unitIds, long width) {
        if (unitIds.length == 0) {
            return unitIds;
        }
        state.requireUnitIds();
        Require.that(unitIds.length == width, "give one id for each unit of the job's width, or none");
        long[] ids = unitIds.clone();
        Arrays.sort(ids);
        for (int i = 0; i < ids.length; i++) {
            Require.range(ids[i], 0, state.machine.pools[0] - 1, "a unit id");
            Require.that(i == 0 || ids[i] > ids[i - 1], "a unit id is given twice");
        }
        return ids;
    }

    private int open(Request request, long start) {
        int row = state.open(request);
        jobs.earliest[row] = jobs.is(row, JobTable.RESERVATION) ? start : Math.min(jobs.earliest[row], start);
        jobs.waitingSince[row] = Math.min(jobs.waitingSince[row], start);
        return row;
    }

    private void giveUnits(int row, long[] ids) {
        UnitIds units = state.unitIds;
        if (ids.length == 0) {
            units.assign(row);
            return;
        }
        int last = units.begin(row);
        for (long id : ids) {
            last = units.append(row, last, id, id + 1);
        }
        state.runs.setUnitsDown(row, units.countDown(row));
    }

    private long conclude(int row) {
        long job = jobs.accept(row);
        state.plan.reindex(row);
        if (jobs.is(row, JobTable.DEADLINE) && state.plan.finish(row) > jobs.deadline[row]) {
            state.plan.drop(row);
            repair.rebook(row, NEVER);
            repair.commit();
        }
        if (state.plan.collides(row) || (jobs.holdsUnits(row) && timeline.collides(row, 0, state.runs.until[row]))) {
            repair.afterChange();
            repair.commit();
        }
        state.announce();
        return job;
    }
}
