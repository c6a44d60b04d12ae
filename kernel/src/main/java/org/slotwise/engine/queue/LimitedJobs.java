package org.slotwise.engine.queue;

import static org.slotwise.engine.jobs.JobTable.NONE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntToLongFunction;
import org.slotwise.engine.accounts.Limits;
import org.slotwise.engine.base.Columns;
import org.slotwise.engine.base.SparseColumn;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.jobs.RowSet;
import org.slotwise.engine.jobs.RowTrees;

/**
 * The queue's classes of jobs that are under a limit: one for each kind of job and limited account.
 *
 * <p>With many accounts there are too many of these for a pass to visit. So the classes of one kind form a <i>group</i>: an
 * ordered set of their first jobs, each with the least that its class needs. A walk opens a class only when its first job's
 * turn has come and the machine may have room for its least job.
 *
 * <p>A class that a walk has found to be at its account's limit <i>rests</i>, in a second group of its kind that most walks
 * skip, until the account may have gained room. Each change costs O(log classes).
 */
final class LimitedJobs {
    private static final long RESTING = 1L << Integer.SIZE;

    final QueueClasses groups = new QueueClasses();
    final RowTrees firsts;

    private final QueueClasses classes;
    private final RowTrees sets;
    private int[] groupOf = {};

    /** The resting classes of each account, as a linked list of their numbers plus one. */
    private final SparseColumn firstResting = new SparseColumn();

    private final SparseColumn nextResting = new SparseColumn();

    /** The active classes that walks have opened since the last {@link #followLimits}. Some may have gone since. */
    private final RowSet opened = new RowSet();

    private final IntArrayList scratch = new IntArrayList(0);

    LimitedJobs(JobTable jobs, int pools, QueueClasses classes, RowTrees sets) {
        this.classes = classes;
        this.sets = sets;
        firsts = new RowTrees(jobs, pools);
    }

    boolean isResting(int group) {
        return groups.key(group) >= RESTING;
    }

    void add(int row, int account, int kind, long key, long length) {
        int number = classes.open((account + 1L) << Integer.SIZE | kind);
        groupOf = Columns.holding(groupOf, number);
        wakeIfResting(number);
        classes.setClassOf(row, number);
        sets.insert(number, row, key, length);
        regroup(number, false);
    }

    void remove(int row) {
        int number = classes.classOf(row);
        wakeIfResting(number);
        sets.remove(number, row);
        regroup(number, false);
        if (sets.isEmpty(number)) {
            classes.vacate(number);
        }
    }

    /** Adds the first job of each class to a list. */
    void addFirstsTo(IntArrayList rows) {
        for (int index = 0; index < groups.count(); index++) {
            firsts.addAllTo(groups.occupied(index), rows);
        }
    }

    void rekey(IntToLongFunction newKey) {
        addFirstsTo(scratch);
        while (!scratch.isEmpty()) {
            int number = classes.classOf(scratch.popInt());
            sets.rekey(number, newKey);
            regroup(number, isResting(groupOf[number]));
        }
    }

    void noteOpened(int number) {
        if (!isResting(groupOf[number])) {
            opened.add(number);
        }
    }

    /** Moves classes between the active and the resting groups. No walk may be under way. */
    void followLimits(Limits limits, long now) {
        for (int account; (account = limits.nextThatMayHaveGained(now)) != NONE; ) {
            wake(account);
        }
        while (!opened.rows.isEmpty()) {
            int number = opened.removeLast();
            if (classes.isUnlisted(number) && limits.watchIfShort(accountOf(number), sets.leastNeeds(number), now)) {
                regroup(number, true);
                nextResting.set(number, firstResting.get(accountOf(number)));
                firstResting.set(accountOf(number), number + 1);
            }
        }
    }

    private void wakeIfResting(int number) {
        if (classes.first(number) != NONE && isResting(groupOf[number])) {
            wake(accountOf(number));
        }
    }

    private void wake(int account) {
        for (int number = firstResting.get(account) - 1; number != NONE; number = nextResting.get(number) - 1) {
            regroup(number, false);
        }
        firstResting.set(account, 0);
    }

    /** Files a class under its present first job. A group that it stays in keeps its number, which a walk may hold. */
    private void regroup(int number, boolean resting) {
        int oldGroup = classes.first(number) == NONE ? NONE : groupOf[number];
        if (oldGroup != NONE) {
            firsts.remove(oldGroup, classes.first(number));
        }
        int first = sets.next(number, NONE);
        classes.setFirst(number, first);
        if (first != NONE) {
            long kind = (int) classes.key(number);
            groupOf[number] = groups.occupy(resting ? kind | RESTING : kind, sets.leastWidth(number));
            firsts.insert(groupOf[number], first, sets.key(first), sets.leastSpan(number), sets.leastNeeds(number));
            groups.setFirst(groupOf[number], firsts.next(groupOf[number], NONE));
        }
        if (oldGroup != NONE && firsts.isEmpty(oldGroup)) {
            groups.vacate(oldGroup);
        } else if (oldGroup != NONE) {
            groups.setFirst(oldGroup, firsts.next(oldGroup, NONE));
        }
    }

    private int accountOf(int number) {
        return (int) (classes.key(number) >>> Integer.SIZE) - 1;
    }
}
