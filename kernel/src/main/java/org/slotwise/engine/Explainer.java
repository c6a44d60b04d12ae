package org.slotwise.engine;

import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.graph.Dependencies.END;
import static org.slotwise.engine.jobs.JobTable.NONE;
import static org.slotwise.engine.nodes.Placements.NOWHERE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slotwise.engine.accounts.Charges;
import org.slotwise.engine.accounts.Limits;
import org.slotwise.engine.base.Discipline;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.capacity.BookingVisitor;
import org.slotwise.engine.dispatch.Rehearsal;
import org.slotwise.engine.dispatch.Starter;
import org.slotwise.engine.dispatch.Wakeups;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.jobs.Stage;
import org.slotwise.engine.placement.NodeBookings;
import org.slotwise.engine.plan.Part;
import org.slotwise.job.Explanation;
import org.slotwise.job.Explanation.Reason;

/** Finds the first obstacle between one job and the soonest start that its own terms allow. */
public final class Explainer extends Part {
    private static final int NO_POOL = -1;
    private static final long NO_JOB = -1;
    private static final int MOST_KEPT = 256;

    private record Question(boolean ofRuns, int pool, long tick) {}

    private final Starter starter;
    private final Rehearsal rehearsal;
    private final Wakeups wakeups;
    private final Calls calls;

    /** The bookings as one dispatch left them, so that a host can ask about every job of a queue. */
    private final Map<Question, BookingsByEnd> settled = new HashMap<>();

    private long settledBy = -1;

    Explainer(Part shared, Starter starter, Rehearsal rehearsal, Wakeups wakeups, Calls calls) {
        super(shared);
        this.starter = starter;
        this.rehearsal = rehearsal;
        this.wakeups = wakeups;
        this.calls = calls;
    }

    public Explanation explain(long job) {
        int row = jobs.rowOf(job);
        if (plan.windows.isBarrier(row)) {
            return lastPrerequisite(row);
        }
        if (jobs.stage(row) == Stage.HELD) {
            return plain(Reason.HELD, NEVER);
        }
        if (jobs.stage(row) == Stage.RUNNING
                || (jobs.stage(row) == Stage.LEAVING && jobs.is(row, JobTable.CANCELLABLE))) {
            return plain(Reason.NOT_WAITING, bookings.now());
        }
        int mark = calls.beginQuestion();
        Explanation explanation = explainInTrial(row);
        calls.endQuestion(mark);
        return explanation;
    }

    private Explanation explainInTrial(int row) {
        if (plan.windows.afterPrerequisites(row) >= Math.max(1, jobs.earliest(row))) {
            return lastPrerequisite(row);
        }
        boolean isSlowToLeave = jobs.holdsUnits(row) && timing.confirmsStops() && runs.until(row) <= bookings.now();
        long from = Math.max(plan.windowStart(row), isSlowToLeave ? runs.extendedEnd(row) : 0);
        boolean queues = jobs.stage(row) != Stage.PLANNED && !jobs.holdsUnits(row);
        if (from > bookings.now() && (queues || (plan.start(row) == from && !jobs.holdsUnits(row)))) {
            return plain(Reason.TOO_EARLY, from);
        }
        if (queues) {
            bookJobsAhead(row);
            if (rehearsal.waitsForQuota()) {
                return rehearsal.explainQuota(row);
            }
        }
        long planned = plan.start(row);
        if (planned <= bookings.now() && !plan.collides(row)) {
            return plain(Reason.NOT_WAITING, bookings.now());
        }
        plan.drop(row);
        Explanation earmarked = earmarkInTheWay(row, from, queues);
        return earmarked != null ? earmarked : obstacle(row, from, planned, queues);
    }

    /** Null unless the job would fit from a tick but for an earmark. It clears the earmarks. */
    private @Nullable Explanation earmarkInTheWay(int row, long from, boolean queues) {
        if (!queues && rules.discipline().plans()) {
            plan.unplanned.earmarkAheadOf(row);
        }
        int owner = plan.unplanned.earmarks.ownerInTheWayOf(row);
        boolean isKeptOut = owner != NONE && !fitsAt(row, from);
        int pool = isKeptOut ? Math.max(0, bookings.totals.shortPool(row, Ticks.LAST, NEVER)) : 0;
        plan.unplanned.clearEarmarks();
        return isKeptOut && fitsAt(row, from)
                ? new Explanation(Reason.RESERVED, pool, jobs.handle(owner), NEVER, NONE)
                : null;
    }

    private boolean fitsAt(int row, long start) {
        return bookings.earliestFit(row, start, jobs.length(row), start) == start;
    }

    private Explanation obstacle(int row, long from, long planned, boolean queues) {
        long limited = bookings.hasLimits()
                ? bookings.limits().firstShortage(row, from, Ticks.plus(from, jobs.length(row)))
                : NEVER;
        if (limited == from && from != NEVER) {
            return overLimit(row, limited);
        }
        long tick = bookings.totals.firstShortage(row, from);
        int pool = tick < Ticks.plus(from, jobs.length(row)) ? bookings.totals.shortPool(row, tick, tick + 1) : NO_POOL;
        if (bookings.hasNodes() && (pool == NO_POOL || machine.liesOnNodes(pool))) {
            long start = bookings.nodes().earliestFit(row, from, jobs.length(row), NEVER);
            if (start > from) {
                return shortageOfNodes(row, start, pool);
            }
        }
        if (pool != NO_POOL) {
            return shortage(row, pool, tick, !queues && tick < planned);
        }
        if (limited != NEVER) {
            return overLimit(row, limited);
        }
        return withRoom(row, from, planned, queues);
    }

    /** The job would fit from its first tick. */
    private Explanation withRoom(int row, long from, long planned, boolean queues) {
        int head = queues && rules.discipline() == Discipline.BLOCK ? rehearsal.firstBlocked() : NONE;
        if (head != NONE && head != row) {
            return new Explanation(
                    Reason.BEHIND,
                    NO_POOL,
                    jobs.handle(head),
                    bookings.earliestFit(head, from, jobs.length(head)),
                    NONE);
        }
        return planned == NEVER ? plain(Reason.NOT_WAITING, from) : plain(Reason.PLANNED_LATER, planned);
    }

    /**
     * Straight after a dispatch, the obstacles are those that its pass met. Otherwise they are those that the next
     * will.
     */
    private void bookJobsAhead(int row) {
        if (!wakeups.isSettled()
                || jobs.stage(row) == Stage.OVER_QUOTA
                || rules.discipline() == Discipline.BLOCK
                || starter.estimates().size() == 0) {
            rehearsal.run(row);
        } else {

            rehearsal.replay(starter.estimates(), row);
        }
    }

    private Explanation lastPrerequisite(int row) {

        long end = plan.windows.afterPrerequisites(row);
        int last = NONE;
        for (int edge = graph.firstIn(row); edge != END; edge = graph.nextIn(edge)) {
            int other = graph.prerequisite(edge);
            last = plan.windows.expectedEnd(other) == end && (last == NONE || jobs.rank(other) > jobs.rank(last))
                    ? other
                    : last;
        }
        return new Explanation(Reason.PREREQUISITE, NO_POOL, jobs.handle(last), end, NONE);
    }

    private Explanation overLimit(int row, long tick) {
        Limits limits = bookings.limits();
        int account = limits.shortAccount(row, tick);
        return new Explanation(
                Reason.ACCOUNT_LIMIT,
                limits.shortPool(account, row, tick),
                NO_JOB,
                limits.earliestFit(row, Charges.ANY_NODES, tick, 1, NEVER),
                account);
    }

    /** Looks at the nodes that the job will first fit on, in the last tick in which it does not. */
    private Explanation shortageOfNodes(int row, long start, int shortInAll) {
        NodeBookings nodes = bookings.nodes();
        int placement = start == NEVER ? NOWHERE : bookings.place(row, start, Ticks.plus(start, jobs.length(row)));
        int pool = nodes.shortPoolOn(row, placement, start - 1);
        List<Integer> blockers = new ArrayList<>();
        BookingVisitor collector = (other, itsNodes, from, end, width) -> {
            if (end == start
                    && from < end
                    && other != row
                    && nodes.placements.overlap(placement, itsNodes)
                    && (jobs.need(other, pool) > 0 || nodes.shapes.of(other).exclusive())) {
                blockers.add(other);
            }
        };
        plan.visitRuns(collector);
        boolean runs = !blockers.isEmpty();
        plan.visitSlots(collector);
        bookings.free(placement);
        if (start == NEVER) {
            return new Explanation(
                    nodes.idleRoom.fitsWhatIsUp(nodes.shapes.of(row)) ? Reason.NO_NODES : Reason.CAPACITY_DOWN,
                    Math.max(0, shortInAll),
                    NO_JOB,
                    NEVER,
                    NONE);
        }
        if (blockers.isEmpty()) {
            return new Explanation(Reason.CAPACITY_DOWN, 0, NO_JOB, start, NONE);
        }
        int blocker = blockers.stream()
                .filter(other -> !runs || jobs.holdsUnits(other))
                .min(Comparator.comparingLong(jobs::rank))
                .orElseThrow();
        Reason reason = runs ? Reason.RUNNING_JOB : Reason.RESERVED;
        return new Explanation(
                shortInAll == NO_POOL ? Reason.NO_NODES : reason, pool, jobs.handle(blocker), start, NONE);
    }

    /** The slots at the tick are as settled if the trial has neither added nor dropped one there. */
    private Explanation shortage(int row, int pool, long tick, boolean asSettled) {
        long need = jobs.need(row, pool);
        long up = outages.up(pool, tick);
        if (up < need) {
            long until = tick;
            while (until != NEVER && outages.up(pool, until) < need) {
                until = outages.nextChange(pool, until);
            }
            return new Explanation(Reason.CAPACITY_DOWN, pool, NO_JOB, until, NONE);
        }
        BookingsByEnd running = bookingsFor(new Question(true, pool, bookings.now()), !rehearsal.hasEvicted());
        long missing = need - up + running.heldAt(tick);
        if (missing > 0) {
            return blocker(Reason.RUNNING_JOB, pool, running.freeing(tick, missing));
        }
        BookingsByEnd planned = bookingsFor(new Question(false, pool, tick), asSettled);
        return blocker(
                Reason.RESERVED,
                pool,
                planned.freeing(tick, need - bookings.pool(pool).freeAt(tick)));
    }

    private Explanation blocker(Reason reason, int pool, BookingsByEnd.Booking booking) {
        return new Explanation(reason, pool, jobs.handle(booking.row()), booking.end(), NONE);
    }

    private BookingsByEnd bookingsFor(Question question, boolean asSettled) {
        if (settledBy != calls.version() || settled.size() > MOST_KEPT) {
            settledBy = calls.version();
            settled.clear();
        }
        return asSettled && wakeups.isSettled() ? settled.computeIfAbsent(question, this::gather) : gather(question);
    }

    private BookingsByEnd gather(Question question) {
        return new BookingsByEnd(
                jobs, question.pool(), question.tick(), question.ofRuns() ? plan::visitRuns : plan::visitSlots);
    }

    private static Explanation plain(Reason reason, long until) {
        return new Explanation(reason, NO_POOL, NO_JOB, until, NONE);
    }
}
