package org.slotwise.engine;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;

/** Moves each job of the agenda in turn to its earliest fit, with all the others in place. */
final class Compression {
    private final Jobs jobs;
    private final Timeline timeline;
    private final Plan plan;
    private final boolean byRank;
    private final IntComparator rankOrder;
    private final IntArrayList rows = new IntArrayList(0);

    Compression(State state) {
        jobs = state.jobs;
        timeline = state.timeline;
        plan = state.plan;
        byRank = state.rules.compressByRank;
        rankOrder = (a, b) -> Long.compare(jobs.rank[a], jobs.rank[b]);
    }

    /** Compresses for good. No trial may be under way. */
    void run() {
        if (plan.agenda.size() > 0) {
            runAsTrial();
            plan.commit();
        }
    }

    /** Compresses through the journal, so that it can be undone. */
    void runAsTrial() {
        plan.agenda.listAll(rows);
        if (byRank) {
            IntArrays.quickSort(rows.elements(), 0, rows.size(), rankOrder);
        }
        for (int i = 0; i < rows.size(); i++) {
            moveUp(rows.getInt(i));
        }
    }

    private void moveUp(int row) {
        long from = Math.max(timeline.now, jobs.earliest[row]);
        long old = jobs.start[row];
        if (old <= from) {
            return;
        }
        int mark = plan.mark();
        plan.drop(row);
        long start = timeline.earliestFit(row, from, jobs.length(row), old - 1);
        if (start == Ticks.NEVER) {
            plan.undo(mark);
        } else {
            plan.pushWhole(row, start);
        }
    }
}
