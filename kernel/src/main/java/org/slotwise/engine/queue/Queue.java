package org.slotwise.engine.queue;

import static org.slotwise.engine.jobs.JobTable.NONE;

import org.slotwise.engine.base.Discipline;
import org.slotwise.engine.base.Order;
import org.slotwise.engine.base.Rules;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.jobs.RowTrees;

/**
 * The best-effort jobs that wait without a slot, in the policy's order.
 *
 * <p>All of them are in one of two structures. A short queue is a {@link LinkedQueue}, since a walk over a few dozen
 * jobs costs less than keeping an index; so is a queue of any length that nothing passes, as long as jobs come nearly
 * in order. Any other is a {@link ClassedQueue}. It goes back to the list only once it is far below the length at which
 * it left, so the moves are O(1) for each job. No decision depends on which is in use.
 */
public final class Queue {
    private static final int LONGEST_WALK = 64;

    public final LotteryOrder draws;
    public final LinkedQueue linked;
    public final ClassedQueue classed;

    /** The most jobs that a walk may meet. Tests lower it to reach the index with few jobs. */
    public int longestWalk;

    private final JobTable jobs;
    private final Rules rules;
    private final KeyOrder keys;
    private int size;

    /** Under a starvation bound: the same jobs by rank, with the time since which they wait. */
    private final RowTrees byRank;

    private final RowTrees.Bounds bounds = new RowTrees.Bounds();

    public Queue(JobTable jobs, Rules rules, KeyOrder keys, long seed) {
        this.jobs = jobs;
        this.rules = rules;
        this.keys = keys;
        draws = new LotteryOrder(jobs, rules, seed);
        linked = new LinkedQueue(jobs);
        classed = new ClassedQueue(jobs);
        byRank = new RowTrees(jobs, 1, 1);
        longestWalk = rules.order == Order.SPIRAL ? 0 : LONGEST_WALK;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public boolean isClassed() {
        return !classed.isEmpty();
    }

    public void add(int row) {
        jobs.state[row] = JobTable.QUEUED;
        size++;
        file(row);
        if (rules.maxWait != Ticks.NEVER) {
            byRank.insert(0, row, jobs.rank[row], jobs.waitingSince[row]);
        }
        if (rules.order == Order.LOTTERY) {
            draws.enter(row);
        }
    }

    public void remove(int row) {
        jobs.state[row] = JobTable.LOOSE;
        size--;
        unfile(row);
        if (rules.maxWait != Ticks.NEVER) {
            byRank.remove(0, row);
        }
        if (rules.order == Order.LOTTERY) {
            draws.leave(row);
        }
    }

    /** Files a job again, if it is queued, after a change to its terms. It stays a lottery's head if it is one. */
    public void refile(int row) {
        if (jobs.state[row] == JobTable.QUEUED) {
            unfile(row);
            file(row);
        }
    }

    /** The job after one that is queued, or after NONE the first. */
    public int next(int after) {
        return isClassed() ? classed.next(after) : linked.next(after);
    }

    /** The first job by rank that has waited as long as the starvation bound. */
    public int firstOverdue(long now) {
        return byRank.next(0, NONE, bounds.of(Integer.MAX_VALUE, now - rules.maxWait));
    }

    /** Only a job that comes moves the others, so that a pass sees one structure throughout. */
    private void file(int row) {
        long key = keys.of(row);
        if (isClassed() && size <= longestWalk / 4) {
            moveToList();
        }
        boolean suitsList = !isClassed() && (size <= longestWalk || rules.discipline == Discipline.BLOCK);
        if (!suitsList || !linked.add(row, key, longestWalk)) {
            moveToClasses();
            classed.add(row, key);
        }
    }

    private void unfile(int row) {
        if (isClassed()) {
            classed.remove(row);
        } else {
            linked.remove(row);
        }
    }

    private void moveToList() {
        for (int row = classed.next(NONE); row != NONE; row = classed.next(NONE)) {
            classed.remove(row);
            linked.add(row, classed.key(row), 0);
        }
    }

    private void moveToClasses() {
        for (int row = linked.next(NONE); row != NONE; row = linked.next(NONE)) {
            linked.remove(row);
            classed.add(row, linked.key(row));
        }
    }
}
