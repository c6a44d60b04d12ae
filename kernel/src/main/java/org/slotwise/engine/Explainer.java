package org.slotwise.engine;

import static org.slotwise.engine.base.Ticks.NEVER;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.slotwise.engine.base.Discipline;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.dispatch.QueueReservations;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.job.Explanation;
import org.slotwise.job.Explanation.Reason;

/** Finds the first obstacle between one job and the soonest start that its own terms allow. */
final class Explainer {
    private static final int NO_POOL = -1;
    private static final long NO_JOB = -1;

    /** What one job has booked of a pool at the tick in question, and until when. */
    private record Claim(int row, long amount, long end) {}

    private final Wiring state;
    private final JobTable jobs;
    private final Bookings timeline;
    private final int row;

    Explainer(Wiring state, int row) {
        this.state = state;
        this.row = row;
        jobs = state.jobs;
        timeline = state.timeline;
    }

    Explanation explain() {
        long from = Math.max(timeline.now, jobs.earliest[row]);
        long planned = jobs.start[row];
        if (jobs.state[row] == JobTable.HELD) {
            return plain(Reason.HELD, NEVER);
        }
        if (jobs.state[row] == JobTable.RUNNING || planned <= timeline.now) {
            return plain(Reason.NOT_WAITING, timeline.now);
        }
        if (planned == from || jobs.state[row] == JobTable.DEFERRED) {
            return plain(Reason.TOO_EARLY, from);
        }
        state.plan.drop(row);
        bookHeadsAhead();
        Explanation explanation =
                obstacle(jobs.holdsUnits(row) ? Math.max(from, state.runs.until[row]) : from, planned);
        state.plan.undo(0);
        return explanation;
    }

    /** The heads of the last pass, as far as they still wait, each at its present fit. */
    private void bookHeadsAhead() {
        QueueReservations heads = state.heads;
        for (int i = 0; jobs.state[row] == JobTable.QUEUED && i < heads.size() && heads.row(i) != row; i++) {
            int head = heads.row(i);
            if (jobs.state[head] == JobTable.QUEUED) {
                state.plan.pushWhole(head, timeline.earliestFit(head, timeline.now, jobs.length(head)));
            }
        }
    }

    private Explanation obstacle(long from, long planned) {
        long tick = timeline.firstShortage(row, from);
        if (tick < Ticks.plus(from, jobs.length(row))) {
            return shortage(timeline.shortPool(row, tick, tick + 1), tick);
        }
        if (jobs.state[row] == JobTable.QUEUED && state.rules.discipline == Discipline.BLOCK) {
            return behindHead();
        }
        return planned == NEVER ? plain(Reason.NOT_WAITING, from) : plain(Reason.PLANNED_LATER, planned);
    }

    private Explanation behindHead() {
        int overdue = state.rules.maxWait == NEVER ? JobTable.NONE : state.queue.firstOverdue(timeline.now);
        int head = overdue == JobTable.NONE ? state.queue.next(JobTable.NONE) : overdue;
        if (head == row) {
            return plain(Reason.NOT_WAITING, timeline.now);
        }
        long start = timeline.earliestFit(head, timeline.now, jobs.length(head));
        return new Explanation(Reason.BEHIND, NO_POOL, jobs.handle(head), start);
    }

    private Explanation shortage(int pool, long tick) {
        long need = jobs.need(row, pool);
        long up = state.outages.up(pool, tick);
        if (up < need) {
            long until = tick;
            while (until != NEVER && state.outages.up(pool, until) < need) {
                until = state.outages.nextChange(pool, until);
            }
            return new Explanation(Reason.CAPACITY_DOWN, pool, NO_JOB, until);
        }
        List<Claim> running = claims(pool, tick, true);
        long missing = need - up + running.stream().mapToLong(Claim::amount).sum();
        if (missing > 0) {
            return blocker(Reason.RUNNING_JOB, pool, running, missing);
        }
        return blocker(
                Reason.RESERVED,
                pool,
                claims(pool, tick, false),
                need - timeline.pool(pool).freeAt(tick));
    }

    /** Names the claim whose end, with those before it, gives back what is missing. */
    private Explanation blocker(Reason reason, int pool, List<Claim> claims, long missing) {
        long freed = 0;
        for (Claim claim : claims) {
            freed += claim.amount();
            if (freed >= missing) {
                return new Explanation(reason, pool, jobs.handle(claim.row()), claim.end());
            }
        }
        throw new AssertionError("the bookings of pool " + pool + " do not add up");
    }

    private List<Claim> claims(int pool, long tick, boolean ofRuns) {
        List<Claim> claims = new ArrayList<>();
        for (int other = 0; other < jobs.rows; other++) {
            long end = ofRuns ? runEnd(other) : slotEnd(other, tick);
            if (end > tick) {
                int down = ofRuns && pool == 0 ? state.runs.unitsDown[other] : 0;
                claims.add(new Claim(other, jobs.need(other, pool) - down, end));
            }
        }
        claims.sort(Comparator.comparingLong(Claim::end).thenComparingLong(claim -> jobs.rank[claim.row()]));
        return claims;
    }

    private long runEnd(int other) {
        return jobs.holdsUnits(other) ? state.runs.until[other] : 0;
    }

    private long slotEnd(int other, long tick) {
        return jobs.state[other] == JobTable.FREE ? 0 : state.plan.slotEndAt(other, tick);
    }

    private static Explanation plain(Reason reason, long until) {
        return new Explanation(reason, NO_POOL, NO_JOB, until);
    }
}
