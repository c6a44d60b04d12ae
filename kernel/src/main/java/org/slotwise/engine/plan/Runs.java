package org.slotwise.engine.plan;

import static org.slotwise.engine.base.Ticks.NEVER;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.slotwise.engine.base.Columns;
import org.slotwise.engine.base.Machine;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.jobs.RowHeap;

/**
 * The jobs that hold units: what each has booked, and when it next needs attention.
 *
 * <p>A run is booked from now to {@code until}. Left alone, that is its {@code fullEnd}. A run that must make way has
 * a {@code stopAt}, the time of the order to suspend or cancel, and an earlier {@code until}. The columns are indexed
 * by row and grow only as rows run, so a large plan does not pay for them.
 */
public final class Runs {
    public long[] startedAt = {};
    /** When work began, after any resume time. */
    public long[] workStart = {};

    public long[] until = {};
    public long[] stopAt = {};
    public long[] fullEnd = {};
    /** The extension that its next overrun gets. */
    public long[] grace = {};
    /** How many of its units are down. The outage has booked those, so the run does not. */
    public int[] unitsDown = {};

    /** Runs that go on to their end, by that end. */
    public final RowHeap ending;
    /** Runs that are to stop, by the time of the order, and those that are leaving, by when they have left. */
    public final RowHeap stopping;
    /** The best-effort runs that can be evicted, by rank. */
    public final RowHeap preemptible;

    /** For each pool, what all runs hold together. */
    public final long[] held;

    private final JobTable jobs;
    private final Bookings timeline;
    private final Machine machine;
    private final IntArrayList anticipated = new IntArrayList(0);

    public Runs(JobTable jobs, Bookings timeline, Machine machine) {
        this.jobs = jobs;
        this.timeline = timeline;
        this.machine = machine;
        held = new long[machine.pools.length];
        ending = new RowHeap(jobs);
        stopping = new RowHeap(jobs);
        preemptible = new RowHeap(jobs);
    }

    public int size() {
        return ending.size() + stopping.size();
    }

    /** Records a run that is already booked up to {@code end}, and goes on to its full end. */
    public void open(int row, long start, long resumeTime, long end) {
        if (row >= until.length) {
            resize(Columns.grown(until.length, row));
        }
        startedAt[row] = start;
        workStart[row] = Ticks.plus(start, resumeTime);
        until[row] = end;
        fullEnd[row] = end;
        stopAt[row] = NEVER;
        grace[row] = machine.grace;
        unitsDown[row] = 0;
        count(row, 1);
        if (isPreemptible(row)) {
            preemptible.put(row, 0);
        }
    }

    /** Files a run under its next event. */
    void schedule(int row) {
        if (jobs.state[row] == JobTable.RUNNING && stopAt[row] == NEVER) {
            stopping.remove(row);
            ending.put(row, until[row]);
        } else {
            ending.remove(row);
            stopping.put(row, Math.min(stopAt[row], until[row]));
        }
    }

    /** Forgets a run and gives back what it had booked. Returns whether that was anything. */
    public boolean close(int row) {
        ending.remove(row);
        stopping.remove(row);
        preemptible.remove(row);
        count(row, -1);
        boolean early = until[row] > timeline.now;
        boolean booked = !timeline.withdraw(row);
        if (early && booked) {
            moveEnd(row, timeline.now);
        } else if (early) {
            timeline.noteFreed(timeline.now, until[row]);
        }
        return early;
    }

    public void moveEnd(int row, long end) {
        int width = jobs.width[row] - unitsDown[row];
        if (end > until[row]) {
            timeline.book(row, until[row], end, width);
        } else {
            timeline.release(row, end, until[row], width);
        }
        until[row] = end;
    }

    /**
     * Books the extension that the next dispatch will give each run that is at or past its end. A job that is submitted
     * before that dispatch must not be promised those units.
     */
    public void anticipateOverruns() {
        long now = timeline.now;
        for (int i = 0; ending.firstTime() <= now && i < ending.size(); i++) {
            int row = ending.rowAt(i);
            if (until[row] <= now) {
                anticipated.add(row);
                timeline.book(row, now, Ticks.plus(now, grace[row]), jobs.width[row] - unitsDown[row]);
            }
        }
    }

    /** Releases just those extensions, though an admission may since have let other runs go on to an end that is past. */
    public void stopAnticipating() {
        while (!anticipated.isEmpty()) {
            int row = anticipated.popInt();
            timeline.release(row, timeline.now, Ticks.plus(timeline.now, grace[row]), jobs.width[row] - unitsDown[row]);
        }
    }

    public void setUnitsDown(int row, int count) {
        int change = count - unitsDown[row];
        long end = Math.max(until[row], timeline.now);
        timeline.units().release(timeline.now, end, Math.max(0, change));
        timeline.units().overbook(timeline.now, end, Math.max(0, -change));
        unitsDown[row] = count;
    }

    /** When the run would reach its limit. */
    public long workEnd(int row) {
        return Ticks.plus(workStart[row], jobs.remaining(row));
    }

    /** The limit that will be left after this run. */
    public long workLeft(int row) {
        return stopAt[row] == NEVER ? 0 : Ticks.minus(jobs.remaining(row), stopAt[row] - workStart[row]);
    }

    /** The first tick at which the run could be told to stop. A piece has at least one tick of work. */
    long soonestStop(int row) {
        return jobs.is(row, JobTable.CANCELLABLE)
                ? timeline.now
                : Math.max(timeline.now, Ticks.plus(workStart[row], 1));
    }

    /** How long the run holds its units after it is told to stop. */
    public long leaveTime(int row) {
        return jobs.is(row, JobTable.CANCELLABLE) ? 0 : machine.leaveTime();
    }

    public long soonestGone(int row) {
        return Ticks.plus(soonestStop(row), leaveTime(row));
    }

    /** Whether stopping the run as soon as possible would free anything. */
    public boolean canStopSooner(int row) {
        return jobs.state[row] == JobTable.RUNNING
                && soonestGone(row) < until[row]
                && (jobs.is(row, JobTable.CANCELLABLE) || soonestStop(row) < workEnd(row));
    }

    private void count(int row, long sign) {
        held[0] += sign * jobs.width[row];
        for (int pool = 1; pool < held.length; pool++) {
            held[pool] += sign * jobs.need(row, pool);
        }
    }

    private boolean isPreemptible(int row) {
        return jobs.isBestEffort(row) && jobs.is(row, JobTable.SUSPENDABLE | JobTable.CANCELLABLE);
    }

    private void resize(int size) {
        startedAt = Arrays.copyOf(startedAt, size);
        workStart = Arrays.copyOf(workStart, size);
        until = Arrays.copyOf(until, size);
        stopAt = Arrays.copyOf(stopAt, size);
        fullEnd = Arrays.copyOf(fullEnd, size);
        grace = Arrays.copyOf(grace, size);
        unitsDown = Arrays.copyOf(unitsDown, size);
    }
}
