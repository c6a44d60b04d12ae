package org.slotwise.engine.jobs;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.slotwise.engine.base.Columns;
import org.slotwise.engine.base.IntervalLists;
import org.slotwise.engine.base.Machine;
import org.slotwise.engine.base.Ticks;
import org.slotwise.job.Kind;
import org.slotwise.job.Preemption;
import org.slotwise.job.Request;

/**
 * The job table: one row for each live job, in parallel primitive columns.
 *
 * <p>Rows are reused last in, first out, so memory follows the live jobs and not the history. A handle is a row and
 * that row's generation, which grows when a job ends, so a stale handle never names the row's next job. The parts
 * read the columns directly; what only some jobs need (runs, tree links) lives in the part that needs it.
 */
public final class JobTable {
    public static final int NONE = -1;

    // States. Snapshots store these numbers.
    public static final byte FREE = 0;
    /** Between two states, within one call. */
    public static final byte LOOSE = 1;
    /** Joins the queue at its earliest time. */
    public static final byte DEFERRED = 2;

    public static final byte QUEUED = 3;
    /** Out of the queue while it needs more than is up. */
    public static final byte PARKED = 4;

    public static final byte HELD = 5;
    public static final byte PLANNED = 6;
    public static final byte RUNNING = 7;
    /** Told to suspend, and still on its units. */
    public static final byte LEAVING = 8;

    // Flags. Snapshots store these numbers.
    public static final int DEADLINE = 1;
    public static final int RESERVATION = 2;
    public static final int SUSPENDABLE = 4;
    public static final int CANCELLABLE = 8;
    /** It has run, so its next piece is a resumption. */
    public static final int STARTED = 16;
    /** Its deadline or reservation has been reported broken. */
    public static final int BROKEN = 32;
    /** It had waited as long as the starvation bound when it started, so a more urgent job may not evict it. */
    public static final int OVERDUE = 64;

    public int[] generation = {};
    public byte[] state = {};
    public byte[] flags = {};
    public int[] width = {};
    public int[] priority = {};
    public long[] rank = {};
    public long[] tag = {};
    public long[] limit = {};
    /** Ticks of work done in pieces that are over. */
    public long[] done = {};

    /** When it began to wait, moved on by the time that it has run since. */
    public long[] waitingSince = {};

    public long[] earliest = {};
    public long[] deadline = {};
    /** See {@link Promises}. */
    public long[] promise = {};
    /** The host's key, or the job's tickets while it is out of the lottery. */
    public long[] key = {};

    /** The first slot that the job has in the plan, or NEVER; further ones are a chain. See {@link Plan}. */
    public long[] start = {};

    public long[] end = {};
    public int[] laterSlots = {};

    /** For each further pool, what each row needs of it. */
    public final int[][] needs;

    public final IntArrayList freeRows = new IntArrayList(0);
    public int rows;
    public long nextRank;

    private final Machine machine;

    public JobTable(Machine machine, int expected) {
        this.machine = machine;
        needs = new int[machine.pools.length - 1][0];
        resize(expected);
    }

    /** Fills a row, which like every free one has no slots, from a request. The job takes its rank only if {@link #accept} follows. */
    public int open(Request request, long now) {
        int row = freeRows.isEmpty() ? newRow() : freeRows.popInt();
        long from = request.kind() == Kind.IMMEDIATE ? now : request.earliest();
        state[row] = LOOSE;
        flags[row] = (byte) flagsOf(request);
        width[row] = (int) request.width();
        priority[row] = request.priority();
        rank[row] = nextRank;
        tag[row] = request.tag();
        limit[row] = request.limit();
        done[row] = 0;
        waitingSince[row] = Math.max(Math.min(request.submitted(), now), from);
        earliest[row] = from >= 0 && request.kind() == Kind.RESERVATION ? from : Math.max(from, now);
        deadline[row] = request.deadline();
        promise[row] = Ticks.NEVER;
        key[row] = request.key();
        for (int pool = 1; pool <= needs.length; pool++) {
            needs[pool - 1][row] = (int) request.need(pool);
        }
        return row;
    }

    public long accept(int row) {
        nextRank++;
        return handle(row);
    }

    /** Gives back a row whose handle nobody has seen, so that the next job gets the same one. */
    public void discard(int row) {
        state[row] = FREE;
        freeRows.add(row);
    }

    public void close(int row) {
        generation[row] = generation[row] == Integer.MAX_VALUE ? 1 : generation[row] + 1;
        discard(row);
    }

    public int newRow() {
        if (rows == state.length) {
            resize(Columns.grown(rows, rows));
        }
        generation[rows] = 1;
        start[rows] = Ticks.NEVER;
        laterSlots[rows] = IntervalLists.END;
        return rows++;
    }

    public long handle(int row) {
        return (long) generation[row] << 32 | row;
    }

    public boolean isLive(long handle) {
        int row = (int) handle;
        return row >= 0 && row < rows && state[row] != FREE && generation[row] == (int) (handle >>> 32);
    }

    public int rowOf(long handle) {
        if (!isLive(handle)) {
            throw new IllegalArgumentException("handle " + handle + " names no job: it has ended, or never was one");
        }
        return (int) handle;
    }

    public int live() {
        return rows - freeRows.size();
    }

    public boolean is(int row, int anyOfFlags) {
        return (flags[row] & anyOfFlags) != 0;
    }

    public void set(int row, int flag, boolean on) {
        flags[row] = (byte) (on ? flags[row] | flag : flags[row] & ~flag);
    }

    public boolean isBestEffort(int row) {
        return !is(row, DEADLINE | RESERVATION);
    }

    /** Whether a deadline or a reservation is still owed to the job. */
    public boolean isGuaranteed(int row) {
        return !isBestEffort(row) && !is(row, BROKEN);
    }

    public boolean holdsUnits(int row) {
        return state[row] >= RUNNING;
    }

    public boolean hasSlot(int row) {
        return start[row] != Ticks.NEVER;
    }

    public int need(int row, int pool) {
        return pool == 0 ? width[row] : needs[pool - 1][row];
    }

    /** The limit that is left, not counting the piece now running. */
    public long remaining(int row) {
        return Math.max(1, Ticks.minus(limit[row], done[row]));
    }

    public long resumeTime(int row) {
        return is(row, STARTED) ? machine.resumeTime : 0;
    }

    /** How long a slot must be for a waiting job to end in it. */
    public long length(int row) {
        return Ticks.plus(remaining(row), resumeTime(row) + machine.margin);
    }

    /** Orders two rows by a value of each, then by rank. */
    public int compare(long valueOfA, int a, long valueOfB, int b) {
        return valueOfA != valueOfB ? Long.compare(valueOfA, valueOfB) : Long.compare(rank[a], rank[b]);
    }

    private static int flagsOf(Request request) {
        Kind kind = request.kind();
        if (kind == Kind.RESERVATION || kind == Kind.IMMEDIATE) {
            return RESERVATION;
        }
        int suspendable = request.preemption() == Preemption.SUSPENDABLE ? SUSPENDABLE : 0;
        if (kind == Kind.DEADLINE) {
            return DEADLINE | suspendable;
        }
        return request.preemption() == Preemption.CANCELLABLE ? CANCELLABLE : suspendable;
    }

    private void resize(int size) {
        generation = Arrays.copyOf(generation, size);
        state = Arrays.copyOf(state, size);
        flags = Arrays.copyOf(flags, size);
        width = Arrays.copyOf(width, size);
        priority = Arrays.copyOf(priority, size);
        rank = Arrays.copyOf(rank, size);
        tag = Arrays.copyOf(tag, size);
        limit = Arrays.copyOf(limit, size);
        done = Arrays.copyOf(done, size);
        waitingSince = Arrays.copyOf(waitingSince, size);
        earliest = Arrays.copyOf(earliest, size);
        deadline = Arrays.copyOf(deadline, size);
        promise = Arrays.copyOf(promise, size);
        key = Arrays.copyOf(key, size);
        start = Arrays.copyOf(start, size);
        end = Arrays.copyOf(end, size);
        laterSlots = Arrays.copyOf(laterSlots, size);
        for (int pool = 0; pool < needs.length; pool++) {
            needs[pool] = Arrays.copyOf(needs[pool], size);
        }
    }
}
