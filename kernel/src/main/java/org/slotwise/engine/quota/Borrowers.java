package org.slotwise.engine.quota;

import static org.slotwise.engine.jobs.JobTable.NONE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.ints.IntHeaps;
import org.slotwise.engine.accounts.Quotas;
import org.slotwise.engine.base.Columns;
import org.slotwise.engine.jobs.RowTrees;
import org.slotwise.engine.jobs.Stage;
import org.slotwise.engine.plan.Part;

/**
 * The jobs that borrow and can be evicted, in the order in which an entitled job takes their room: those that have yet to start,
 * then the least urgent, then those of the account that is furthest over its quota.
 *
 * <p>Each account has an ordered set of its borrowers and a sum of what it holds. A walk is a heap of the accounts, and lists
 * one account's borrowers of one priority at a time, so it costs O(accounts) and then only what it reads.
 */
public final class Borrowers extends Part {
    private final int pools;
    private final RowTrees sets;
    private final IntComparator firstToYield = this::compare;

    /** For each row, the set of the account that it counts under, plus one; or 0. Set 0 is for the jobs under no quota. */
    private int[] setOf = {};

    /** At {@code row * pools + pool} and at {@code set * pools + pool}: what a job holds, and the sum for an account. */
    private long[] counted = {};

    private long[] held = {};

    /** The accounts that have had a set. */
    private final IntArrayList owners = IntArrayList.of(NONE);

    private int[] setOfAccount = {};

    // The walk: for each set its next job and how far its account is over its quota.
    private int[] heap = {};
    private int[] upcoming = {};
    private double[] excess = {};
    private int size;

    Borrowers(Part shared) {
        super(shared);
        pools = bookings.pools();
        sets = new RowTrees(jobs, 1);
    }

    /** Starts a walk. */
    public void begin() {
        heap = Columns.holding(heap, owners.size());
        upcoming = Columns.holding(upcoming, owners.size());
        excess = Columns.holding(excess, owners.size());
        size = 0;
        for (int set = 0; set < owners.size(); set++) {
            if (!sets.isEmpty(set)) {
                upcoming[set] = sets.next(set, NONE);
                excess[set] = excessOf(set);
                heap[size++] = set;
            }
        }
        IntHeaps.makeHeap(heap, size, firstToYield);
    }

    /** Fills a list with the next borrowers that the order here does not tell apart. Returns false if there are no more. */
    public boolean listNext(IntArrayList rows) {
        rows.clear();
        if (size == 0) {
            return false;
        }
        int set = heap[0];
        long key = sets.key(upcoming[set]);
        for (; upcoming[set] != NONE && sets.key(upcoming[set]) == key; upcoming[set] = sets.next(set, upcoming[set])) {
            rows.add(upcoming[set]);
        }
        heap[0] = upcoming[set] == NONE ? heap[--size] : set;
        if (size > 0) {
            IntHeaps.downHeap(heap, size, 0, firstToYield);
        }
        return true;
    }

    /** Counts what a job holds or is about to, and files it if it is a borrower. */
    void add(int row, int owner, boolean borrows) {
        int set = setFor(owner);
        setOf = Columns.holding(setOf, row);
        counted = Columns.holding(counted, (row + 1) * pools);
        held = Columns.holding(held, (set + 1) * pools);
        setOf[row] = set + 1;
        for (int pool = 0; pool < pools; pool++) {
            counted[row * pools + pool] = bookings.towardsQuota(row, pool);
            held[set * pools + pool] += counted[row * pools + pool];
        }
        if (borrows) {
            sets.insert(set, row, jobs.stage(row) == Stage.PLANNED ? Long.MIN_VALUE : -(long) jobs.priority(row), 0);
        }
    }

    void remove(int row) {
        if (row < setOf.length && setOf[row] != 0) {
            int set = setOf[row] - 1;
            setOf[row] = 0;
            sets.remove(set, row);
            for (int pool = 0; pool < pools; pool++) {
                held[set * pools + pool] -= counted[row * pools + pool];
            }
        }
    }

    private int setFor(int owner) {
        if (owner == NONE) {
            return 0;
        }
        setOfAccount = Columns.holding(setOfAccount, owner);
        if (setOfAccount[owner] == 0) {
            setOfAccount[owner] = owners.size();
            owners.add(owner);
        }
        return setOfAccount[owner];
    }

    /** The largest share of a pool of the machine by which an account is over its quota. */
    private double excessOf(int set) {
        Quotas quotas = bookings.ledger().quotas;
        double most = Double.NEGATIVE_INFINITY;
        for (int pool = 0; pool < pools; pool++) {
            if (quotas.anyIn(pool)) {
                long quota = quotas.forOwnJobs(owners.getInt(set), pool);
                most = Math.max(most, (double) (held[set * pools + pool] - quota) / Math.max(1, bookings.size(pool)));
            }
        }
        return most;
    }

    private int compare(int a, int b) {
        int order = Long.compare(sets.key(upcoming[a]), sets.key(upcoming[b]));
        order = order != 0 ? order : Double.compare(excess[b], excess[a]);
        return order != 0 ? order : Integer.compare(owners.getInt(a), owners.getInt(b));
    }
}
