package org.slotwise.engine.jobs;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.Arrays;
import org.slotwise.engine.base.Columns;
import org.slotwise.engine.base.Machine;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.base.Timing;
import org.slotwise.job.Kind;
import org.slotwise.job.Preemption;
import org.slotwise.job.Request;

/**
 * The job table: one row for each live job, in parallel primitive columns. A job's <i>rank</i> is its place in the
 * order of submission, and breaks every tie.
 *
 * <p>Rows are reused last in, first out, so memory follows the live jobs and not the history. A handle is a row and
 * that row's generation, which grows when a job ends, so a stale handle never names the row's next job. What only some
 * jobs need (slots, runs, tree links) lives in the part that needs it.
 */
public final class JobTable {
    public static final int NONE = -1;

    // Flags. Snapshots store these numbers.
    public static final int DEADLINE = 1;
    public static final int RESERVATION = 2;
    public static final int SUSPENDABLE = 4;
    public static final int CANCELLABLE = 8;
    /** It has run, so its next piece is a resumption. */
    public static final int STARTED = 16;
    /** Its deadline or reservation has been reported broken. */
    public static final int BROKEN = 32;
    /** It had waited for the max-wait when it started, so a more urgent job may not evict it. */
    public static final int OVERDUE = 64;

    /** From this length on, a few bookings in a row could reach the end of time. */
    private static final long HUGE_LIMIT = 1L << 52;

    private static final Stage[] STAGES = Stage.values();

    public final Cancellations cancellations = new Cancellations(this);

    /** Orders rows by rank. */
    public final IntComparator byRank = (a, b) -> Long.compare(rank(a), rank(b));

    private int[] generation = {};
    private byte[] stage = {};
    private byte[] flags = {};
    private int[] width = {};
    private int[] priority = {};
    private long[] rank = {};
    private long[] tag = {};
    private long[] limit = {};
    private long[] done = {};
    private long[] waitingSince = {};
    private long[] earliest = {};
    private long[] deadline = {};

    /** For each further pool, what each row needs of it. */
    private final long[][] needs;

    private final IntArrayList freeRows = new IntArrayList(0);
    private int rows;
    private long nextRank;
    private int hugeLimits;
    private final Timing timing;

    public JobTable(Machine machine, int expected) {
        timing = machine.timing();
        needs = new long[machine.pools().size() - 1][0];
        resize(expected);
    }

    /** Fills a row from a request, and gives it the next rank. */
    public int open(Request request, long now) {
        int row = freeRows.isEmpty() ? newRow(1) : freeRows.popInt();
        long from = request.kind() == Kind.IMMEDIATE ? now : request.earliest();
        fill(row, request, nextRank++, flagsOf(request));
        waitingSince[row] = Math.max(Math.min(request.submitted(), now), from);
        earliest[row] = from >= 0 && request.kind() == Kind.RESERVATION ? from : Math.max(from, now);
        return row;
    }

    /** Puts a job into a free row, in the stage LOOSE. The caller sets {@code waitingSince} and {@code earliest}. */
    public void fill(int row, Request request, long itsRank, int itsFlags) {
        move(row, Stage.LOOSE);
        flags[row] = (byte) itsFlags;
        width[row] = (int) request.width();
        priority[row] = request.priority();
        rank[row] = itsRank;
        tag[row] = request.tag();
        limit[row] = 0;
        setLimit(row, request.limit());
        done[row] = 0;
        deadline[row] = request.deadline();
        for (int pool = 1; pool <= needs.length; pool++) {
            needs[pool - 1][row] = request.need(pool);
        }
    }

    /** Undoes the last {@link #open}, whose handle nobody has seen, so that the next job gets the same one. */
    public void discard(int row) {
        nextRank--;
        free(row);
    }

    public void close(int row, boolean cancelled) {
        cancellations.noteEnd(handle(row), cancelled);
        generation[row] = generation[row] == Integer.MAX_VALUE ? 1 : generation[row] + 1;
        free(row);
    }

    private void free(int row) {
        setLimit(row, 0);
        move(row, Stage.FREE);
        freeRows.add(row);
    }

    public int newRow(int itsGeneration) {
        if (rows == stage.length) {
            resize(Columns.grown(rows, rows));
        }
        generation[rows] = itsGeneration;
        cancellations.noteRow(itsGeneration);
        return rows++;
    }

    /** Completes the reading of a snapshot, once its rows have been made. */
    public void finishRestore(long rankOfNext, IntArrayList free) {
        nextRank = rankOfNext;
        freeRows.addAll(free);
    }

    public int[] freeRows() {
        return freeRows.toIntArray();
    }

    public int rows() {
        return rows;
    }

    public long nextRank() {
        return nextRank;
    }

    public Stage stage(int row) {
        return STAGES[stage[row]];
    }

    @SuppressWarnings("EnumOrdinal") // The column is private, and a byte costs less than a reference.
    public void move(int row, Stage to) {
        if (!to.mayFollow(stage(row))) {
            throw new AssertionError("a job cannot go from " + stage(row) + " to " + to);
        }
        stage[row] = (byte) to.ordinal();
    }

    public int generation(int row) {
        return generation[row];
    }

    public int flags(int row) {
        return Byte.toUnsignedInt(flags[row]);
    }

    public int width(int row) {
        return width[row];
    }

    public int priority(int row) {
        return priority[row];
    }

    public long rank(int row) {
        return rank[row];
    }

    public long tag(int row) {
        return tag[row];
    }

    public long limit(int row) {
        return limit[row];
    }

    /** Ticks of work done in pieces that are over. */
    public long done(int row) {
        return done[row];
    }

    /** The tick from which its wait counts: when it began to wait, plus the time that it has run since. */
    public long waitingSince(int row) {
        return waitingSince[row];
    }

    public long earliest(int row) {
        return earliest[row];
    }

    public long deadline(int row) {
        return deadline[row];
    }

    public void setPriority(int row, int value) {
        priority[row] = value;
    }

    public void setLimit(int row, long value) {
        hugeLimits += (value >= HUGE_LIMIT ? 1 : 0) - (limit[row] >= HUGE_LIMIT ? 1 : 0);
        limit[row] = value;
    }

    public void setDone(int row, long value) {
        done[row] = value;
    }

    public void setWaitingSince(int row, long value) {
        waitingSince[row] = value;
    }

    public void setEarliest(int row, long value) {
        earliest[row] = value;
    }

    public void setDeadline(int row, long value) {
        deadline[row] = value;
    }

    public long handle(int row) {
        return (long) generation[row] << 32 | row;
    }

    public boolean isLive(long handle) {
        int row = (int) handle;
        return row >= 0 && row < rows && stage(row) != Stage.FREE && generation[row] == (int) (handle >>> 32);
    }

    /** Whether a handle is or was that of a job. */
    public boolean wasIssued(long handle) {
        int row = (int) handle;
        return isLive(handle) || (row >= 0 && row < rows && handle >>> 32 >= 1 && handle >>> 32 < generation[row]);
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

    /** Whether the job may be evicted once it runs. */
    public boolean isPreemptible(int row) {
        return isBestEffort(row) && is(row, SUSPENDABLE | CANCELLABLE);
    }

    /** Whether a deadline or a reservation is still owed to the job. */
    public boolean isGuaranteed(int row) {
        return !isBestEffort(row) && !is(row, BROKEN);
    }

    public boolean holdsUnits(int row) {
        return stage(row).holdsUnits();
    }

    /** What a job holds of a pool. Only on nodes can that pass 2^31 - 1. */
    public long amount(int row, int pool) {
        return pool == 0 ? width[row] : needs[pool - 1][row];
    }

    /** Its {@link #amount}, capped at 2^31 - 1, which is the most that a profile can count. */
    public int need(int row, int pool) {
        return pool == 0 ? width[row] : (int) Math.min(needs[pool - 1][row], Integer.MAX_VALUE);
    }

    /** The ticks of its limit that are left, before any that the piece now running has used. */
    public long remaining(int row) {
        return Math.max(1, Ticks.minus(limit[row], done[row]));
    }

    public long resumeTime(int row) {
        return is(row, STARTED) ? timing.resumeTime() : 0;
    }

    /** How long a slot must be for a waiting job to end in it. */
    public long length(int row) {
        return Ticks.plus(remaining(row), resumeTime(row) + timing.margin());
    }

    /** Whether a booking of this job might never end, because it has no limit or time is running out. */
    public boolean mayNeverEnd(int row, long now) {
        return limit[row] >= HUGE_LIMIT || now >= Ticks.NEVER / 2;
    }

    /** Whether {@link #mayNeverEnd} may be true of any job, or of its overrun. */
    public boolean anyMayNeverEnd(long now) {
        return hugeLimits > 0 || now >= Ticks.NEVER / 2 || timing.grace() >= HUGE_LIMIT;
    }

    /** Whether two waiting jobs need as many units for as long. */
    public boolean areAlike(int a, int b) {
        return width[a] == width[b] && length(a) == length(b);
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
        stage = Arrays.copyOf(stage, size);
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

        for (int pool = 0; pool < needs.length; pool++) {
            needs[pool] = Arrays.copyOf(needs[pool], size);
        }
    }
}
