package org.slotwise.engine.queue;

import org.slotwise.engine.accounts.Ledger;
import org.slotwise.engine.base.Columns;
import org.slotwise.engine.base.Setting;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.plan.Part;
import org.slotwise.job.Score;
import org.slotwise.job.Urgency;

/**
 * The highest score first. All but the part for priority are worked out when a job joins the queue and at each period,
 * and kept in between, since the ranks may change meanwhile.
 */
public final class FairShareOrder extends Part implements QueueOrder {
    private final Ledger ledger;
    private final long capacity;
    private final long fairWeight;
    private final long ageWeight;
    private final long sizeWeight;
    private final long priorityWeight;
    private final long maxAge;

    /** If so, the more urgent job goes first whatever its score. The other parts of a score then add up to less than 2^32. */
    private final boolean preempts;

    private int[] fair = {};
    private int[] age = {};
    private int[] size = {};

    public FairShareOrder(Part shared) {
        super(shared);
        ledger = bookings.ledger();
        capacity = bookings.units().capacity();
        fairWeight = rules.get(Setting.FAIR);
        ageWeight = rules.get(Setting.AGE);
        sizeWeight = rules.get(Setting.SIZE);
        priorityWeight = rules.get(Setting.PRIORITY);
        maxAge = rules.get(Setting.MAX_AGE);
        preempts = rules.get(Setting.PREEMPT) != Urgency.NONE;
    }

    @Override
    public long key(int row) {
        long score = (long) fair[row] + age[row] + size[row];
        return preempts
                ? ((jobs.priority(row) + 1L) << Integer.SIZE) - 1 - score
                : priorityWeight * jobs.priority(row) - score;
    }

    @Override
    public void add(int row) {
        score(row, bookings.now());
    }

    @Override
    public boolean hasPeriods() {
        return true;
    }

    @Override
    public void newPeriod(int row) {
        score(row, ledger.usage.periodStart());
    }

    /** The score that a job last got. */
    public Score scoreOf(int row) {
        return new Score(fair[row], age[row], size[row], -priorityWeight * jobs.priority(row));
    }

    public void setScore(int row, int fairPart, int agePart, int sizePart) {
        if (row >= fair.length) {
            fair = Columns.holding(fair, row);
            age = Columns.holding(age, row);
            size = Columns.holding(size, row);
        }
        fair[row] = fairPart;
        age[row] = agePart;
        size[row] = sizePart;
    }

    private void score(int row, long tick) {
        long units = Math.max(1, bookings.hasNodes() ? bookings.nodes().table.total(0) : capacity);
        long wait = Math.max(0, Math.min(tick - jobs.waitingSince(row), maxAge));
        setScore(
                row,
                (int) (fairWeight * ledger.fairTree.rank(ledger.tree.of(row)) / ledger.fairTree.leaves()),
                (int) Ticks.share(ageWeight, wait, maxAge),
                sizeWeight == 0 ? 0 : (int) (sizeWeight * Math.min(jobs.width(row), units) / units));
    }
}
