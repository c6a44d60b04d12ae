package org.slotwise.engine.dispatch;

import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.jobs.JobTable.NONE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.capacity.Earmarks;
import org.slotwise.engine.capacity.Totals;
import org.slotwise.engine.placement.Backfills;
import org.slotwise.engine.plan.Part;
import org.slotwise.engine.queue.ClassFilter;
import org.slotwise.engine.queue.Gates;
import org.slotwise.engine.queue.Queue;
import org.slotwise.job.Explanation;

/** The sink of a question, which books what a dispatch would do as a trial, and leaves the queue as it was. The caller clears the earmarks. */
public final class Rehearsal extends Part implements Sink {
    private final Queue queue;
    private final Gates gates;
    private final Pass pass;
    private final IntArrayList guests = new IntArrayList(0);
    private final IntArrayList reserved = new IntArrayList(0);
    private final Backfills backfills = new Backfills();

    /** Where nothing may pass a blocked job: the start of the last one. */
    private long notBefore;

    private boolean evicted;
    /** Set while only the starts matter. Then a narrow job on nodes is not booked in the totals, which would cost a quarter more. */
    private boolean seeksStartOnly;

    private boolean waitsForQuota;
    private int shortPool;

    /** What the jobs ahead of a follower left free at the last quote. */
    private @Nullable Totals left;

    private long leftVersion;
    private int leftFollower;
    private long leftNotBefore;

    public Rehearsal(Part shared, Queue queue, Gates gates, Pass pass) {
        super(shared);
        this.queue = queue;
        this.gates = gates;
        this.pass = pass;
    }

    /** Books what a pass would decide before it comes to a job, and then for that job if it starts or is a head. */
    public void run(int row) {
        inviteGuests(row);
        if (!waitsForQuota) {
            runPass(row);
        }
        dismissGuests();
    }

    /**
     * As {@link #run}, but a job that does not start gets the slot that it would have if all the jobs ahead had one.
     *
     * @param version the same for as long as nothing changes
     */
    public void runToTheEnd(int row, long version) {
        inviteGuests(row);
        if (!waitsForQuota) {
            runPass(row);
            if (!plan.hasSlot(row) && !plan.unplanned.earmarks.isOwner(row)) {
                bookBehindOthers(row, version);
            }
        }
        dismissGuests();
    }

    /** Whether the last run has cut runs short in its trial. */
    public boolean hasEvicted() {
        return evicted;
    }

    /** Whether the last run was for a job that must wait for its quota, and so booked nothing. */
    public boolean waitsForQuota() {
        return waitsForQuota;
    }

    /** If so, says whose quota that is, and of which pool. */
    public Explanation explainQuota(int row) {
        int owner = queue.entitlements.ownerOf(row);
        return new Explanation(
                Explanation.Reason.QUOTA,
                shortPool,
                NONE,
                NEVER,
                owner == NONE ? bookings.ledger().tree.of(row) : owner);
    }

    /** The first job that the last run found blocked, or NONE. */
    public int firstBlocked() {
        return pass.firstBlocked();
    }

    @Override
    public boolean awaitsVerdict(int row) {
        return !plan.hasSlot(row)
                && !queue.entitlements.mustWait(row)
                && plan.readyAt(row) == bookings.now()
                && !plan.unplanned.earmarks.isOwner(row);
    }

    @Override
    public void start(int row) {
        plan.pushWhole(row, bookings.now());
        if (!reserved.isEmpty() && bookings.hasNodes()) {
            bookings.nodes().addTo(backfills, row, plan.placement(row));
        }
    }

    @Override
    public void park(int row) {}

    @Override
    public void evict(int row, IntArrayList unplanned) {
        evicted = true;
    }

    @Override
    public boolean reserve(int row, boolean usesDepth) {
        Earmarks earmarks = plan.unplanned.earmarks;
        if (seeksStartOnly && bookings.isNarrow(row)) {
            plan.leaveOutOfTotals(row);
        }
        long start = bookings.earliestFit(row, Math.max(notBefore, plan.readyAt(row)), jobs.length(row));
        if (start != NEVER) {
            long end = Ticks.plus(start, jobs.length(row));
            plan.push(row, bookings.place(row, start, end, backfills), start, end);
        }
        notBefore = pass.blocks() && usesDepth ? plan.start(row) : notBefore;
        if (plan.hasSlot(row)) {
            reserved.add(row);
        } else if (earmarks.offer(row)) {
            earmarks.book(row);
        }
        return plan.hasSlot(row);
    }

    @Override
    public long bookNextReservation(long before) {
        return NONE;
    }

    /** The job in question, and those that the next dispatch would queue, join the queue for this run. */
    private void inviteGuests(int subject) {
        gates.listDue(guests);
        queue.entitlements.settle();
        queue.entitlements.misfiled.addAllTo(guests);
        guests.add(subject);
        int count = 0;
        for (int i = 0; i < guests.size(); i++) {
            int row = guests.getInt(i);
            if ((row == subject || jobs.stage(row).isGated()) && !queue.contains(row)) {
                queue.add(row);
                queue.entitlements.setGuest(row, true);
                guests.set(count++, row);
            }
        }
        guests.size(count);
        queue.entitlements.settle();
        waitsForQuota = queue.entitlements.mustWait(subject);
        shortPool = waitsForQuota ? queue.entitlements.shortPool(subject) : 0;
    }

    private void dismissGuests() {
        while (!guests.isEmpty()) {
            queue.entitlements.setGuest(guests.topInt(), false);
            queue.remove(guests.popInt());
        }
    }

    private void begin() {
        notBefore = 0;
        evicted = false;
        reserved.clear();
        backfills.clear();
    }

    private void runPass(int row) {
        begin();
        while (!pass.run(this, row)) {
            notBefore = 0;
            backfills.clear();
            plan.unplanned.clearEarmarks();
            while (!reserved.isEmpty()) {
                plan.drop(reserved.popInt());
            }
        }
    }

    /** Books the reservations and earmarks that the last dispatch made ahead of a job. Nothing may have changed since. */
    public void replay(QueueReservations reservations, int row) {
        begin();
        waitsForQuota = false;
        for (int i = 0; i < reservations.size() && reservations.row(i) != row; i++) {
            reserve(reservations.row(i), true);
        }
    }

    /**
     * The slots of the jobs ahead depend only on where a job joins the queue, so the next quote for that place
     * uses a copy of what they leave.
     */
    private void bookBehindOthers(int row, long version) {
        boolean shares = bookings.poolsDecide()
                && !bookings.hasQuotas()
                && queue.order.backfillsByKey()
                && !queue.isOverdue(row, bookings.now())
                && !graph.waits(row);
        if (!shares) {
            seeksStartOnly = true;
            pass.reserveAhead(this, row);
            seeksStartOnly = false;
            reserve(row, true);
            return;
        }
        queue.inOrder.begin(ClassFilter.ANYTHING, row);
        int follower = queue.inOrder.next();
        if (left == null || leftVersion != version || leftFollower != follower) {
            pass.reserveAhead(this, row);
            left = bookings.copyTotals(left);
            leftVersion = version;
            leftFollower = follower;
            leftNotBefore = notBefore;
        }
        plan.pushWhole(row, left.earliestFit(row, Math.max(leftNotBefore, plan.readyAt(row)), jobs.length(row), NEVER));
    }
}
