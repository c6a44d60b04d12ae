package org.slotwise.engine;

import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.jobs.JobTable.NONE;

import org.slotwise.engine.admit.Admitter;
import org.slotwise.engine.admit.Evictions;
import org.slotwise.engine.admit.Refusals;
import org.slotwise.engine.base.Discipline;
import org.slotwise.engine.base.Order;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.compress.Compression;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.lifecycle.Lifecycle;
import org.slotwise.engine.plan.Plan;
import org.slotwise.job.Quote;
import org.slotwise.job.Request;

/** Submits a request as a trial, reads off what it got, and takes the trial back. */
final class Quotes {
    private static final Quote REFUSED = new Quote(false, NEVER, NEVER);

    private final Wiring state;
    private final JobTable jobs;
    private final Bookings timeline;
    private final Plan plan;
    private final Lifecycle lifecycle;
    private final Admitter admitter;
    private final Evictions evictions;
    private final Compression compression;
    private final Refusals refusals;

    Quotes(
            Wiring state,
            Lifecycle lifecycle,
            Admitter admitter,
            Evictions evictions,
            Compression compression,
            Refusals refusals) {
        this.state = state;
        this.lifecycle = lifecycle;
        this.admitter = admitter;
        this.evictions = evictions;
        this.compression = compression;
        this.refusals = refusals;
        jobs = state.jobs;
        timeline = state.timeline;
        plan = state.plan;
    }

    Quote of(Request request) {
        if (refusals.refuseIfTooWide(request)) {
            return REFUSED;
        }
        if (plan.freed) {
            evictions.reprieve();
            compression.runAsTrial();
        }
        int compressed = plan.mark();
        state.runs.anticipateOverruns();
        int row = state.open(request);
        Quote quote = REFUSED;
        if (book(row)) {
            quote = new Quote(true, jobs.start[row], Ticks.minus(plan.finish(row), state.machine.margin));
        } else {
            refusals.refuse(row, request);
        }
        plan.undo(compressed);
        state.runs.stopAnticipating();
        plan.undo(0);
        jobs.discard(row);
        return quote;
    }

    private boolean book(int row) {
        if (!jobs.isBestEffort(row)) {
            return admitter.admit(row);
        }
        if (state.rules.discipline.plans()) {
            lifecycle.bookBestEffort(row);
        } else {
            bookBehindQueue(row);
        }
        return true;
    }

    /**
     * Books the jobs ahead in their order. Those that would start now and the heads come first; if the newcomer can
     * backfill past them, the rest do not matter.
     */
    private void bookBehindQueue(int row) {
        Discipline discipline = state.rules.discipline;
        int depth = discipline == Discipline.RESERVE ? state.rules.depth : 0;
        long from = timeline.now;
        int heads = bookOverdue();
        boolean blocked = bookWhatAPassWould(row, depth - heads, discipline == Discipline.BLOCK) || heads > 0;
        if (jobs.earliest[row] <= from) {
            if (!(blocked && discipline == Discipline.BLOCK) && timeline.fitsNow(row)) {
                plan.pushWhole(row, from);
                return;
            }
            if (!blocked && evictions.preemptFor(row)) {
                return;
            }
        }
        for (int other = nextAhead(NONE, row); other != NONE; other = nextAhead(other, row)) {
            if (!jobs.hasSlot(other) && !lifecycle.mustStandAside(other)) {
                plan.pushWhole(other, timeline.earliestFit(other, from, jobs.length(other)));
            }
            if (discipline == Discipline.BLOCK && !lifecycle.mustStandAside(other)) {
                from = Math.max(from, jobs.start[other]);
            }
        }
        plan.pushWhole(row, timeline.earliestFit(row, Math.max(from, jobs.earliest[row]), jobs.length(row)));
    }

    /** Books the job that the starvation bound puts first, and returns the number of heads that this makes. */
    private int bookOverdue() {
        int overdue = state.rules.maxWait == NEVER ? NONE : state.queue.firstOverdue(timeline.now);
        if (overdue == NONE || lifecycle.mustStandAside(overdue)) {
            return 0;
        }
        plan.pushWhole(overdue, timeline.earliestFit(overdue, timeline.now, jobs.length(overdue)));
        return jobs.start[overdue] > timeline.now ? 1 : 0;
    }

    /** Returns whether any job ahead is blocked. */
    private boolean bookWhatAPassWould(int row, int depth, boolean stopsAtBlocked) {
        int blocked = 0;
        int other = nextAhead(NONE, row);
        for (; other != NONE && !(stopsAtBlocked && blocked > 0); other = nextAhead(other, row)) {
            if (jobs.hasSlot(other) || lifecycle.mustStandAside(other)) {
                continue;
            }
            if (timeline.fitsNow(other)) {
                plan.pushWhole(other, timeline.now);
            } else if (blocked++ < depth) {
                plan.pushWhole(other, timeline.earliestFit(other, timeline.now, jobs.length(other)));
            }
        }
        return blocked > 0;
    }

    private int nextAhead(int after, int newcomer) {
        int next = state.queue.next(after);
        boolean ahead =
                next != NONE && (state.rules.order == Order.SPIRAL || state.keys.of(next) <= state.keys.of(newcomer));
        return ahead ? next : NONE;
    }
}
