package org.slotwise.engine.quota;

import static org.slotwise.engine.graph.Dependencies.END;
import static org.slotwise.engine.jobs.JobTable.NONE;

import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slotwise.engine.accounts.Ledger;
import org.slotwise.engine.base.SparseColumn;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.jobs.RowHeap;
import org.slotwise.engine.jobs.RowSet;
import org.slotwise.engine.jobs.RowTrees;
import org.slotwise.engine.jobs.Stage;
import org.slotwise.engine.plan.Part;

/**
 * Knows which jobs are entitled to their room, which borrow it, and which must wait for their quota.
 *
 * <p>Whoever changes a job {@linkplain #touch touches} it, which costs O(1). The answers stay as they are until the next
 * {@link #settle}, so they do not shift under a pass. That takes the touched jobs to the {@link Allotments}, and files each job
 * whose standing has changed in the indexes here. All of it follows from the jobs and the quotas, so a question may settle
 * too, and a snapshot stores none of it. Until a host sets a quota, nothing is kept.
 */
public final class Entitlements extends Part {
    /** Added to the priority of a job that is not among the runs that cannot be evicted, which go first. */
    private static final long BEHIND_FIXED_RUNS = 1L << Integer.SIZE;

    /** The jobs that are in the queue and must wait for their quota, or out of it and need not any more. */
    public final RowHeap misfiled;

    public final Borrowers borrowers;

    private final IntToLongFunction queueKey;

    /** The entitled jobs of the queue, by its keys. */
    private final RowTrees queued;

    private final RowSet touched = new RowSet();
    private final long[] needs;

    private final SparseColumn isGuest = new SparseColumn();

    /** What each job was found to be at the last settle; 0 if it was not counted. */
    private final SparseColumn standings = new SparseColumn();

    private @Nullable Allotments allotments;
    private boolean isActive;
    private boolean isOutdated;

    public Entitlements(Part shared, IntToLongFunction queueKey) {
        super(shared);
        this.queueKey = queueKey;
        needs = new long[bookings.pools()];
        queued = new RowTrees(jobs, 1);
        misfiled = new RowHeap(jobs);
        borrowers = new Borrowers(this);
    }

    /** Whether a quota has ever been set. */
    public boolean isActive() {
        return isActive;
    }

    /** Call after a change to the quotas, the limits or the nodes. The next {@link #settle} costs O(accounts + n log n). */
    public void outdate() {
        isActive |= bookings.hasQuotas();
        isOutdated = isActive;
        if (isActive) {
            runs.listByNode();
        }
    }

    /** Call when a job's stage or terms change. Whether its prerequisites can be evicted may change with it. */
    public void touch(int row) {
        if (isActive) {
            touched.add(row);
            for (int edge = graph.firstIn(row); edge != END; edge = graph.nextIn(edge)) {
                touched.add(graph.prerequisite(edge));
            }
        }
    }

    /** Call before a job's row is freed. */
    public void remove(int row) {
        if (allotments != null) {
            unfile(row);
            if (allotments.contains(row)) {
                allotments.remove(row);
            }
        }
    }

    /** Counts a job as queued although its stage says otherwise, as a rehearsal needs; or ends that. */
    public void setGuest(int row, boolean guest) {
        if (isActive) {
            isGuest.set(row, guest ? 1 : 0);
            remove(row);
            touched.add(row);
        }
    }

    /** Call after the queue's keys have changed. */
    public void rekey() {
        while (!queued.isEmpty(0)) {
            int row = queued.next(0, NONE);
            queued.remove(0, row);
            touched.add(row);
        }
    }

    /** Brings the answers up to date, and returns whether one has changed for a job that was counted before. */
    public boolean settle() {
        if (isOutdated) {
            rebuild();
        }
        if (allotments == null) {
            return false;
        }
        for (int i = 0, count = touched.rows.size(); i < count; i++) {
            enter(allotments, touched.rows.getInt(i));
        }
        allotments.settle();
        boolean changed = false;
        while (!touched.rows.isEmpty()) {
            int row = touched.removeLast();
            int standing = !allotments.contains(row) ? 0 : isEntitled(row) ? 1 : allotments.isGranted(row) ? 2 : 3;
            changed |= standings.get(row) != 0 && standing != 0 && standing != standings.get(row);
            standings.set(row, standing);
            file(allotments, row);
        }
        return changed;
    }

    public boolean isEntitled(int row) {
        return allotments != null && allotments.isEntitled(row);
    }

    /** Whether a job needs a pool with quotas, and is not entitled to it. */
    public boolean borrows(int row) {
        return allotments != null && allotments.contains(row) && !allotments.isEntitled(row);
    }

    /** Whether a job borrows, and no planned job counts on its end. */
    public boolean mayBeReclaimed(int row) {
        return borrows(row) && !isFixed(row);
    }

    /** Whether a job could start only by borrowing, and may not because it could not be evicted. */
    public boolean mustWait(int row) {
        return allotments != null
                && allotments.contains(row)
                && !allotments.isGranted(row)
                && !jobs.isPreemptible(row)
                && !isFixed(row);
    }

    /** The account whose quota a job counts under, or NONE. */
    public int ownerOf(int row) {
        return bookings.ledger().quotas.ownerFrom(bookings.ledger().tree.of(row));
    }

    /** The pool for whose quota a job {@link #mustWait}. */
    public int shortPool(int row) {
        return allotments == null ? 0 : allotments.shortPool(row);
    }

    /** The next entitled job by the queue's keys, or after NONE the first. Some may have started since the last settle. */
    public int nextQueued(int after) {
        return queued.next(0, after);
    }

    private void rebuild() {
        isOutdated = false;

        IntStream.range(0, jobs.rows()).forEach(this::unfile);
        IntStream.range(0, jobs.rows()).forEach(touched::add);
        Ledger ledger = bookings.ledger();
        long[] machine =
                IntStream.range(0, needs.length).mapToLong(bookings::size).toArray();
        allotments = new Allotments(jobs, ledger.quotas, ledger.tree.size(), machine, touched::add);
    }

    private void enter(Allotments among, int row) {
        boolean counts = counts(row);
        long key = jobs.priority(row) + (counts && isFixed(row) ? 0 : BEHIND_FIXED_RUNS);
        if (among.contains(row) && !(counts && among.key(row) == key)) {
            among.remove(row);
        }
        if (counts && !among.contains(row) && measure(row)) {
            among.add(row, ownerOf(row), key, jobs.isPreemptible(row) && !isFixed(row), needs);
        }
    }

    /** A job that a lowered limit keeps from ever starting must not keep the quota from those behind it. */
    private boolean counts(int row) {
        if (jobs.holdsUnits(row)) {
            return jobs.stage(row) == Stage.RUNNING || !jobs.is(row, JobTable.CANCELLABLE);
        }
        boolean waits = isQueued(row)
                || jobs.stage(row) == Stage.OVER_QUOTA
                || (jobs.stage(row) == Stage.PLANNED && jobs.isBestEffort(row));
        return waits && (!bookings.hasLimits() || bookings.limits().allowsAlone(row));
    }

    private boolean isQueued(int row) {
        return jobs.stage(row) == Stage.QUEUED || isGuest.get(row) != 0;
    }

    private boolean isFixed(int row) {
        return (jobs.holdsUnits(row) && !jobs.isPreemptible(row))
                || ((jobs.holdsUnits(row) || jobs.stage(row) == Stage.PLANNED)
                        && plan.windows.hasPlannedDependent(row));
    }

    /** Fills in what a job needs of the pools that have quotas, and returns whether that is anything. */
    private boolean measure(int row) {
        boolean any = false;
        for (int pool = 0; pool < needs.length; pool++) {
            needs[pool] = bookings.ledger().quotas.anyIn(pool) ? bookings.towardsQuota(row, pool) : 0;
            any |= needs[pool] > 0;
        }
        return any;
    }

    private void file(Allotments among, int row) {
        unfile(row);
        Stage stage = jobs.stage(row);
        if (stage.holdsUnits()) {
            runs.noteChange(row);
        }
        if (isEntitled(row) && isQueued(row)) {
            queued.insert(0, row, queueKey.applyAsLong(row), 0);
        }
        if (stage == (mustWait(row) ? Stage.QUEUED : Stage.OVER_QUOTA)) {
            misfiled.put(row, 0);
        }
        if (among.contains(row) && (stage == Stage.RUNNING || stage == Stage.PLANNED)) {
            borrowers.add(row, ownerOf(row), mayBeReclaimed(row));
        }
    }

    private void unfile(int row) {
        queued.remove(0, row);
        misfiled.remove(row);
        borrowers.remove(row);
    }
}
