package org.slotwise.engine.capacity;

import static org.slotwise.engine.accounts.Charges.ANY_NODES;
import static org.slotwise.engine.base.Ticks.LAST;
import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.jobs.JobTable.NONE;
import static org.slotwise.engine.nodes.Placements.NOWHERE;

import org.slotwise.engine.base.Machine;
import org.slotwise.engine.jobs.JobTable;

/**
 * Keeps unlimited jobs from starving a job that has no fit because other unlimited jobs hold what it needs.
 *
 * <p>Such a job cannot reserve a start, so it earmarks what it needs: that is booked in the last tick there is, even if it
 * overbooks. Only an unlimited job reaches that tick, so jobs with a limit pass as before. The caller offers the jobs
 * that have no fit in order. The first that lacks only its accounts' limits earmarks those; the first that lacks room
 * earmarks the nearest room and its limits, and after that nobody does.
 */
public final class Earmarks {
    private final JobTable jobs;
    private final Bookings bookings;
    private final Outages outages;
    private final Machine machine;

    private int limitOwner = NONE;
    private int roomOwner = NONE;
    private boolean isLimitBooked;
    private boolean isRoomBooked;

    /** The nodes of the room. They are found when it is first booked, which many passes never do. */
    private int placement = NOWHERE;

    public Earmarks(JobTable jobs, Bookings bookings, Outages outages, Machine machine) {
        this.jobs = jobs;
        this.bookings = bookings;
        this.outages = outages;
        this.machine = machine;
    }

    /** If not, every job that fits what is up and its accounts' limits is sure to have a fit at some time. */
    public boolean mayAnyLackFit() {
        return jobs.anyMayNeverEnd(bookings.now()) || outages.nextChange() != NEVER;
    }

    public boolean holdsLimit() {
        return limitOwner != NONE;
    }

    public boolean holdsRoom() {
        return roomOwner != NONE;
    }

    public boolean isOwner(int row) {
        return row == limitOwner || row == roomOwner;
    }

    /** Offers a job that has no fit, and returns whether it gets an earmark. All that is ahead of it must be booked. */
    public boolean offer(int row) {
        boolean limited = bookings.hasLimits();
        if (holdsRoom()
                || outages.exceedsUp(row, LAST)
                || (limited && !bookings.limits().allowsAlone(row))) {
            return false;
        }
        boolean lacksLimit = lacksLimit(row);
        if (lacksLimit && holdsLimit()) {
            return false;
        }
        if (lacksRoom(row)) {
            roomOwner = row;
        } else if (lacksLimit) {
            limitOwner = row;
        }
        return isOwner(row);
    }

    public void book(int owner) {
        setBooked(owner, true);
    }

    public void release(int owner) {
        setBooked(owner, false);
    }

    /** Releases and forgets a job's earmark. */
    public void remove(int owner) {
        release(owner);
        if (owner == limitOwner) {
            limitOwner = NONE;
        } else if (owner == roomOwner) {
            roomOwner = NONE;
            bookings.free(placement);
            placement = NOWHERE;
        }
    }

    public void clear() {
        if (holdsRoom()) {
            remove(roomOwner);
        }
        if (holdsLimit()) {
            remove(limitOwner);
        }
    }

    /** For a job that would fit but for the earmarks: the owner of the one that is in its way. NONE if there are none. */
    public int ownerInTheWayOf(int row) {
        return holdsLimit() && lacksLimit(row) ? limitOwner : roomOwner;
    }

    private boolean lacksLimit(int row) {
        return bookings.hasLimits() && bookings.limits().firstShortage(row, LAST, NEVER) != NEVER;
    }

    private boolean lacksRoom(int row) {
        return bookings.totals.firstShortage(row, LAST) != NEVER
                || (bookings.hasNodes() && bookings.nodes().earliestFit(row, LAST, 1, LAST) == NEVER);
    }

    private void setBooked(int owner, boolean booked) {
        int sign = booked ? 1 : -1;
        if (owner == limitOwner && isLimitBooked != booked) {
            isLimitBooked = booked;
            bookLimit(owner, sign);
        } else if (owner == roomOwner && isRoomBooked != booked) {
            isRoomBooked = booked;
            bookRoom(owner, sign);
        }
    }

    /** The totals of a pool that lies on nodes are left alone: an overbooked node must not count against the others. */
    private void bookRoom(int row, int sign) {
        if (bookings.hasNodes()) {
            if (sign > 0 && placement == NOWHERE) {
                placement = bookings.nodes()
                        .nearestRoom
                        .find(bookings.nodes().shapes.of(row));
            }
            if (placement == NOWHERE) {
                return;
            }
            bookings.nodes().book(row, placement, LAST, NEVER, sign);
        }
        for (int pool = 0; pool < bookings.pools(); pool++) {
            if (!machine.liesOnNodes(pool)) {
                bookings.adjust(pool, LAST, NEVER, (long) sign * jobs.need(row, pool));
            }
        }
        bookLimit(row, sign);
    }

    private void bookLimit(int row, int sign) {
        if (bookings.hasLimits()) {
            bookings.limits().book(row, ANY_NODES, bookings.now(), LAST, NEVER, sign);
        }
    }
}
