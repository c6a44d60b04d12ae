package org.slotwise.engine.placement;

import org.slotwise.engine.nodes.Groups;
import org.slotwise.engine.nodes.NodeTable;
import org.slotwise.engine.nodes.Shape;

/**
 * What it costs the machine to put chunks on a node. It costs most to take units of a node that has a resource, such as
 * GPUs, that the job does not use; and to book for later a node that is free now, which keeps long jobs from starting
 * there. Idle nodes are what wide jobs wait for, so next it costs to open one, and to keep one busy after its other
 * jobs have gone. Last, a node that the job fills is cheaper, and so is a small one.
 *
 * <p>The costs are coarse on purpose. Ties go to the first node, and that steady preference lets the last nodes drain;
 * with finer costs, narrow jobs spread over the machine and waits were up to a third longer.
 */
record Waste(NodeTable table, Groups groups) {
    private static final double STRANDING = 4;
    private static final double OPENING = 2;
    private static final double HOLDING_BACK = 4;
    private static final double PROLONGING = 1;
    private static final double LEAVING_ROOM = 0.5;
    private static final double SIZE = 0.3;

    double of(int group, Shape shape, long chunks, long now, long from, long to) {
        NodeTable.Kind kind = groups.kind(group);

        boolean fills = false;
        double shareOfMachine = 0;
        int unused = 0;
        for (int resource = 0; resource < table.resources(); resource++) {
            if (kind.size(resource) > 0) {
                fills |= groups.freeAt(group, from, resource) == chunks * shape.perChunk(resource);
                shareOfMachine += (double) kind.size(resource) / Math.max(1, table.total(table.pool(resource)));
                unused += shape.perChunk(resource) == 0 ? 1 : 0;
            }
        }
        long idleFrom = groups.firstIdle(group, from, to);
        return STRANDING * unused
                + (idleFrom == from ? OPENING : 0)
                + (from > now ? HOLDING_BACK * Math.max(0, groups.freeAt(group, now, 0)) / kind.size(0) : 0)
                + (idleFrom < to ? PROLONGING : 0)
                + (fills ? 0 : LEAVING_ROOM)
                + SIZE * StrictMath.log(shareOfMachine);
    }
}
