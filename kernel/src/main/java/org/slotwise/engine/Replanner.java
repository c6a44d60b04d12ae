package org.slotwise.engine;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;

/** The search for a new plan of the deadline jobs near a conflict. */
final class Replanner {
    private final Jobs jobs;
    private final Leases leases;
    private final Plan plan;
    private final Placer placer;
    private final int workLimit;
    private final long seed;
    private final IntArrayList order = new IntArrayList(0);
    private final IntComparator byDeadline;
    private long draws;

    Replanner(State state, Placer placer) {
        this.placer = placer;
        jobs = state.jobs;
        leases = state.leases;
        plan = state.plan;
        workLimit = state.rules.workLimit;
        seed = state.machine.seed;
        byDeadline = (a, b) -> placer.windowEnd(a) != placer.windowEnd(b)
                ? Long.compare(placer.windowEnd(a), placer.windowEnd(b))
                : jobs.compare(-jobs.width[a], a, -jobs.width[b], b);
    }

    boolean place(int newcomer) {
        leases.listBookedIn(placer.windowStart(newcomer), placer.windowEnd(newcomer), workLimit, order);
        int mark = plan.mark();
        int kept = 0;
        for (int i = 0; i < order.size(); i++) {
            int row = order.getInt(i);
            if (row != newcomer && plan.isComplete(row)) {
                order.set(kept++, row);
                placer.withdraw(row);
            }
        }
        order.size(kept);
        order.add(newcomer);
        IntArrays.quickSort(order.elements(), 0, order.size(), byDeadline);
        draws = Noise.of(seed, jobs.rank[newcomer]);
        for (int work = order.size(); kept > 0 && work <= workLimit; work += order.size()) {
            if (round()) {
                return true;
            }
        }
        plan.undo(mark);
        return false;
    }

    private boolean round() {
        int mark = plan.mark();
        boolean all = true;
        int[] rows = order.elements();
        for (int i = 0; i < order.size(); i++) {
            int row = rows[i];
            if (!placer.place(row)) {
                all = false;
                int to = (int) Long.remainderUnsigned(Noise.of(seed, draws++), Math.max(1, i));
                System.arraycopy(rows, to, rows, to + 1, i - to);
                rows[to] = row;
            }
        }
        if (!all) {
            plan.undo(mark);
        }
        return all;
    }
}
