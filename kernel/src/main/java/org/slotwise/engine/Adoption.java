package org.slotwise.engine;

import static org.slotwise.engine.base.Ticks.NEVER;

import java.util.Arrays;
import org.slotwise.engine.admit.Refusals;
import org.slotwise.engine.base.Machine;
import org.slotwise.engine.base.Require;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.capacity.UnitIds;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.jobs.Stage;
import org.slotwise.engine.lifecycle.Lifecycle;
import org.slotwise.engine.lifecycle.Repair;
import org.slotwise.engine.plan.Plan;
import org.slotwise.engine.plan.Promises;
import org.slotwise.engine.plan.Runs;
import org.slotwise.job.Request;

/** Enters jobs that the host knows to be running or booked already. The plan gives way to them. */
public record Adoption(
        Machine machine,
        JobTable jobs,
        Bookings bookings,
        UnitIds unitIds,
        Runs runs,
        Promises promises,
        Plan plan,
        Refusals refusals,
        Lifecycle lifecycle,
        Repair repair,
        Wakeups wakeups) {

    public long adoptRunning(Request request, long start, long[] units) {
        check(request);
        Require.range(start, 0, bookings.now(), "the start of a running job");
        long[] ids = sorted(units, request.width());
        int row = open(request, start);
        long end = Math.max(bookings.now(), Ticks.plus(start, jobs.length(row)));
        bookings.book(row, bookings.now(), end);
        runs.open(row, start, 0, end);
        jobs.set(row, JobTable.STARTED, true);
        lifecycle.enter(row, Stage.RUNNING);
        if (machine.unitIds()) {
            giveUnits(row, ids);
        }
        return conclude(row);
    }

    public long adoptPlanned(Request request, long start) {
        check(request);
        int row = open(request, Require.range(start, 0, NEVER - 1, "the start"));
        plan.pushWhole(row, start);
        lifecycle.enter(row, Stage.PLANNED);
        promises.record(row, start);
        return conclude(row);
    }

    private void check(Request request) {
        wakeups.requireQuiet();
        refusals.requireKnownPools(request);
        for (int pool = 0; pool < bookings.pools(); pool++) {
            long countable =
                    Math.min(Integer.MAX_VALUE - runs.held(pool), bookings.mostToForce(pool, bookings.now(), NEVER));
            Require.that(request.need(pool) <= countable, "the job would bring what is held of a pool above 2^31 - 1");
        }
    }

    private long[] sorted(long[] units, long width) {
        if (units.length == 0) {
            return units;
        }
        machine.requireUnitIds();
        Require.that(units.length == width, "give one id for each unit of the job's width, or none");
        long[] ids = units.clone();
        Arrays.sort(ids);
        for (int i = 0; i < ids.length; i++) {
            Require.range(ids[i], 0, bookings.units().capacity() - 1, "a unit id");
            Require.that(i == 0 || ids[i] > ids[i - 1], "a unit id is given twice");
        }
        return ids;
    }

    private int open(Request request, long start) {
        int row = lifecycle.open(request);
        jobs.setEarliest(row, jobs.is(row, JobTable.RESERVATION) ? start : Math.min(jobs.earliest(row), start));
        jobs.setWaitingSince(row, Math.min(jobs.waitingSince(row), start));
        return row;
    }

    private void giveUnits(int row, long[] ids) {

        if (ids.length == 0) {
            unitIds.assign(row);
            return;
        }
        int last = unitIds.begin(row);
        for (long id : ids) {
            last = unitIds.append(row, last, id, id + 1);
        }
        runs.countDown(row, unitIds.countDown(row));
    }

    private long conclude(int row) {
        long job = jobs.handle(row);
        if (jobs.is(row, JobTable.DEADLINE) && plan.finish(row) > jobs.deadline(row)) {
            plan.drop(row);
            repair.rebook(row, NEVER);
            repair.commit();
        }
        if (plan.collides(row) || (jobs.holdsUnits(row) && bookings.collides(row, 0, runs.until(row)))) {
            repair.afterChange();
            repair.commit();
        }
        wakeups.announce();
        return job;
    }
}
