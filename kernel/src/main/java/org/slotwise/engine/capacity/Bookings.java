package org.slotwise.engine.capacity;

import static org.slotwise.engine.accounts.Charges.ANY_NODES;
import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.jobs.JobTable.NONE;
import static org.slotwise.engine.nodes.Placements.NOWHERE;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slotwise.engine.accounts.Ledger;
import org.slotwise.engine.accounts.Limits;
import org.slotwise.engine.base.Machine;
import org.slotwise.engine.base.Rules;
import org.slotwise.engine.base.Setting;
import org.slotwise.engine.base.SparseColumn;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.jobs.Stage;
import org.slotwise.engine.nodes.Shape;
import org.slotwise.engine.placement.Backfills;
import org.slotwise.engine.placement.NodeBookings;
import org.slotwise.job.Node;
import org.slotwise.job.Request;
import org.slotwise.job.Urgency;

/**
 * The clock and all that is booked, asked in terms of jobs: a job fits when it fits the totals, the limits of its
 * accounts and, on a machine of nodes, some nodes. A booking is an interval and a placement. It is not checked here,
 * because a live host can force what is free below zero; whoever books has searched first, or repairs afterwards.
 */
public final class Bookings {
    public final FreedTime freed = new FreedTime();
    public final Totals totals;

    /** For each job that holds units, the placement of its run. */
    public final SparseColumn runPlacements = new SparseColumn();

    private final JobTable jobs;
    private final @Nullable NodeBookings nodes;
    private final Pool units;
    private final Rules rules;
    private final Machine machine;
    private final boolean preempts;
    private final long[] leastLimits;
    private final Backfills noBackfills = new Backfills();
    private @Nullable Ledger ledger;

    /** Null until an account has one. */
    private @Nullable Limits limits;

    /** Set while a search plans on totals alone, and places its result afterwards. */
    private boolean relaxed;

    private long now;

    public Bookings(JobTable jobs, Machine machine, Rules rules) {
        this.rules = rules;
        this.machine = machine;
        preempts = rules.get(Setting.PREEMPT) != Urgency.NONE;
        this.jobs = jobs;
        totals = new Totals(jobs, machine, freed);
        units = totals.pool(0);
        leastLimits = new long[totals.size()];
        nodes = machine.hasNodes() ? new NodeBookings(machine) : null;
    }

    public long now() {
        return now;
    }

    public int pools() {
        return totals.size();
    }

    public Pool pool(int pool) {
        return totals.pool(pool);
    }

    public Pool units() {
        return units;
    }

    public boolean hasNodes() {
        return nodes != null;
    }

    public NodeBookings nodes() {
        if (nodes == null) {
            throw new IllegalStateException("the machine has no nodes: give them to the builder");
        }
        return nodes;
    }

    /** Whether every job fits wherever every pool has enough. */
    public boolean poolsDecide() {
        return nodes == null && limits == null;
    }

    /** Whether this job fits wherever its width is free. */
    public boolean unitsDecide(int row) {
        return pools() == 1 && poolsDecide(row);
    }

    /** Whether this job fits wherever every pool has enough. */
    private boolean poolsDecide(int row) {
        return nodes == null && !isLimited(row);
    }

    public boolean hasLedger() {
        return ledger != null;
    }

    /** The accounts, which the first call sets up; the live jobs then belong to the default leaf. */
    public Ledger ledger() {
        if (ledger == null) {
            ledger = new Ledger(new JobCharges(jobs, nodes, runPlacements), rules, pools(), now);
            for (int row = 0; row < jobs.rows(); row++) {
                if (jobs.stage(row) != Stage.FREE) {
                    ledger.open(row, NONE);
                }
                if (jobs.holdsUnits(row)) {
                    ledger.usage.openRun(row);
                }
            }
        }
        return ledger;
    }

    public boolean hasLimits() {
        return limits != null;
    }

    public boolean hasQuotas() {
        return ledger != null && ledger.quotas.any();
    }

    /** All that the machine has of a pool, up or not. */
    public long size(int pool) {
        return machine.liesOnNodes(pool)
                ? nodes().table.total(pool)
                : pool(pool).capacity();
    }

    /** What a job counts towards a quota: what it asks for or, if it is exclusive, the most that its nodes could have of that. */
    public long towardsQuota(int row, int pool) {
        long need = jobs.amount(row, pool);
        return need > 0 && nodes != null && nodes.shapes.of(row).exclusive()
                ? Math.max(need, nodes.wholeNodes.atMost(nodes.shapes.of(row), pool))
                : need;
    }

    /** Returns the limits. From the first call on, every search takes them into account. */
    public Limits limits() {
        limits = ledger().limits;
        return limits;
    }

    /** Whether a job has no room now beside the other jobs of its accounts. */
    public boolean isAtLimit(int row) {
        return limits != null && limits.firstShortage(row, now, now + 1) != NEVER;
    }

    public void relax(boolean toTotals) {
        relaxed = toTotals;
    }

    public void advanceTo(long tick) {
        now = tick;
        totals.advanceTo(tick);
        if (nodes != null) {
            nodes.advanceTo(tick);
        }
    }

    public long freeNow() {
        return units.freeNow();
    }

    /** Records the shape and the account of a new job. */
    public void open(int row, Request request) {
        if (nodes != null) {
            nodes.shapes.open(row, request);
        }
        if (ledger != null) {
            ledger.open(row, request.account());
            confine(row);
        }
    }

    /** Whether {@link #confine} could change anything. */
    public boolean confinesJobs() {
        return nodes != null && limits != null && nodes.shapes.anyExclusive();
    }

    /** Keeps an exclusive job to the nodes that its accounts' limits allow now, and returns whether that is a change. */
    public boolean confine(int row) {
        return confinesJobs()
                && nodes().shapes.of(row).exclusive()
                && nodes().shapes
                        .replace(
                                row,
                                confined(nodes().shapes.of(row), ledger().tree.of(row)));
    }

    /** The most that a request in an account could count towards a limit on a pool. */
    public long mostCharged(Request request, int account, int pool) {
        return nodes == null || !request.exclusive()
                ? request.need(pool)
                : Math.max(
                        request.need(pool), nodes.wholeNodes.atMost(confined(nodes.shapes.of(request), account), pool));
    }

    private Shape confined(Shape shape, int account) {
        if (limits == null) {
            return shape;
        }
        for (int pool = 0; pool < leastLimits.length; pool++) {
            leastLimits[pool] = limits().least(account, pool);
        }
        return nodes().wholeNodes.within(shape, leastLimits);
    }

    /** Takes back the last {@link #open}. */
    public void discard(int row) {
        close(row);
        if (ledger != null) {
            ledger.discard(row);
        }
    }

    public void close(int row) {
        if (nodes != null) {
            nodes.shapes.close(row);
            totals.setLeftOut(row, false);
        }
        if (ledger != null) {
            ledger.close(row);
        }
    }

    /** Adds nodes, and returns the number of the last. */
    public int addNodes(List<Node> added) {
        int last = NONE;
        for (Node node : added) {
            last = nodes().add(node);
        }
        for (int pool = 0; pool < pools(); pool++) {
            long sum = 0;
            for (Node node : added) {
                sum += node.amount(pool);
            }
            pool(pool).grow(sum);
        }
        freed.note(now, NEVER);
        return last;
    }

    /** No job may have a booking on the node, or any at all if that {@linkplain Pool#changesCounting changes what is counted}. */
    public void updateNode(int node, Node changed) {
        for (int pool = 0; pool < pools(); pool++) {
            pool(pool).grow(changed.amount(pool) - nodes().table.get(node).amount(pool));
        }
        nodes().update(node, changed);
        freed.note(now, NEVER);
    }

    /** Nodes for a job over an interval. NOWHERE if there are no nodes, or none with room. */
    public int place(int row, long start, long end) {
        return place(row, start, end, noBackfills);
    }

    /** As {@link #place(int, long, long)}, for a reservation of a pass. */
    public int place(int row, long start, long end, Backfills backfills) {
        return nodes == null || relaxed
                ? NOWHERE
                : nodes.place(row, start, end, evicts() && !jobs.isPreemptible(row), backfills);
    }

    /** Whether queued jobs may evict running ones. */
    public boolean evicts() {
        return preempts || hasQuotas();
    }

    public int copy(int placement) {
        return placement == NOWHERE ? NOWHERE : nodes().placements.copy(placement);
    }

    public void free(int placement) {
        if (placement != NOWHERE) {
            nodes().placements.free(placement);
        }
    }

    public void book(int row, int placement, long start, long end) {
        book(row, placement, start, end, jobs.width(row));
    }

    /** Books a job with this many units. */
    public void book(int row, int placement, long start, long end, int width) {
        totals.book(row, start, end, width);
        bookBeyondPools(row, placement, start, end, 1);
    }

    public void release(int row, int placement, long start, long end) {
        release(row, placement, start, end, jobs.width(row));
    }

    public void release(int row, int placement, long start, long end, int width) {
        totals.release(row, start, end, width);
        bookBeyondPools(row, placement, start, end, -1);
    }

    /** Books a job on the nodes and the limits but not in the totals, or with a sign of -1 releases it there. */
    public void bookBeyondPools(int row, int placement, long start, long end, int sign) {
        if (nodes != null) {
            nodes.book(row, placement, start, end, sign);
        }
        if (limits != null) {
            limits.book(row, placement, now, start, end, sign);
        }
    }

    /** Moves a booking of {@code width} units to an earlier start in the totals. Only on a machine without nodes. */
    public void moveUp(int row, long old, long start, long length, int width) {
        long end = Ticks.plus(start, length);
        totals.book(row, start, Math.min(end, old), width);
        totals.release(row, Math.max(end, old), Ticks.plus(old, length), width);
    }

    /** As {@link #moveUp}, in a job's limits. If they have no room for that, it changes nothing and returns false. */
    public boolean moveUpInLimits(int row, long old, long start, long length) {
        return limits == null || limits.moveUp(row, now, old, start, length);
    }

    /** Books a job again after {@link #clearTotals}. */
    public void bookInTotals(int row, long start, long end, int width) {
        totals.book(row, start, end, width);
    }

    /** Frees every pool for ever, and leaves the nodes and the limits as they are. */
    public void clearTotals() {
        freed.note(now, NEVER);
        for (int pool = 0; pool < pools(); pool++) {
            pool(pool).current().clear();
        }
    }

    /** Takes an amount of a pool for no job, or gives it back if it is negative. */
    public void adjust(int pool, long start, long end, long amount) {
        if (amount >= 0) {
            pool(pool).take(start, end, amount);
        } else {
            pool(pool).give(start, end, -amount);
            freed.note(start, end);
        }
    }

    /** Replaces what is free of the units, as {@link Profile#setSteps} does. */
    public void rewriteUnits(long[] ticks, long[] free, int count) {
        units.current().setSteps(ticks, free, count);
        freed.note(now, NEVER);
    }

    /** A copy of what is free of the pools, made in an older one if there is one. Only where {@link #poolsDecide()}. */
    public Totals copyTotals(@Nullable Totals older) {
        Totals copy = older == null ? totals.blank() : older;
        copy.become(totals);
        return copy;
    }

    public long earliestFit(int row, long from, long length) {
        return earliestFit(row, from, length, NEVER);
    }

    public long earliestFit(int row, long from, long length, long latestStart) {
        return poolsDecide(row) || relaxed
                ? totals.earliestFit(row, from, length, latestStart)
                : takeTurns(row, from, length, latestStart);
    }

    /**
     * A tick from {@code from} on before which a booked job cannot start, or NEVER if it cannot start before {@code old}. It is
     * the job's earliest fit if the pools alone decide. Nothing is released, so most jobs of a plan cost little.
     *
     * <p>A job that has no room on its own nodes just before its start gains nothing on nodes from its own release.
     */
    public long earlierStart(int row, int placement, long from, long old, long length) {
        if (nodes == null || from >= old) {
            long start = totals.earlierStart(row, from, old, length);
            return start == NEVER || isHeldByLimits(row, start, old, length) ? NEVER : start;
        }
        boolean slides = nodes.maySlide(row, placement, old);
        if ((!slides && nodes.isKnownToMiss(row, from, old, length)) || isHeldByLimits(row, from, old, length)) {
            return NEVER;
        }
        long first = isNarrow(row) && !isLimited(row) ? from : totals.earlierStart(row, from, old, length);
        return slides || first == NEVER ? first : Math.max(first, nodes.searchBefore(row, from, first, old, length));
    }

    /** Whether its accounts' limits allow a job that is booked at {@code old} no start in [from, old). Nothing is released. */
    private boolean isHeldByLimits(int row, long from, long old, long length) {
        return limits != null
                && limits.firstShortage(row, old - 1, old) != NEVER
                && underLimits(row, from, length, old - length) == NEVER;
    }

    /** Whether a job that is forced onto a placement can be in conflict only with the bookings on those nodes. */
    public boolean needsOnlyNodes(int row) {
        return nodes != null && !isLimited(row) && !nodes.shapes.of(row).needsOtherPools();
    }

    /** The earliest fit of a job on these nodes. */
    public long earliestFitOn(int row, int placement, long from, long length) {
        long start = from;
        for (long before = -1; start != before && start != NEVER; ) {
            before = start;
            start = totals.earliestFit(row, nodes().earliestFitOn(row, placement, start, length), length, NEVER);
            start = limits == null ? start : limits.earliestFit(row, placement, start, length, NEVER);
        }
        return start;
    }

    /** Whether two waiting jobs fit at exactly the same times. */
    public boolean fitAlike(int a, int b) {
        boolean alike = jobs.areAlike(a, b);
        for (int pool = 1; pool < pools() && alike; pool++) {
            alike = jobs.amount(a, pool) == jobs.amount(b, pool);
        }
        return alike
                && (nodes == null
                        || nodes.shapes.of(a).index() == nodes.shapes.of(b).index())
                && (limits == null || limits.firstOf(a) == limits.firstOf(b));
    }

    public boolean fitsNow(int row) {
        long length = jobs.length(row);
        return totals.firstShortage(row, now) >= Ticks.plus(now, length) && fitsBeyondPools(row, length);
    }

    /** Whether the limits and the nodes let a job run from now for {@code length} ticks. It does not ask the totals. */
    public boolean fitsBeyondPools(int row, long length) {
        return (limits == null || limits.firstShortage(row, now, Ticks.plus(now, length)) == NEVER)
                && (nodes == null || nodes.fitsNow(row, length));
    }

    /** Where the longest stay that a job can begin at a tick ends. It may answer NEVER for a tick past a horizon. */
    public long firstShortage(int row, long from, long horizon) {
        long first = relaxed ? totals.firstShortage(row, from) : firstShortageOffNodes(row, ANY_NODES, from, horizon);
        return nodes == null || relaxed
                ? first
                : Math.min(first, nodes.firstShortage(row, from, Math.min(first, horizon)));
    }

    /** The first tick from this one at which a job could not stay on these nodes. */
    public long firstShortageOn(int row, int placement, long from) {
        long first = firstShortageOffNodes(row, placement, from, NEVER);
        return nodes == null ? first : Math.min(first, nodes.firstShortageOn(row, placement, from, first, 1));
    }

    /** Whether an existing booking is overbooked at some tick, or has no nodes on a machine of nodes. */
    public boolean collides(int row, int placement, long start, long end) {
        long from = Math.max(start, now);
        return from < end
                && (totals.collides(row, from, end)
                        || (limits != null && limits.firstShortage(row, placement, from, end, 0) != NEVER)
                        || (nodes != null
                                && (placement == NOWHERE
                                        || nodes.firstShortageOn(row, placement, from, end, 0) != NEVER)));
    }

    public boolean isOverbooked() {
        return totals.nextOverbooked(now) != NEVER;
    }

    /**
     * Asks the totals, the limits and the nodes in turn, each from the last answer, until all agree. It begins with the nodes
     * for a job of which the totals say little. It still asks the totals then, since during a repair they can hold a booking
     * that has no nodes yet.
     */
    private long takeTurns(int row, long from, long length, long latestStart) {
        long fitsNodes = isNarrow(row)
                ? nodes().earliestFit(row, underLimits(row, from, length, latestStart), length, latestStart)
                : -1;
        long start = totals.earliestFit(row, Math.max(from, fitsNodes), length, latestStart);
        while (start != NEVER) {
            long later = underLimits(row, start, length, latestStart);
            if (later == start && nodes != null && fitsNodes != start) {
                fitsNodes = nodes.earliestFit(row, start, length, latestStart);
                later = fitsNodes;
            }
            if (later == start) {
                break;
            }
            start = totals.earliestFit(row, later, length, latestStart);
        }
        return start;
    }

    private boolean isLimited(int row) {
        return limits != null && limits.firstOf(row) != NONE;
    }

    /**
     * Whether a job needs only a few nodes. The totals then say little about where it fits, and hardly miss its
     * booking.
     */
    public boolean isNarrow(int row) {
        return nodes != null
                && !nodes.followsTotals(row)
                && !nodes.shapes.of(row).needsOtherPools();
    }

    private long underLimits(int row, long from, long length, long latestStart) {
        return limits == null ? from : limits.earliestFit(row, ANY_NODES, from, length, latestStart);
    }

    private long firstShortageOffNodes(int row, int placement, long from, long horizon) {
        long first = totals.firstShortage(row, from);
        return limits == null
                ? first
                : Math.min(first, limits.firstShortage(row, placement, from, Math.min(first, horizon), 1));
    }
}
