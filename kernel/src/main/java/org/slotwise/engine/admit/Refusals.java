package org.slotwise.engine.admit;

import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.jobs.JobTable.NONE;

import org.slotwise.engine.accounts.AccountTree;
import org.slotwise.engine.accounts.Limits;
import org.slotwise.engine.accounts.Quotas;
import org.slotwise.engine.base.Setting;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.plan.Part;
import org.slotwise.engine.room.Placer;
import org.slotwise.job.Kind;
import org.slotwise.job.Preemption;
import org.slotwise.job.Refusal;
import org.slotwise.job.Request;
import org.slotwise.job.Urgency;
import org.slotwise.util.Require;

/** Works out why a request is rejected, and is the view through which the host reads that. */
public final class Refusals extends Part implements Refusal {
    private final Placer placer;
    private final boolean deadlinesAreUrgency;
    private Reason reason = Reason.NONE;
    private int pool;
    private int account = NONE;
    private long needed;
    private long available;
    private long earliestFinish = NEVER;

    public Refusals(Part shared, Placer placer) {
        super(shared);
        this.placer = placer;
        deadlinesAreUrgency = rules.get(Setting.PREEMPT) == Urgency.DEADLINE;
    }

    /**
     * Throws for a request that names a pool, an account or a job that does not exist, or does not say what its deadline
     * means.
     *
     * @param members the size of the workflow that it is submitted in, or 0
     */
    public void requireValid(Request request, int members) {
        Require.that(request.kind() != Kind.BARRIER || members > 0, "a barrier must be a member of a workflow");
        Require.that(
                request.deadline() == NEVER || request.hasKind() || deadlinesAreUrgency,
                "the request has a deadline and no kind: set Kind.DEADLINE to have the deadline guaranteed, or"
                        + " Kind.BEST_EFFORT if it need not be kept");
        int pools = bookings.pools();
        if (request.lastPool() >= pools) {
            throw new IllegalArgumentException(
                    "the request needs pool " + request.lastPool() + ", but the last is " + (pools - 1));
        }
        if (bookings.hasLedger()) {
            bookings.ledger().leafOf(request.account());
        } else {
            Require.that(request.account() < 0, "the request names an account, and none has been added");
        }
        if (bookings.hasNodes()) {
            bookings.nodes().shapes.requireDivisible(request);
        }
        for (int i = 0; i < request.prerequisites(); i++) {
            long prerequisite = request.prerequisite(i);
            if (request.isMember(i) ? prerequisite >= members : prerequisite >= 0 && !jobs.wasIssued(prerequisite)) {
                throw new IllegalArgumentException("the job tagged " + request.tag() + " is to run after "
                        + (request.isMember(i)
                                ? "member " + prerequisite + ", which was not submitted with it"
                                : "handle " + prerequisite + ", which no job has had"));
            }
        }
    }

    /** Refuses a request that could never run, and returns whether it did. */
    public boolean refuseIfImpossible(Request request, int members) {
        requireValid(request, members);
        return refuseIfTooWide(request) || refuseIfPrerequisiteFailed(request);
    }

    private boolean refuseIfPrerequisiteFailed(Request request) {
        for (int i = 0; i < request.prerequisites(); i++) {
            long job = request.prerequisite(i);
            if (request.isMember(i) || request.isAnyEnd(i) || jobs.isLive(job)) {
                continue;
            }
            if (job < 0 || jobs.cancellations.contains(job)) {
                return refuseForGood(Reason.PREREQUISITE_FAILED, 0, 0, 0);
            }
            if (jobs.cancellations.isForgotten(job)) {
                return refuseForGood(Reason.PREREQUISITE_FORGOTTEN, 0, 0, 0);
            }
        }
        return false;
    }

    /** How many of a request's chunks the nodes could hold if they were idle. */
    public long chunksThatFit(Request request) {
        return bookings.hasNodes()
                ? bookings.nodes().idleRoom.onPresent(bookings.nodes().shapes.of(request))
                : NEVER;
    }

    private boolean refuseIfTooWide(Request request) {
        long room = chunksThatFit(request);
        for (int each = 0; each < bookings.pools(); each++) {
            long most = each == 0 ? Math.min(bookings.size(0), Integer.MAX_VALUE) : bookings.size(each);
            if (request.need(each) > most) {
                return refuseForGood(Reason.TOO_WIDE, each, request.need(each), most);
            }
        }
        return room < request.chunks()
                ? refuseForGood(Reason.NO_NODES, 0, request.chunks(), room)
                : (bookings.hasLimits() && refuseIfOverLimit(request))
                        || (bookings.hasQuotas() && refuseIfOverQuota(request));
    }

    /** Refuses a guaranteed job that found no room, as part of its trial. */
    public void refuse(int row, Request request) {
        if (plan.windows.afterPrerequisites(row) == NEVER) {
            refuseUnplanned();
            return;
        }
        long from = plan.windowStart(row);
        long to = plan.windowEnd(row);
        int shortPool = Math.max(0, bookings.totals.shortPool(row, from, to));
        if ((jobs.is(row, JobTable.RESERVATION) ? jobs.earliest(row) < from : to < from)
                || (to != NEVER && to - from < jobs.length(row))) {
            set(Reason.WINDOW_TOO_SHORT, 0, jobs.length(row), Math.max(0, to - from));
        } else if (jobs.is(row, JobTable.RESERVATION)) {
            long least = bookings.pool(shortPool).leastFree(from, to);
            set(Reason.UNITS_TAKEN, shortPool, jobs.need(row, shortPool), Math.max(0, least));
        } else {
            set(Reason.TIME_TAKEN, shortPool, jobs.limit(row), ticksWithRoom(row, from, to));
        }
        if (reason != Reason.WINDOW_TOO_SHORT && bookings.hasLimits()) {
            blameLimit(row, from, to);
        }
        plan.setEarliest(row, from);
        earliestFinish = firstKeepableDeadline(row, request.preemption() == Preemption.SUSPENDABLE);
    }

    /** Refuses a workflow. {@code finish} is a deadline with which it would be accepted, or NEVER. */
    public void refuseWorkflow(long from, long deadline, long finish) {
        set(Reason.TIME_TAKEN, 0, Ticks.minus(finish, from), Math.max(0, deadline - from));
        earliestFinish = finish;
    }

    public void refuseUnplanned() {
        refuseForGood(Reason.PREREQUISITE_UNPLANNED, 0, 0, 0);
    }

    /** The ticks of work that fit into the free parts of [from, to), less the overheads of each piece. */
    private long ticksWithRoom(int row, long from, long to) {
        boolean inPieces = guaranteed.isSplittable(row);
        long overhead = inPieces ? timing.resumeTime() + timing.leaveTime() : timing.margin();
        long room = 0;
        long start = bookings.earliestFit(row, from, 1, to - 1);
        while (start != NEVER) {
            long end = Math.min(to, bookings.firstShortage(row, start, to));
            long work = Math.max(0, end - start - overhead);
            room = inPieces ? room + work : Math.max(room, work);
            start = bookings.earliestFit(row, end, 1, to - 1);
        }
        return room;
    }

    /**
     * The earliest deadline that the job would be accepted with. One that only pieces could meet is of no use if it is
     * so tight that the job would be placed whole.
     */
    private long firstKeepableDeadline(int row, boolean suspendable) {
        long whole = placer.earliestFinish(row, false);
        if (!suspendable || !guaranteed.allowsPieces()) {
            return whole;
        }
        long low = placer.earliestFinish(row, true);
        long high = whole;
        while (low < high && guaranteed.isTight(row, low)) {
            long middle = low + (high - low) / 2;
            if (guaranteed.isTight(row, middle)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return Math.min(low, whole);
    }

    private boolean refuseIfOverLimit(Request request) {
        Limits limits = bookings.limits();
        int leaf = bookings.ledger().leafOf(request.account());
        int owner = leaf == NONE ? AccountTree.ROOT : leaf;
        for (int at = limits.limitedFrom(owner); at != NONE; at = limits.limitedAbove(at)) {
            for (int each = Limits.JOBS; each < bookings.pools(); each++) {
                long need = each == Limits.JOBS ? 1 : bookings.mostCharged(request, owner, each);
                if (need > limits.limit(at, each)) {
                    refuseForGood(Reason.OVER_LIMIT, each, need, limits.limit(at, each));
                    account = at;
                    return true;
                }
            }
        }
        return false;
    }

    /** A job that cannot be evicted must fit its quota whole, or else what no quota covers. */
    private boolean refuseIfOverQuota(Request request) {
        if (request.kind() != Kind.BEST_EFFORT || request.preemption() != Preemption.NONE) {
            return false;
        }
        Quotas quotas = bookings.ledger().quotas;
        int leaf = bookings.ledger().leafOf(request.account());
        int nearest = leaf == NONE ? AccountTree.ROOT : leaf;
        int owner = quotas.ownerFrom(nearest);
        int overQuota = NONE;
        boolean fitsUncovered = true;
        for (int each = bookings.pools() - 1; each >= 0; each--) {
            long need = quotas.anyIn(each) && request.need(each) > 0 ? bookings.mostCharged(request, nearest, each) : 0;
            overQuota = need > quotas.forOwnJobs(owner, each) ? each : overQuota;
            fitsUncovered &= need <= quotas.uncovered(each, bookings.size(each));
        }
        if (overQuota == NONE || fitsUncovered) {
            return false;
        }
        long need = bookings.mostCharged(request, nearest, overQuota);
        long uncovered = quotas.uncovered(overQuota, bookings.size(overQuota));
        long quota = quotas.forOwnJobs(owner, overQuota);
        refuseForGood(Reason.OVER_QUOTA, overQuota, need, uncovered < need ? Math.max(quota, uncovered) : quota);
        account = owner == NONE ? leaf : owner;
        return true;
    }

    /** Names the account that is short in a window, if the totals have room there. */
    private void blameLimit(int row, long from, long to) {
        Limits limits = bookings.limits();
        long tick = limits.firstShortage(row, from, to);
        boolean roomWithout =
                bookings.totals.earliestFit(row, from, jobs.length(row), Ticks.minus(to, jobs.length(row))) != NEVER;
        if (tick != NEVER && roomWithout) {
            account = limits.shortAccount(row, tick);
            pool = limits.shortPool(account, row, tick);
            if (reason == Reason.UNITS_TAKEN) {
                needed = limits.need(row, pool);
                available = Math.max(0, limits.left(account, pool, tick));
            }
        }
    }

    private boolean refuseForGood(Reason cause, int shortPool, long need, long have) {
        set(cause, shortPool, need, have);
        earliestFinish = NEVER;
        return true;
    }

    private void set(Reason cause, int shortPool, long need, long have) {
        reason = cause;
        account = NONE;
        pool = shortPool;
        needed = need;
        available = have;
    }

    @Override
    public Reason reason() {
        return reason;
    }

    @Override
    public int pool() {
        return pool;
    }

    @Override
    public int account() {
        return account;
    }

    @Override
    public long needed() {
        return needed;
    }

    @Override
    public long available() {
        return available;
    }

    @Override
    public long earliestFinish() {
        return earliestFinish;
    }

    @Override
    public String toString() {
        String what = pool == 0 ? " units" : pool == Limits.JOBS ? " job" : " of pool " + pool;
        String whose = account == NONE
                ? ""
                : " under the " + (reason == Reason.OVER_QUOTA ? "quota" : "limit") + " of account '"
                        + bookings.ledger().tree.path(account) + "'";
        String cause = switch (reason) {
            case TOO_WIDE -> "needs " + needed + what + ", and the machine has " + available;
            case WINDOW_TOO_SHORT -> "needs " + needed + " ticks, and its window has " + available;
            case UNITS_TAKEN ->
                "needs " + needed + what
                        + (available < needed
                                ? ", and only " + available + " stay free"
                                : ", and the " + available + " that stay free are not on nodes that can hold it");
            case NO_NODES ->
                "needs room for " + needed + " chunks, and the nodes that meet its terms have it for " + available;
            case OVER_LIMIT -> "needs " + needed + what + ", and may have " + available;
            case OVER_QUOTA -> "cannot be evicted, needs " + needed + what + ", and may have " + available;
            case PREREQUISITE_UNPLANNED -> "is to run after a job whose end nobody knows";
            case PREREQUISITE_FAILED -> "is to run after a job that was cancelled or rejected";
            case PREREQUISITE_FORGOTTEN -> "is to run after a job that ended too long ago to tell whether it finished";
            case NONE -> "nothing has been rejected";
            case TIME_TAKEN -> "needs " + needed + " ticks, and its window has room for " + available;
        };
        return earliestFinish == NEVER ? cause + whose : cause + whose + "; it could finish at " + earliestFinish;
    }
}
