package org.slotwise.engine;

import static org.slotwise.engine.Jobs.NONE;

/**
 * The best-effort jobs that wait without a slot, in the policy's order.
 *
 * <p>All of them are in one of two structures. A short queue is a {@link LinkedQueue}, since a walk over a few dozen
 * jobs costs less than keeping an index; so is a queue of any length that nothing passes, as long as jobs come nearly
 * in order. Any other is a {@link ClassedQueue}. It goes back to the list only once it is far below the length at which
 * it left, so the moves are O(1) for each job. No decision depends on which is in use.
 */
final class Queue {
    private static final int LONGEST_WALK = 64;

    final Draws draws;
    final LinkedQueue linked;
    final ClassedQueue classed;

    /** The most jobs that a walk may meet. Tests lower it to reach the index with few jobs. */
    int longestWalk;

    private final Jobs jobs;
    private final Rules rules;
    private final SortKeys keys;
    private int size;

    /** Under a starvation bound: the same jobs by rank, with the time since which they wait. */
    private final RowForest byRank;

    private final RowForest.Bounds bounds = new RowForest.Bounds();

    Queue(Jobs jobs, Rules rules, SortKeys keys, long seed) {
        this.jobs = jobs;
        this.rules = rules;
        this.keys = keys;
        draws = new Draws(jobs, rules, seed);
        linked = new LinkedQueue(jobs);
        classed = new ClassedQueue(jobs);
        byRank = new RowForest(jobs, 1, 1);
        longestWalk = rules.order == Order.SPIRAL ? 0 : LONGEST_WALK;
    }

    boolean isEmpty() {
        return size == 0;
    }

    boolean isClassed() {
        return !classed.isEmpty();
    }

    void add(int row) {
        jobs.state[row] = Jobs.QUEUED;
        size++;
        file(row);
        if (rules.maxWait != Ticks.NEVER) {
            byRank.insert(0, row, jobs.rank[row], jobs.waitingSince[row]);
        }
        if (rules.order == Order.LOTTERY) {
            draws.enter(row);
        }
    }

    void remove(int row) {
        jobs.state[row] = Jobs.LOOSE;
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
    void refile(int row) {
        if (jobs.state[row] == Jobs.QUEUED) {
            unfile(row);
            file(row);
        }
    }

    /** The job after one that is queued, or after NONE the first. */
    int next(int after) {
        return isClassed() ? classed.next(after) : linked.next(after);
    }

    /** The first job by rank that has waited as long as the starvation bound. */
    int firstOverdue(long now) {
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
