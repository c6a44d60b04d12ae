package org.slotwise.engine.compress;

import org.slotwise.engine.Wiring;
import org.slotwise.engine.base.IntervalLists;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.capacity.Outages;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.jobs.RowHeap;
import org.slotwise.engine.plan.MovableSlots;
import org.slotwise.engine.plan.Plan;
import org.slotwise.engine.plan.Runs;

/**
 * Compresses by building the plan again. A job can only move into time before its own start, where later jobs hold
 * nothing, so booking the jobs in their order gives the same starts as moving each. It releases nothing, which keeps
 * the profiles' hole bounds tight.
 */
final class Rebuild {
    private final JobTable jobs;
    private final Bookings timeline;
    private final Runs runs;
    private final Plan plan;
    private final Outages outages;
    private final MovableSlots agenda;

    Rebuild(Wiring state) {
        jobs = state.jobs;
        timeline = state.timeline;
        runs = state.runs;
        plan = state.plan;
        outages = state.outages;
        agenda = plan.agenda;
    }

    /** Compresses the entries from {@code first} to {@code end}, after which no job has a slot. */
    void run(int first, int end) {
        bookOnlyWhatStays(first);
        for (int entry = first; entry < end; entry++) {
            int row = agenda.row[entry];
            long old = agenda.start[entry];
            long length = agenda.length[entry];
            long from = Math.min(old, Math.max(timeline.now, jobs.earliest[row]));
            long start = timeline.earliestFit(row, from, length);
            timeline.book(row, start, Ticks.plus(start, length));
            agenda.moveUpLater(entry, start);
        }
    }

    private void bookOnlyWhatStays(int firstToMove) {
        timeline.clear();
        bookRuns(runs.ending);
        bookRuns(runs.stopping);
        outages.bookAgain();
        for (int i = 0; i < plan.fixed.size(); i++) {
            bookSlots(plan.fixed.rowAt(i));
        }
        for (int entry = agenda.head; entry < firstToMove; entry++) {
            bookSlots(agenda.row[entry]);
        }
    }

    private void bookRuns(RowHeap rows) {
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.rowAt(i);
            timeline.book(row, 0, runs.until[row], jobs.width[row] - runs.unitsDown[row]);
        }
    }

    private void bookSlots(int row) {
        timeline.book(row, jobs.start[row], jobs.end[row]);
        for (int link = jobs.laterSlots[row]; link != IntervalLists.END; link = plan.chains.next[link]) {
            timeline.book(row, plan.chains.from[link], plan.chains.to[link]);
        }
    }
}
