package org.slotwise.engine.quota;

import static org.slotwise.engine.jobs.JobTable.NONE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slotwise.engine.accounts.Quotas;
import org.slotwise.engine.base.Columns;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.jobs.RowSet;
import org.slotwise.engine.jobs.RowTrees;

/**
 * Shares the quotas out among jobs, for as long as the quotas and the machine stay the same.
 *
 * <p>An <i>allotment</i> is an amount of each pool and the jobs that ask for it, in order. It is granted to the longest prefix
 * that fits. An account with a quota has one allotment for its own jobs and, if there are quotas beneath it, a second for what
 * all of those leave unused. One more holds what no quota covers. A job that is not granted one allotment asks the next: up the
 * tree if it may be evicted, and else for what no quota covers.
 *
 * <p>Each allotment is two ordered sets, the granted jobs and the rest, so only the boundary between them moves. A job that
 * comes or goes costs O(depth x log n), and so does each job that it pushes over a boundary. The result depends on the jobs
 * alone, and not on the order in which they came.
 */
final class Allotments {
    private final JobTable jobs;
    private final int pools;
    private final IntConsumer onChange;

    /** By height in the chain of allotments, since a job is in at most one set of a {@link RowTrees}. */
    private final List<RowTrees> trees = new ArrayList<>();

    private final List<Allotment> all = new ArrayList<>();
    private final RowSet unsettled = new RowSet();
    private final Allotment uncovered;

    /** By account, the allotment of its own jobs. */
    private final @Nullable Allotment[] ofAccount;

    private final long[][] amounts;
    private long[] keys = {};
    private boolean[] mayBorrow = {};

    /** For each job, the numbers of the allotment that it asks first and of the one that it is granted, or NONE. */
    private int[] firstAsked = {};

    private int[] granted = {};

    private final class Allotment {
        final int number = all.size();
        final int grantedSet = 2 * number;
        final int refusedSet = 2 * number + 1;
        final long[] size = new long[pools];

        /** What has been granted of it, and of the allotments that it includes. */
        final long[] used = new long[pools];

        final @Nullable Allotment above;
        final int height;
        final RowTrees sets;

        Allotment(@Nullable Allotment above, int height, IntToLongFunction sizeOf) {
            this.above = above;
            this.height = height;
            Arrays.setAll(size, sizeOf);
            if (height == trees.size()) {
                trees.add(new RowTrees(jobs, 1));
            }
            sets = trees.get(height);
            all.add(this);
        }
    }

    /** Makes empty allotments. {@code onChange} hears of each job that gains or loses one. */
    Allotments(JobTable jobs, Quotas quotas, int accounts, long[] machine, IntConsumer onChange) {
        this.jobs = jobs;
        this.onChange = onChange;
        pools = machine.length;
        amounts = new long[pools][0];
        trees.add(new RowTrees(jobs, 1));
        uncovered = new Allotment(null, 1, pool -> quotas.uncovered(pool, machine[pool]));
        ofAccount = new Allotment[accounts];
        boolean[] lends = new boolean[accounts];
        int[] owners = IntStream.range(0, accounts)
                .filter(account -> quotas.ownerFrom(account) == account)
                .toArray();
        Arrays.stream(owners).map(quotas::ownerAbove).filter(at -> at != NONE).forEach(at -> lends[at] = true);
        for (int account : owners) {
            int parent = quotas.ownerAbove(account);
            Allotment parents = parent == NONE ? null : ofAccount[parent];
            Allotment above = parents == null ? null : parents.above;
            if (lends[account]) {
                above = new Allotment(above, above == null ? 1 : above.height + 1, pool -> quotas.of(account, pool));
            }
            ofAccount[account] = new Allotment(above, 0, pool -> quotas.forOwnJobs(account, pool));
        }
    }

    boolean contains(int row) {
        return row < firstAsked.length && firstAsked[row] != NONE;
    }

    boolean isEntitled(int row) {
        return contains(row) && granted[row] > uncovered.number;
    }

    /** Whether a job has a share of a quota or of what no quota covers. */
    boolean isGranted(int row) {
        return contains(row) && granted[row] != NONE;
    }

    long key(int row) {
        return keys[row];
    }

    /** The first pool in which a job does not fit what is left of the first allotment that it asks, or else 0. */
    int shortPool(int row) {
        Allotment first = all.get(firstAsked[row]);
        int blocked = exceeds(row, first) ? row : first.sets.next(first.refusedSet, NONE);
        return Math.max(0, shortPool(blocked, first, first.used));
    }

    /**
     * Adds a job. Smaller keys go first, and rank breaks ties. Only a run that cannot be evicted has a key that fits an int.
     *
     * @param owner the account whose quota it counts under, or NONE
     */
    void add(int row, int owner, long key, boolean evictable, long[] needs) {
        grow(row);
        keys[row] = key;
        mayBorrow[row] = evictable;
        for (int pool = 0; pool < pools; pool++) {
            amounts[pool][row] = needs[pool];
        }
        Allotment own = owner == NONE ? null : ofAccount[owner];
        firstAsked[row] = (own == null ? uncovered : own).number;
        granted[row] = NONE;
        ask(row, first(row));
    }

    void remove(int row) {
        withdraw(row, first(row));
        firstAsked[row] = NONE;
    }

    /** Moves each boundary to where it belongs. */
    void settle() {
        while (!unsettled.rows.isEmpty()) {
            Allotment at = all.get(unsettled.removeLast());
            for (int row; isOverdrawn(at) && (row = at.sets.last(at.grantedSet)) != NONE; ) {
                withdraw(row, at);
                at.sets.insert(at.refusedSet, row, keys[row], 0);
                ask(row, next(row, at));
            }
            for (int row; (row = at.sets.next(at.refusedSet, NONE)) != NONE && shortPool(row, at, at.used) == NONE; ) {
                withdraw(row, at);
                grant(row, at);
            }
        }
    }

    private void ask(int row, @Nullable Allotment from) {
        for (Allotment at = from; at != null; at = next(row, at)) {
            int last = at.sets.last(at.grantedSet);
            if (last != NONE && jobs.compare(keys[row], row, keys[last], last) < 0) {
                grant(row, at);
                return;
            }
            at.sets.insert(at.refusedSet, row, keys[row], 0);
            unsettled.add(at.number);
        }
    }

    private void withdraw(int row, @Nullable Allotment from) {
        for (Allotment at = from; at != null; at = next(row, at)) {
            if (granted[row] == at.number) {
                at.sets.remove(at.grantedSet, row);
                granted[row] = NONE;
                charge(row, at, -1);
                return;
            }
            at.sets.remove(at.refusedSet, row);
            unsettled.add(at.number);
        }
    }

    private void grant(int row, Allotment allotment) {
        allotment.sets.insert(allotment.grantedSet, row, keys[row], 0);
        granted[row] = allotment.number;
        charge(row, allotment, 1);
    }

    private void charge(int row, Allotment allotment, int sign) {
        for (Allotment at = allotment; at != null; at = at.above) {
            for (int pool = 0; pool < pools; pool++) {
                at.used[pool] += sign * amounts[pool][row];
            }
            unsettled.add(at.number);
        }
        onChange.accept(row);
    }

    private @Nullable Allotment first(int row) {
        Allotment first = all.get(firstAsked[row]);
        return skips(row, first) ? next(row, first) : first;
    }

    private @Nullable Allotment next(int row, Allotment after) {
        Allotment next = mayBorrow[row] || after.equals(uncovered) ? after.above : uncovered;
        return next != null && skips(row, next) ? next(row, next) : next;
    }

    /** A job skips what it exceeds by itself. But a fixed run has its room already, so it uses up what no quota covers. */
    private boolean skips(int row, Allotment allotment) {
        if (allotment.equals(uncovered) && (mayBorrow[row] || keys[row] <= Integer.MAX_VALUE)) {
            return mayBorrow[row];
        }
        return exceeds(row, allotment);
    }

    private boolean exceeds(int row, Allotment allotment) {
        return shortPool(row, allotment, null) != NONE;
    }

    private int shortPool(int row, Allotment allotment, long @Nullable [] used) {
        for (int pool = 0; pool < pools; pool++) {
            if (amounts[pool][row] > allotment.size[pool] - (used == null ? 0 : used[pool])) {
                return pool;
            }
        }
        return NONE;
    }

    private boolean isOverdrawn(Allotment allotment) {
        for (int pool = 0; pool < pools; pool++) {
            if (allotment.used[pool] > allotment.size[pool]) {
                return true;
            }
        }
        return false;
    }

    private void grow(int row) {
        int rows = firstAsked.length;
        if (row >= rows) {
            keys = Columns.holding(keys, row);
            mayBorrow = Columns.holding(mayBorrow, row);
            granted = Columns.holding(granted, row);
            firstAsked = Columns.holding(firstAsked, row);
            Arrays.fill(firstAsked, rows, firstAsked.length, NONE);
            for (int pool = 0; pool < pools; pool++) {
                amounts[pool] = Columns.holding(amounts[pool], row);
            }
        }
    }
}
