package org.slotwise.engine.nodes;

/** What it costs the machine to put chunks on a node. */
record Waste(NodeTable table, Groups groups) {
    double of(int group, Shape shape, long chunks, long from, long to) {
        NodeTable.Kind kind = groups.kind(group);
        return (double) (groups.timelines.freeAt(groups.timeline(group), from, 0) - chunks * shape.chunk[0])
                / kind.size[0];
    }
}
