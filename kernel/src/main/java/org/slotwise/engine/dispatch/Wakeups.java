package org.slotwise.engine.dispatch;

import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.plan.Part;
import org.slotwise.engine.queue.Gates;
import org.slotwise.engine.queue.Queue;
import org.slotwise.engine.room.Preemptor;

/** Knows when the next dispatch is due, and whether anything has changed since the last. */
public final class Wakeups extends Part {
    private final Gates gates;
    private final Queue queue;
    private final Preemptor preemptor;
    private boolean changed;

    public Wakeups(Part shared, Gates gates, Queue queue, Preemptor preemptor) {
        super(shared);
        this.preemptor = preemptor;
        this.gates = gates;
        this.queue = queue;
    }

    public boolean hasChanged() {
        return changed;
    }

    public void setChanged(boolean value) {
        changed = value;
    }

    /** Whether the estimates that the last pass left still hold. */
    public boolean lastPassHolds() {
        return !changed && nextDue() >= bookings.now();
    }

    /** Whether all is as the last dispatch left it, and no other is due. */
    public boolean isSettled() {
        return nextEvent() > bookings.now();
    }

    /** Whether a dispatch has nothing to do but walk the queue, as most have: nothing is due, and no job can be evicted or moved. */
    public boolean needsOnlyAPass() {
        return nextDue() > bookings.now()
                && !outages.hasChanged()
                && !guaranteed.anyWaiting()
                && !guaranteed.anyBroken()
                && !bookings.evicts()
                && !queue.entitlements.isActive()
                && preemptor.nextChance() == Ticks.NEVER;
    }

    public long nextEvent() {
        return changed ? bookings.now() : Math.max(bookings.now(), Math.min(nextDue(), queue.nextPeriod()));
    }

    /** The next tick at which more than a period is due, whether or not that is past. */
    public long nextDue() {
        long runEvent = Math.min(Math.min(runs.ending.firstTime(), runs.stopping.firstTime()), preemptor.nextChance());
        return Math.min(Math.min(runEvent, plan.nextStart()), Math.min(gates.nextArrival(), outages.nextChange()));
    }
}
