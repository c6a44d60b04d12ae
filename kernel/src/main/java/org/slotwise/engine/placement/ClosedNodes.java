package org.slotwise.engine.placement;

import static org.slotwise.engine.base.Ticks.NEVER;

import java.util.Arrays;
import org.slotwise.engine.base.Columns;

/**
 * The nodes that the last reservation of a pass takes whole. Only jobs that start now must fit around it, and one that
 * runs past its start can have none of these nodes. So they are a mask for {@link RoomFinder}, and are not booked: on a
 * machine of thousands of nodes that saves changing and restoring most pages after every finish.
 */
public final class ClosedNodes {
    private final Calendar calendar;
    private long[] nodes = {};
    private int blocks;
    private long closedAt = NEVER;

    ClosedNodes(Calendar calendar) {
        this.calendar = calendar;
    }

    /** Closes the nodes to jobs that run past a tick, or with NEVER opens them. */
    public void closeAt(long tick) {
        if (blocks > 0) {
            calendar.forgetMissesOfNow(Math.min(tick, closedAt));
            closedAt = tick;
        }
    }

    void clear() {
        Arrays.fill(nodes, 0, blocks, 0);
        blocks = 0;
    }

    void add(int block, long some) {
        nodes = Columns.holding(nodes, block);
        nodes[block] |= some;
        blocks = block + 1;
    }

    /** The nodes of a block that are closed to a job which runs from now until {@code end}. */
    long of(int block, long end) {
        return end > closedAt && block < blocks ? nodes[block] : 0;
    }
}
