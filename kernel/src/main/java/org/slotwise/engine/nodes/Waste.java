package org.slotwise.engine.nodes;

/**
 * What it costs the machine to put chunks on a node. Idle nodes are what wide jobs wait for, so it costs most to open one, and something to end long after or before its other bookings, since a node whose jobs end together drains sooner. Next comes the share of the node that stays unused. Last, a
 * small node is cheaper than one with more memory or with GPUs, which other jobs cannot do without.
 */
record Waste(NodeTable table, Groups groups) {
    private static final double OPENING = 2;
    private static final double OUTLASTED = 0.5;
    private static final double SIZE = 0.3;

    double of(int group, Shape shape, long chunks, long from, long to) {
        long[] size = groups.kind(group).size;
        int timeline = groups.timeline(group);

        double allLeft = 0;
        double shareOfMachine = 0;
        int resources = 0;
        for (int resource = 0; resource < size.length; resource++) {
            if (size[resource] > 0) {
                allLeft += (double) (groups.timelines.freeAt(timeline, from, resource) - chunks * shape.chunk[resource])
                        / size[resource];

                shareOfMachine += (double) size[resource] / Math.max(1, table.total(table.pool(resource)));
                resources++;
            }
        }
        double opening = groups.timelines.freeAt(timeline, from, 0) == size[0] ? OPENING : 0;
        double idleShare = (double) groups.timelines.ticksWith(timeline, from, to, size[0]) / (to - from);
        long last = groups.lastChange(group);
        double outlasted = last > to ? (double) (last - to) / (last - from) : 0;
        return opening
                + idleShare
                + OUTLASTED * outlasted
                + allLeft / resources
                + SIZE * StrictMath.log(shareOfMachine);
    }
}
