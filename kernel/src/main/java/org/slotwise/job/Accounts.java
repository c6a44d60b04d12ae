package org.slotwise.job;

/**
 * The tree of accounts that a scheduler's jobs are charged to. Accounts are numbered in the order in which they were
 * added; 0 is the root. A job must be charged to a leaf. One that names none goes to the account with the path
 * {@code "default"}, which is added like any other when first needed. Hosts do not implement this. Costs are in the
 * depth d of an account and the number s of its siblings.
 */
public interface Accounts {
    /**
     * Shares for {@link #setShares} that act as Slurm's {@code Fairshare=parent}. A leaf that has them ranks first among its
     * siblings, whatever its usage. The children of an inner account that has them are ranked as children of the account above
     * it; its limits still hold.
     */
    long PARENT_SHARES = Long.MIN_VALUE;

    /** The {@link #quota} of an account that has none. */
    long NO_QUOTA = -1;

    /** The number of accounts, the root included. O(1). */
    int size();

    /**
     * Returns the account with a path such as {@code physics/ann}, and first adds it, and those above it, if they are new.
     * A new account has 1 share and no limits. A leaf that gets a child keeps its usage. O(d log s).
     *
     * @throws IllegalArgumentException if the path has an empty name or more than 64 names, or a leaf with live jobs would get a child
     */
    int add(String path);

    /** The account with this path, or -1. The root's path is empty. O(1). */
    int indexOf(String path);

    /** An account's path. O(1). */
    String path(int account);

    /**
     * Sets how much of the machine an account should get under fair-share, relative to its siblings: from 0 to 2^32 -
     * 1, or {@link #PARENT_SHARES}. O(log s), or O(s log s) for a change to or from {@code PARENT_SHARES}.
     */
    void setShares(int account, long shares);

    /** An account's shares, or {@link #PARENT_SHARES}. O(1). */
    long shares(int account);

    /** An account's own limit on a pool, or for pool -1 on its jobs; {@code Long.MAX_VALUE} if it has none. O(1). */
    long limitOf(int account, int pool);

    /** As {@link #limit}, for the number of jobs that run at once. */
    void limitJobs(int account, long jobs);

    /**
     * Limits what the jobs of an account and of all beneath it hold at once of a pool, 0 for the units. Every plan allows for
     * it. Lowering it stops no running job, but moves planned ones, and the listener hears of each guarantee that breaks.
     * O(1) for an account without live jobs; else O(n log n) and a repair.
     *
     * @param amount up to 2^62, or {@code Long.MAX_VALUE} for no limit
     * @throws IllegalArgumentException if that is below the account's quota
     */
    void limit(int account, int pool, long amount);

    /**
     * Sets how much of a pool, 0 for the units, an account's jobs can take back from borrowers. A job counts under the
     * nearest account with a quota, from its leaf upwards. That account's jobs are taken in order (running ones that
     * cannot be evicted, then by priority, then the oldest), and are <i>entitled</i> as far as they fit the quota.
     *
     * <ul>
     * <li>Entitled jobs go ahead of all others in the queue, in the policy's order. One that does not fit evicts
     *     borrowers, with or without {@code withPreemption}. It may still wait: for their min-run and suspend time, for
     *     guaranteed jobs, outages or suitable nodes, or because the quotas add up to more than the machine, which is
     *     allowed.
     * <li>A preemptible job that is not entitled may <i>borrow</i> idle capacity.
     * <li>A job that is neither entitled nor preemptible (by default no job is preemptible) may use only the part of
     *     the pool that no quota covers, and else waits. It is rejected if it is larger than both that part and its
     *     account's quota.
     * <li>Guaranteed jobs are accepted whatever the quotas, and may evict entitled jobs. While they run they use up
     *     quota.
     * </ul>
     *
     * <p>Lowering a quota stops no job by itself. O(d), and O(accounts + n log n) once at the next dispatch.
     *
     * @param amount up to 2^62, or {@link #NO_QUOTA} to remove the quota
     * @throws IllegalArgumentException if that is above the account's limit, or the quotas beneath an account would add
     *     up to more than its own
     * @throws IllegalStateException if the policy is conservative or slack, since taking room back for a quota would
     *     break their promises
     */
    void setQuota(int account, int pool, long amount);

    /** An account's own quota of a pool, or {@link #NO_QUOTA}. O(1). */
    long quota(int account, int pool);

    /** What the jobs of an account and of all beneath it hold of a pool now. O(running jobs). */
    long held(int account, int pool);

    /** The part of what an account {@linkplain #held holds} that belongs to jobs that are not entitled. O(running jobs). */
    long borrowed(int account, int pool);

    /** The part of an account's quota that its entitled jobs do not hold now; 0 if it has no quota. O(running jobs). */
    long quotaLeft(int account, int pool);

    /**
     * What the jobs of an account and of all beneath it have used, in units times ticks unless {@link #bill} says
     * otherwise. It is brought up to date and decayed once in each period. Policies other than fair-share use its
     * defaults: a period of 300 ticks and a half-life of 604,800. O(1).
     */
    double usage(int account);

    /** Sets a leaf's usage, as from the host's own records. O(d log s). */
    void setUsage(int leaf, double usage);

    /**
     * Sets what usage costs from now on: holding one of pool i for one tick adds {@code weights[i]}. The default is 1
     * for the units, which are pool 0. Pools that are left out cost nothing. O(n).
     */
    void bill(double... weights);

    /**
     * A leaf's rank by Slurm's Fair Tree algorithm. The leaf that has used least for its shares gets the number of
     * leaves, and the one that has used most gets 1. O(d log s), times the number of accounts that tie with it.
     */
    int rank(int leaf);

    /**
     * The score by which a job is ordered in the queue. For a job that is not queued, the score that it would get if it
     * joined now. Costs as {@link #rank}.
     *
     * @throws IllegalStateException if the policy is not fair share
     */
    Score score(long job);
}
