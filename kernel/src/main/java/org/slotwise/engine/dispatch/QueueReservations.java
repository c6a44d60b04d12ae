package org.slotwise.engine.dispatch;

import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.jobs.JobTable.NONE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.slotwise.engine.base.Columns;
import org.slotwise.engine.base.Setting;
import org.slotwise.engine.capacity.Earmarks;
import org.slotwise.engine.plan.Part;

/**
 * The blocked jobs that hold a reservation in a pass, in order, and afterwards the estimates that the pass left. Their
 * {@linkplain ReservedSlots slots} are found and booked only on demand, so on a full machine neither happens.
 */
public final class QueueReservations extends Part {
    /** The owner of each is in the list, with a start of NEVER. */
    public final Earmarks earmarks;

    final ReservedSlots slots;
    private final long depth;

    /** The end of any job outdates the estimates, so a row here is never read for its next job. */
    private final IntArrayList heads = new IntArrayList(0);

    /** For each row, where it was last listed. */
    private int[] places = {};

    /** The index of the one that was passed over for its accounts' limits, or NONE. */
    private int passedOver = NONE;

    public QueueReservations(Part shared, Earmarks earmarks) {
        super(shared);
        this.earmarks = earmarks;
        slots = new ReservedSlots(this, earmarks, heads);
        depth = rules.get(Setting.DEPTH);
    }

    public int size() {
        return heads.size();
    }

    public int row(int index) {
        return heads.getInt(index);
    }

    /** Once {@link Starter#estimates} has found the starts. */
    public long start(int index) {
        return slots.start(index);
    }

    public long startOf(int row) {
        return contains(row) ? start(places[row]) : NEVER;
    }

    /** Adds a reservation from a snapshot. */
    public void add(int row, long start) {
        list(row, false);
        slots.setLastStart(start);
    }

    /** Gives back what is booked. */
    public void release() {
        slots.releaseFrom(0);
    }

    /** Keeps only the first {@code count}. */
    void cutTo(int count) {
        slots.cutTo(count);
        for (int index = count; index < size() && earmarkCount() > 0; index++) {
            earmarks.remove(row(index));
        }
        passedOver = passedOver < count ? passedOver : NONE;
        heads.size(count);
    }

    boolean contains(int row) {
        return size() > 0
                && (size() == 1
                        ? row(0) == row
                        : row < places.length && places[row] < size() && row(places[row]) == row);
    }

    boolean isPassedOver(int index) {
        return index == passedOver;
    }

    /** How many hold a start. */
    int withStart() {
        return size() - earmarkCount();
    }

    /** How many count towards the policy's depth. */
    int usingDepth() {
        return withStart() - (passedOver == NONE ? 0 : 1);
    }

    /** Lists a blocked job, or returns false if it has no fit. That takes a search now only if some job may have none. */
    boolean reserve(int row, boolean usesDepth) {
        long start = NONE;
        if (earmarks.mayAnyLackFit()) {
            slots.bookAll();
            start = bookings.earliestFit(row, bookings.now(), jobs.length(row));
        }
        if (start == NEVER) {
            if (earmarks.offer(row)) {
                add(row, NEVER);
            }
            return false;
        }
        // Evicting frees nodes that have nothing free now, so under preemption the last one matters on those too.
        boolean isLastOfPass = usesDepth && usingDepth() + 1 == depth && !bookings.evicts();
        passedOver = usesDepth ? passedOver : size();
        list(row, isLastOfPass);
        if (start != NONE) {
            slots.setLastStart(start);
        }
        return true;
    }

    /** Lists a blocked job that fits at the same times as the last. */
    void reserveLike(int row) {
        list(row, false, true);
    }

    private int earmarkCount() {
        return (earmarks.holdsLimit() ? 1 : 0) + (earmarks.holdsRoom() ? 1 : 0);
    }

    private void list(int row, boolean isLastOfPass) {
        list(row, isLastOfPass, size() > 0 && bookings.fitAlike(row(size() - 1), row));
    }

    private void list(int row, boolean isLastOfPass, boolean isLike) {
        if (row >= places.length) {
            places = Columns.holding(places, row);
        }
        places[row] = size();
        heads.add(row);
        slots.add(isLastOfPass, isLike);
    }
}
