package org.slotwise.engine.placement;

import static org.slotwise.engine.nodes.NodeTable.BLOCK;

import org.slotwise.engine.nodes.NodeTable;
import org.slotwise.engine.nodes.RunsByNode;
import org.slotwise.engine.nodes.Shape;

/**
 * What it costs the machine to put chunks on a node. It costs most to take units of a node that has a resource, such as
 * GPUs, that the job does not use; and to book for later a node that is free now, which keeps long jobs from starting
 * there. Where jobs evict each other, it costs as much to be the first on a node that cannot be evicted, since no wide job can clear
 * that node afterwards. Idle nodes are what wide jobs wait for, so next it costs to open one, and to keep one busy after its other
 * jobs have gone. Last, a node that the job fills is cheaper, and so is a small one.
 *
 * <p>The costs are coarse on purpose. Ties go to the first node, and that steady preference lets the last nodes drain;
 * with finer costs, narrow jobs spread over the machine and waits were up to a third longer.
 */
final class PackCost {
    private static final double STRANDING = 4;
    private static final double OPENING = 2;
    private static final double HOLDING_BACK = 4;
    private static final double PINNING = 4;
    private static final double PROLONGING = 1;
    private static final double LEAVING_ROOM = 0.5;
    private static final double SIZE = 0.3;

    private final NodeTable table;
    private final Calendar calendar;
    private final BlockReader reader;
    private final StepsAt atStart;
    private final StepsAt atNow;
    private final RunsByNode runs;
    private boolean pins;
    private Backfills backfills = new Backfills();
    private long unpinned;
    private int block;
    private boolean later;
    private long fallingIdle;

    PackCost(NodeTable table, Calendar calendar, BlockReader reader, RunsByNode runs) {
        this.runs = runs;
        this.table = table;
        this.calendar = calendar;
        this.reader = reader;
        atStart = new StepsAt(calendar);
        atNow = new StepsAt(calendar);
    }

    void select(boolean jobPins, Backfills ofPass) {
        pins = jobPins;
        backfills = ofPass;
    }

    /** Reads the state of {@code nodes} in a block, for a booking over [from, to). */
    void survey(int ofBlock, long nodes, long from, long to) {
        block = ofBlock;
        unpinned = pins ? ~runs.pinned(block) : 0;
        later = from > calendar.now();
        if (later) {
            atNow.read(block, nodes, calendar.now());
        }
        atStart.read(block, nodes, from);
        reader.seek(calendar.periodAt(from), block, from);
        reader.need.of(Pages.IDLE, 0);
        fallingIdle = reader.everMeeting(nodes, to);
    }

    /** Some of the surveyed nodes that are sure to cost as much as this one, given by its place in the block. */
    long like(int node) {
        return table.alike(block * BLOCK + node)
                & atStart.sharing(node)
                & ((unpinned >>> node & 1) != 0 ? unpinned : ~unpinned)
                & (later ? atNow.sharing(node) & sharingBackfills(node) : -1)
                & ((fallingIdle >>> node & 1) != 0 ? fallingIdle : ~fallingIdle);
    }

    private long freeBeforeBackfills(int node) {
        return Math.max(0, atNow.free(node, Pages.AMOUNTS) + backfills.units(block, node));
    }

    private long sharingBackfills(int node) {
        return backfills.units(block, node) == 0 ? ~backfills.nodes(block) : 1L << node;
    }

    double of(int node, Shape shape, long chunks) {
        NodeTable.Kind kind = table.kind(block * BLOCK + node);
        boolean fills = false;
        int unused = 0;
        for (int resource = 0; resource < table.resources(); resource++) {
            if (kind.size(resource) > 0) {
                fills |= atStart.free(node, Pages.AMOUNTS + resource) == chunks * shape.perChunk(resource);
                unused += shape.perChunk(resource) == 0 ? 1 : 0;
            }
        }
        return STRANDING * unused
                + PINNING * (unpinned >>> node & 1)
                + (atStart.free(node, Pages.IDLE) == 0 ? OPENING : 0)
                + (later ? HOLDING_BACK * freeBeforeBackfills(node) / kind.size(0) : 0)
                + ((fallingIdle >>> node & 1) != 0 ? PROLONGING : 0)
                + (fills ? 0 : LEAVING_ROOM)
                + SIZE * table.logOfShare(kind);
    }
}
