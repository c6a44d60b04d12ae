package org.slotwise.engine.room;

import static org.slotwise.engine.base.Ticks.NEVER;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import org.slotwise.engine.base.Setting;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.plan.Part;

/**
 * One attempt to evict for a job, as a trial. It takes victims until the job fits at the tick by which they have left, and then
 * spares each one, the dearest first, without which the job still fits then on some nodes. That costs up to two searches for each.
 *
 * <p>A job that turns out to need no victim is booked all the same. Otherwise all the jobs behind it would count on the same
 * room, and none of them would evict.
 */
public final class Attempt extends Part {
    /** The jobs that it has taken a slot from. They must go back to the queue. */
    public final IntArrayList unplanned = new IntArrayList(0);

    /** The runs that it has cut short, by rank. They must be told to stop. */
    public final IntArrayList evicted = new IntArrayList(0);

    private final long minRun;

    private final IntComparator oldestFirst;
    private final IntArrayList victims = new IntArrayList(0);

    /** Two numbers for each victim: the end and the stop that a run had, or the start and the placement of a slot. */
    private final LongArrayList before = new LongArrayList(0);

    /** The runs that would be victims but for their min-run. */
    private final IntArrayList tooYoung = new IntArrayList(0);

    private int row;
    private int mark;
    private boolean hasRoom;

    /** The tick by which the victims so far have left. */
    private long start;

    Attempt(Part shared) {
        super(shared);
        minRun = rules.get(Setting.MIN_RUN);

        oldestFirst = (a, b) -> jobs.compare(runs.workStart(a), a, runs.workStart(b), b);
    }

    /** Whether the job fits once the victims so far have left. */
    boolean hasRoom() {
        return hasRoom;
    }

    void begin(int evictor) {
        row = evictor;
        mark = plan.mark();
        start = bookings.now();
        hasRoom = false;
        victims.clear();
        before.clear();
        tooYoung.clear();
    }

    void take(int victim) {
        if (jobs.holdsUnits(victim) && endOfMinRun(victim) > bookings.now()) {
            tooYoung.add(victim);
        } else {
            cut(victim);
        }
    }

    /** When the first run that was too young to be taken no longer is, or NEVER. */
    long firstEndOfMinRun() {
        tooYoung.unstableSort(oldestFirst);
        return tooYoung.isEmpty() ? NEVER : endOfMinRun(tooYoung.getInt(0));
    }

    /** Books the job, or takes the attempt back and returns false. An estimate may wait for the runs that are too young. */
    boolean conclude(boolean isEstimate) {
        if (isEstimate && firstEndOfMinRun() != NEVER) {
            for (int i = 0; i < tooYoung.size() && !hasRoom; i++) {
                cut(tooYoung.getInt(i));
            }
        }
        if (!hasRoom) {
            plan.undo(mark);
            return false;
        }
        spareThoseNotNeeded();
        boolean needsNone = evicted.isEmpty() && unplanned.isEmpty();
        plan.pushWhole(row, needsNone ? bookings.earliestFit(row, bookings.now(), jobs.length(row), start) : start);
        return true;
    }

    private long endOfMinRun(int run) {
        return Ticks.plus(runs.workStart(run), minRun);
    }

    private void cut(int victim) {
        victims.add(victim);
        if (jobs.holdsUnits(victim)) {
            before.add(runs.until(victim));
            before.add(runs.stopAt(victim));
            long stop = Math.max(bookings.now(), endOfMinRun(victim));
            plan.hold(victim, Math.min(runs.until(victim), Ticks.plus(stop, runs.leaveTime(victim))), stop);
            start = Math.max(start, runs.until(victim));
        } else {
            before.add(plan.start(victim));
            before.add(plan.placement(victim));
            start = Math.max(start, plan.start(victim));
            plan.drop(victim);
        }
        hasRoom = fits();
    }

    private void spareThoseNotNeeded() {
        evicted.clear();
        unplanned.clear();
        for (int i = victims.size() - 1; i >= 0; i--) {
            int victim = victims.getInt(i);
            int needed = plan.mark();
            giveBack(victim, before.getLong(2 * i), before.getLong(2 * i + 1));
            if (!fits()) {
                plan.undo(needed);
                (jobs.holdsUnits(victim) ? evicted : unplanned).add(victim);
            }
        }
        evicted.unstableSort(jobs.byRank);
    }

    private void giveBack(int victim, long first, long second) {
        if (jobs.holdsUnits(victim)) {
            plan.hold(victim, first, second);
        } else {
            plan.push(victim, bookings.copy((int) second), first, Ticks.plus(first, jobs.length(victim)));
        }
    }

    private boolean fits() {
        return start != NEVER && bookings.earliestFit(row, start, jobs.length(row), start) == start;
    }
}
