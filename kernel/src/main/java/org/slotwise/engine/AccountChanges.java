package org.slotwise.engine;

import static org.slotwise.engine.base.Ticks.NEVER;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.slotwise.engine.accounts.AccountTree;
import org.slotwise.engine.accounts.Limits;
import org.slotwise.engine.accounts.Usage;
import org.slotwise.engine.capacity.BookingVisitor;
import org.slotwise.engine.lifecycle.Lifecycle;
import org.slotwise.engine.lifecycle.Repair;
import org.slotwise.engine.plan.Part;
import org.slotwise.engine.queue.FairShareOrder;
import org.slotwise.engine.queue.Queue;
import org.slotwise.job.Accounts;
import org.slotwise.job.Score;
import org.slotwise.util.Require;

/** The host's view of the accounts, and its changes to them. */
public final class AccountChanges extends Part implements Accounts {
    private static final long MOST_SHARES = (1L << 32) - 1;

    /** Keeps every sum finite. */
    private static final double MOST_USAGE = 1e100;

    private static final double MOST_WEIGHT = 1e30;

    private final Queue queue;
    private final Lifecycle lifecycle;
    private final Repair repair;
    private final Calls calls;

    AccountChanges(Part shared, Queue queue, Lifecycle lifecycle, Repair repair, Calls calls) {
        super(shared);
        this.queue = queue;
        this.lifecycle = lifecycle;
        this.repair = repair;
        this.calls = calls;
    }

    @Override
    public int size() {
        return tree().size();
    }

    @Override
    public int add(String path) {
        calls.beginChange();
        return bookings.ledger().add(path);
    }

    @Override
    public int indexOf(String path) {
        return tree().indexOf(path);
    }

    @Override
    public String path(int account) {
        return tree().path(known(account));
    }

    @Override
    public void setShares(int account, long shares) {
        calls.beginChange();
        long checked = shares == PARENT_SHARES ? shares : Require.range(shares, 0, MOST_SHARES, "shares");
        bookings.ledger().fairTree.setShares(known(account), checked);
    }

    @Override
    public long shares(int account) {
        return bookings.ledger().fairTree.shares(known(account));
    }

    @Override
    public long limitOf(int account, int pool) {
        Require.range(pool, Limits.JOBS, bookings.pools() - 1, "the pool");
        long limit = bookings.ledger().limits.limit(known(account), pool);
        return limit == Limits.UNLIMITED ? NEVER : limit;
    }

    @Override
    public void limitJobs(int account, long count) {
        setLimit(account, Limits.JOBS, count);
    }

    @Override
    public void limit(int account, int pool, long amount) {
        setLimit(account, knownPool(pool), amount);
    }

    @Override
    public void setQuota(int account, int pool, long amount) {
        calls.beginChange();
        Require.state(
                !rules.discipline().plans(),
                "quotas go with every policy but conservative and slack, whose promises they would break");
        Require.range(amount, NO_QUOTA, Limits.UNLIMITED, "a quota");
        if (amount != quota(account, pool)) {
            requireWithinLimit(account, pool, amount, limitOf(account, pool));
            bookings.ledger().quotas.set(account, pool, amount);
            queue.entitlements.outdate();
            if (!bookings.hasQuotas()) { // A snapshot from now on is one without quotas.
                lifecycle.followQuotas(true);
            }
            calls.endChange();
        }
    }

    @Override
    public long quota(int account, int pool) {
        return bookings.ledger().quotas.asSet(known(account), knownPool(pool));
    }

    @Override
    public long held(int account, int pool) {
        return sumOfRuns(account, pool, row -> true);
    }

    @Override
    public long borrowed(int account, int pool) {
        queue.entitlements.settle();
        return sumOfRuns(account, pool, queue.entitlements::borrows);
    }

    @Override
    public long quotaLeft(int account, int pool) {
        queue.entitlements.settle();
        return Math.max(0, quota(account, pool) - sumOfRuns(account, pool, queue.entitlements::isEntitled));
    }

    @Override
    public double usage(int account) {
        return bookings.ledger().usage.of(known(account));
    }

    @Override
    public void setUsage(int leaf, double usage) {
        calls.beginChange();
        Require.that(usage >= 0 && usage <= MOST_USAGE, "usage must be from 0 to 1e100");
        bookings.ledger().usage.set(leaf(leaf), Math.abs(usage));
    }

    @Override
    public void bill(double... weights) {
        calls.beginChange();
        Require.range(weights.length, 0, bookings.pools(), "the number of weights");
        Require.that(
                Arrays.stream(weights).allMatch(weight -> weight >= 0 && weight <= MOST_WEIGHT),
                "a weight must be from 0 to 1e30");
        Usage usage = bookings.ledger().usage;
        int[] running = IntStream.range(0, jobs.rows()).filter(jobs::holdsUnits).toArray();
        Arrays.stream(running).forEach(usage::closeRun);
        usage.setWeights(weights);
        Arrays.stream(running).forEach(usage::openRun);
    }

    @Override
    public int rank(int leaf) {
        return bookings.ledger().fairTree.rank(leaf(leaf));
    }

    @Override
    public Score score(long job) {
        int row = jobs.rowOf(job);
        if (!(queue.order instanceof FairShareOrder order)) {
            throw new IllegalStateException("only fair-share has scores");
        }
        if (!queue.contains(row)) {
            order.add(row);
        }
        return order.scoreOf(row);
    }

    private void setLimit(int account, int pool, long amount) {
        calls.beginChange();
        long limit = amount == NEVER ? Limits.UNLIMITED : Require.range(amount, 0, Limits.UNLIMITED, "a limit");
        long old = bookings.ledger().limits.limit(known(account), pool);
        if (limit == old) {
            return;
        }
        requireWithinLimit(account, pool, pool == Limits.JOBS ? NO_QUOTA : quota(account, pool), limit);
        boolean isNew = bookings.limits().set(account, pool, limit, bookings.now());
        if (!tree().hasJobs(account)) {
            return;
        }
        if (isNew) {
            takeInJobs(account);
        }
        lifecycle.confineExclusiveJobs();
        if (limit > old) {
            bookings.freed.note(bookings.now(), NEVER);
            calls.endChangeThatAddsRoom();
        } else {
            repair.afterChange();
            repair.commit();
            calls.endChangeThatTakesRoom();
        }
    }

    private void takeInJobs(int account) {
        BookingVisitor booker = (row, placement, start, end, width) -> {
            if (tree().isWithin(tree().of(row), account)) {
                bookings.limits().bookOnNewest(account, row, placement, bookings.now(), start, end);
            }
        };
        plan.visitRuns(booker);
        plan.visitSlots(booker);
        lifecycle.refileQueued(account);
    }

    private void requireWithinLimit(int account, int pool, long quota, long limit) {
        if (quota > limit) {
            throw new IllegalArgumentException("account '" + path(account) + "' would have a quota of " + quota
                    + " of pool " + pool + ", above its limit of " + limit);
        }
    }

    private long sumOfRuns(int account, int pool, IntPredicate counts) {

        known(account);
        knownPool(pool);
        return IntStream.range(0, runs.size())
                .map(runs::rowAt)
                .filter(row -> tree().isWithin(tree().of(row), account) && counts.test(row))
                .mapToLong(row -> bookings.towardsQuota(row, pool))
                .sum();
    }

    private int knownPool(int pool) {
        return (int) Require.range(pool, 0, bookings.pools() - 1, "the pool");
    }

    private AccountTree tree() {
        return bookings.ledger().tree;
    }

    private int known(int account) {
        return (int) Require.range(account, 0, size() - 1, "the account");
    }

    private int leaf(int account) {
        return bookings.ledger().leafOf(known(account));
    }
}
