package org.slotwise.engine.accounts;

import static org.slotwise.engine.accounts.Charges.ANY_NODES;
import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.jobs.JobTable.NONE;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slotwise.engine.base.Columns;
import org.slotwise.engine.base.Machine;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.base.Timelines;
import org.slotwise.engine.jobs.Needs;
import org.slotwise.engine.jobs.RowHeap;

/**
 * What is left of each limit over time. A limit is on one pool of one account, or on its number of jobs, and has a
 * timeline. A booking takes from every limit of the accounts above its job, and a fit must find room in all of them. A
 * search is linear in their steps.
 */
public final class Limits {
    /** In place of a pool: the number of jobs. */
    public static final int JOBS = -1;

    public static final long UNLIMITED = Machine.MAX_TOTAL;

    /** One limit, and through {@code next} the others of its account. */
    private record Limit(
            int account, int pool, int timeline, @Nullable Limit next) {}

    private final Charges charges;
    private final AccountTree tree;
    private final Timelines timelines = new Timelines();

    private @Nullable Limit[] ofAccount = {};

    /** By timeline, what the host has set. */
    private long[] amounts = {};

    /** Accounts that were found short, by the first tick at which they may have more. */
    private final RowHeap watched = new RowHeap(account -> account);

    public Limits(Charges charges, AccountTree tree) {
        this.charges = charges;
        this.tree = tree;
    }

    public boolean isLimited(int account) {
        return limitsOf(account) != null;
    }

    public long limit(int account, int pool) {
        Limit limit = find(account, pool);
        return limit == null ? UNLIMITED : amounts[limit.timeline];
    }

    /** The first limited account from this one up, or NONE. */
    public int limitedFrom(int account) {
        Limit limit = firstFrom(account);
        return limit == null ? NONE : limit.account;
    }

    public int limitedAbove(int account) {
        return limitedFrom(tree.parent(account));
    }

    /** The least limit on a pool from an account up. */
    public long least(int account, int pool) {
        long least = UNLIMITED;
        for (int at = account; at != NONE; at = tree.parent(at)) {
            least = Math.min(least, limit(at, pool));
        }
        return least;
    }

    public int firstOf(int row) {
        return limitedFrom(tree.of(row));
    }

    /** Returns whether the limit is new. The caller must then {@link #bookOnNewest} what the account's jobs have booked. */
    public boolean set(int account, int pool, long amount, long now) {
        Limit limit = find(account, pool);
        noteGain(account, now);
        if (limit != null) {
            timelines.add(limit.timeline, now, now, NEVER, amount - amounts[limit.timeline]);
            amounts[limit.timeline] = amount;
            return false;
        }
        if (account >= ofAccount.length) {
            ofAccount = Arrays.copyOf(ofAccount, Columns.grown(ofAccount.length, account));
        }
        limit = new Limit(account, pool, timelines.open(amount), limitsOf(account));
        ofAccount[account] = limit;

        amounts = Columns.holding(amounts, limit.timeline);
        amounts[limit.timeline] = amount;
        return true;
    }

    public void bookOnNewest(int account, int row, int placement, long now, long start, long end) {
        Limit limit = Objects.requireNonNull(limitsOf(account));
        timelines.add(limit.timeline, now, start, end, -need(row, placement, limit.pool));
    }

    /** Books a job, or with a sign of -1 releases it. */
    public void book(int row, int placement, long now, long start, long end, int sign) {
        for (Limit limit = firstFrom(tree.of(row)); limit != null; limit = after(limit)) {
            timelines.add(limit.timeline, now, start, end, -sign * need(row, placement, limit.pool));
            if (sign < 0 && start < end) {
                noteGain(limit.account, start);
            }
        }
    }

    /** Moves a job that holds no nodes from {@code old} to an earlier start, or returns false if it would not fit there. */
    public boolean moveUp(int row, long now, long old, long start, long length) {
        long end = Ticks.plus(start, length);
        boolean fits = firstShortage(row, start, Math.min(end, old)) == NEVER
                && (end <= old || firstShortage(row, ANY_NODES, old, end, 0) == NEVER);
        if (fits) {
            book(row, ANY_NODES, now, start, Math.min(end, old), 1);
            book(row, ANY_NODES, now, Math.max(end, old), Ticks.plus(old, length), -1);
        }
        return fits;
    }

    /** The earliest start in [from, latestStart] at which all of a job's limits have room for it, or NEVER. */
    public long earliestFit(int row, int placement, long from, long length, long latestStart) {
        Limit first = firstFrom(tree.of(row));
        long start = from <= latestStart ? from : NEVER;
        for (Limit limit = first; first != null && limit != null && start != NEVER; ) {
            long need = need(row, placement, limit.pool);
            long fit = need == 0 ? start : timelines.earliestFit(limit.timeline, start, length, need, latestStart);
            limit = fit == start || limit.timeline == first.timeline ? after(limit) : first;
            start = fit;
        }
        return start;
    }

    /**
     * The first tick in [from, to) at which a limit leaves a job no room, or NEVER.
     *
     * @param times 1 to ask for room for the job, or 0 to ask where a booking of it that is in place exceeds a limit
     */
    public long firstShortage(int row, int placement, long from, long to, int times) {
        long first = NEVER;
        for (Limit limit = firstFrom(tree.of(row)); limit != null; limit = after(limit)) {
            long need = need(row, placement, limit.pool);
            if (need > 0) {
                first = Math.min(
                        first, timelines.firstShortage(limit.timeline, from, Math.min(to, first), times * need));
            }
        }
        return first;
    }

    public long firstShortage(int row, long from, long to) {
        return firstShortage(row, ANY_NODES, from, to, 1);
    }

    /**
     * False if some limit lets no job of a class of the queue start by a tick.
     *
     * @param row one of the class
     * @param least what its jobs need at least, and {@code length} for how long
     */
    public boolean mayStartBy(int row, Needs least, long now, long length, long latestStart) {
        for (Limit limit = firstFrom(tree.of(row)); limit != null; limit = after(limit)) {
            long need = charges.takesWholeNodes(row) ? need(row, limit.pool) : need(least, limit.pool);
            if (need > 0 && timelines.earliestFit(limit.timeline, now, length, need, latestStart) == NEVER) {
                return false;
            }
        }
        return true;
    }

    /** Whether an account has no room now for any job of a class. If so, it is watched until it may have gained some. */
    public boolean watchIfShort(int account, Needs least, long now) {
        for (Limit limit = limitsOf(account); limit != null; limit = limit.next) {
            if (isShort(account, limit.pool, need(least, limit.pool), now)) {
                long change = timelines.nextChange(limit.timeline, now);
                watched.put(account, watched.contains(account) ? Math.min(change, watched.timeOf(account)) : change);
                return true;
            }
        }
        return false;
    }

    /** An account that is watched and may have more room by now, or NONE. It is then watched no longer. */
    public int nextThatMayHaveGained(long now) {
        if (watched.firstTime() > now) {
            return NONE;
        }
        int account = watched.first();
        watched.remove(account);
        return account;
    }

    /** If not, each watched account is as short up to the last tick. */
    public boolean mayAnyWatchedGain() {
        return watched.firstTime() < Ticks.LAST;
    }

    public boolean allowsAlone(int row) {
        Limit limit = firstFrom(tree.of(row));
        while (limit != null && need(row, limit.pool) <= amounts[limit.timeline]) {
            limit = after(limit);
        }
        return limit == null;
    }

    public long left(int account, int pool, long tick) {
        Limit limit = find(account, pool);
        return limit == null ? UNLIMITED : timelines.freeAt(limit.timeline, tick);
    }

    /** The first account of a job that has too little for it at a tick, or NONE. */
    public int shortAccount(int row, long tick) {
        Limit limit = firstFrom(tree.of(row));
        while (limit != null && !isShort(limit.account, limit.pool, need(row, limit.pool), tick)) {
            limit = after(limit);
        }
        return limit == null ? NONE : limit.account;
    }

    /** The pool, or JOBS, of which an account that is short at a tick has too little. */
    public int shortPool(int account, int row, long tick) {
        int pool = JOBS;
        while (!isShort(account, pool, need(row, pool), tick)) {
            pool++;
        }
        return pool;
    }

    public long need(int row, int pool) {
        return need(row, ANY_NODES, pool);
    }

    private long need(int row, int placement, int pool) {
        return pool == JOBS ? 1 : charges.of(row, placement, pool);
    }

    private static long need(Needs least, int pool) {
        return pool == JOBS ? 1 : least.of(pool);
    }

    private boolean isShort(int account, int pool, long need, long tick) {
        return need > 0 && left(account, pool, tick) < need;
    }

    private @Nullable Limit limitsOf(int account) {
        return account < ofAccount.length ? ofAccount[account] : null;
    }

    private @Nullable Limit find(int account, int pool) {
        Limit limit = limitsOf(account);
        while (limit != null && limit.pool != pool) {
            limit = limit.next;
        }
        return limit;
    }

    private @Nullable Limit firstFrom(int account) {
        int at = account;
        while (at != NONE && !isLimited(at)) {
            at = tree.parent(at);
        }
        return at == NONE ? null : ofAccount[at];
    }

    private @Nullable Limit after(Limit limit) {
        return limit.next != null ? limit.next : firstFrom(tree.parent(limit.account));
    }

    private void noteGain(int account, long tick) {
        if (watched.contains(account) && tick < watched.timeOf(account)) {
            watched.put(account, tick);
        }
    }
}
