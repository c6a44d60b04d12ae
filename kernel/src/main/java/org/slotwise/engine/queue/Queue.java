package org.slotwise.engine.queue;

import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.jobs.JobTable.NONE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.function.IntToLongFunction;
import org.slotwise.engine.base.Setting;
import org.slotwise.engine.jobs.RowTrees;
import org.slotwise.engine.nodes.Shapes;
import org.slotwise.engine.plan.Part;
import org.slotwise.engine.quota.Entitlements;

/**
 * The best-effort jobs that wait without a slot, by the key that their order gives them.
 *
 * <p>There is one ordered set for each class of jobs. After a pass a deep queue holds narrow jobs that are too long and
 * short jobs that are too wide; in one set their minima would mix and prune nothing. Within a class the shortest length
 * decides, so a pass finds the first job that can backfill, or that there is none, in O(classes + log n). On totals a
 * class is half a doubling of the pool of which a job needs the largest share, and on nodes it is a shape with its further
 * pools rounded. Jobs under a limit have classes of their own: see {@link LimitedJobs}.
 */
public final class Queue extends Part {
    public final QueueOrder order;
    public final Entitlements entitlements;
    public final Cursor inOrder;
    public final Cursor backfilling;

    private final long maxWait;
    private final RowTrees sets;

    private final QueueClasses classes = new QueueClasses();
    private final LimitedJobs limited;
    private final IntToLongFunction newKey;

    /** Under a starvation bound: the same jobs by rank, with the time since which they wait. */
    private final RowTrees byRank;

    private final RowTrees.Bounds bounds = new RowTrees.Bounds();

    public Queue(Part shared, QueueOrder order) {
        super(shared);
        this.order = order;
        entitlements = new Entitlements(this, order::key);
        maxWait = rules.get(Setting.MAX_WAIT);
        sets = new RowTrees(jobs, bookings.pools());
        limited = new LimitedJobs(jobs, bookings.pools(), classes, sets);

        newKey = row -> {
            order.newPeriod(row);
            return order.key(row);
        };
        byRank = new RowTrees(jobs, 1);
        inOrder = new Cursor(sets, classes, limited);
        backfilling = new Cursor(sets, classes, limited);
    }

    public boolean isEmpty() {
        return classes.count() == 0 && limited.groups.count() == 0;
    }

    public boolean contains(int row) {
        return sets.contains(row);
    }

    public boolean precedes(int a, int b) {
        return sets.precedes(a, b);
    }

    public boolean areInOneClass(int a, int b) {
        return classes.classOf(a) == classes.classOf(b);
    }

    public void add(int row) {
        order.add(row);
        file(row);
    }

    public void remove(int row) {
        unfile(row);
        order.remove(row);
    }

    /** Files a job again after a change to its terms. It stays a lottery's head if it is one. */
    public void refile(int row) {
        unfile(row);
        file(row);
    }

    public boolean hasPeriods() {
        return order.hasPeriods() && !isEmpty();
    }

    /** When the keys next change, or NEVER. */
    public long nextPeriod() {
        return hasPeriods() ? bookings.ledger().usage.nextPeriod() : NEVER;
    }

    /** Gives every job its key for a period that has begun. */
    public void newPeriod() {
        for (int index = 0; index < classes.count(); index++) {
            int number = classes.occupied(index);
            sets.rekey(number, newKey);
            classes.setFirst(number, sets.next(number, NONE));
        }
        limited.rekey(newKey);
        inOrder.noteChange(NONE);
        entitlements.rekey();
    }

    /** Brings up to date which classes rest for their accounts' limits. Call before a walk with a filter that skips those. */
    public void followLimits() {
        if (bookings.hasLimits()) {
            limited.followLimits(bookings.limits(), bookings.now());
        }
    }

    /** Whether some job may be no wider than this. */
    public boolean hasAnyUpTo(long width) {
        return classes.hasAnyUpTo(width) || limited.groups.hasAnyUpTo(width);
    }

    public boolean isOverdue(int row, long now) {
        return maxWait != NEVER && now - jobs.waitingSince(row) >= maxWait;
    }

    /** The next job by rank that has waited as long as the starvation bound; after NONE, the first. */
    public int nextOverdue(int after, long now) {
        return maxWait == NEVER ? NONE : byRank.next(0, after, bounds.of(Integer.MAX_VALUE, now - maxWait));
    }

    private void file(int row) {
        if (maxWait != NEVER) {
            byRank.insert(0, row, jobs.rank(row), jobs.waitingSince(row));
        }
        int account = bookings.hasLimits() ? bookings.limits().firstOf(row) : NONE;
        int kind = bookings.hasNodes() ? classOnNodes(row, account != NONE) : classOnTotals(row);
        if (account != NONE) {
            limited.add(row, account, kind, order.key(row), jobs.length(row));
            inOrder.noteChange(row);
            return;
        }
        int number = classes.occupy(kind, jobs.width(row));
        classes.setClassOf(row, number);
        sets.insert(number, row, order.key(row), jobs.length(row));
        inOrder.noteChange(row);
        if (classes.first(number) == NONE || sets.precedes(row, classes.first(number))) {
            classes.setFirst(number, row);
        }
    }

    private void unfile(int row) {
        byRank.remove(0, row);
        inOrder.noteChange(row);
        // Working the class out saves a cache miss.
        int number = bookings.unitsDecide(row) ? widthClass(jobs.width(row)) : classes.classOf(row);
        if (classes.isUnlisted(number)) {
            limited.remove(row);
            return;
        }
        sets.remove(number, row);
        if (sets.isEmpty(number)) {
            classes.vacate(number);
        } else if (classes.first(number) == row) {
            classes.setFirst(number, sets.next(number, NONE));
        }
    }

    /** What an exclusive job counts towards a limit follows from its exact shape. */
    private int classOnNodes(int row, boolean limited) {
        Shapes shapes = bookings.nodes().shapes;
        return (limited && shapes.of(row).exclusive() ? shapes.of(row) : shapes.roundedOf(row)).index();
    }

    private int classOnTotals(int row) {
        int tightest = 0;
        for (int pool = 1; pool < bookings.pools(); pool++) {
            if (jobs.need(row, pool) * bookings.pool(tightest).capacity()
                    > jobs.need(row, tightest) * bookings.pool(pool).capacity()) {
                tightest = pool;
            }
        }
        return tightest * QueueClasses.OWN_NUMBERS + widthClass(jobs.need(row, tightest));
    }

    private static int widthClass(int width) {
        int doublings = 31 - Integer.numberOfLeadingZeros(width);
        return doublings == 0 ? 0 : 2 * doublings + ((width >> (doublings - 1)) & 1);
    }

    /** Adds a job and all that follow it to a list, in order. Linear if the keys of the classes do not overlap. */
    void addFrom(int first, IntArrayList rows, IntArrayList scratch) {
        scratch.clear();
        for (int index = 0; index < classes.count(); index++) {
            scratch.add(classes.first(classes.occupied(index)));
        }
        limited.addFirstsTo(scratch);
        IntArrays.quickSort(scratch.elements(), 0, scratch.size(), sets.byKey);
        int start = rows.size();
        for (int i = 0; i < scratch.size(); i++) {
            sets.addAllTo(classes.classOf(scratch.getInt(i)), rows);
        }
        scratch.size(rows.size());
        System.arraycopy(rows.elements(), 0, scratch.elements(), 0, rows.size());
        IntArrays.mergeSort(rows.elements(), start, rows.size(), sets.byKey, scratch.elements());
        rows.removeElements(start, rows.lastIndexOf(first));
    }
}
