package org.slotwise.engine.placement;

import static org.slotwise.engine.nodes.NodeTable.BLOCK;

import org.slotwise.engine.base.Columns;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.nodes.Groups;
import org.slotwise.engine.nodes.NodeTable;
import org.slotwise.engine.nodes.Shape;

/** All the groups that have room for a chunk of a job over an interval, in order of block. */
final class Candidates {
    private final NodeTable table;
    private final Groups groups;
    private final BlockBounds bounds;
    private int[] list = {};
    private int[] domains = {};
    private long[] rooms = {};
    private long[] nodes = {};
    private long[] roomInDomain = {};
    private int size;

    Candidates(NodeTable table, Groups groups, BlockBounds bounds) {
        this.table = table;
        this.groups = groups;
        this.bounds = bounds;
    }

    void collect(Shape shape, long now, long from, long to, int firstBlock) {
        while (size > 0) {
            roomInDomain[domains[--size]] = 0;
        }
        if (list.length < table.size()) {
            grow();
        }
        roomInDomain = Columns.holding(roomInDomain, table.domains());
        bounds.select(shape, Ticks.minus(to, from), now);
        for (int block = firstBlock; block < table.blocks(); block++) {
            if (shape.allowed(block) != 0 && bounds.of(shape, block, from) <= from) {
                addFrom(block, shape, now, from, to);
            }
        }
    }

    int size() {
        return size;
    }

    int group(int index) {
        return list[index];
    }

    /** The domain, or 0 for a job that is not kept together. */
    int domain(int index) {
        return domains[index];
    }

    long room(int index) {
        return rooms[index];
    }

    /** The members of the group that the job may use. */
    long nodes(int index) {
        return nodes[index];
    }

    long roomIn(int domain) {
        return roomInDomain[domain];
    }

    private void addFrom(int block, Shape shape, long now, long from, long to) {
        int before = size;
        long allowed = shape.allowed(block);
        for (long rest = groups.freeBy(block, shape, from); rest != 0; rest &= rest - 1) {
            int group = block * BLOCK + Long.numberOfTrailingZeros(rest);
            long room = (groups.members(group) & allowed) == 0 ? 0 : groups.room(group, shape, from, to);
            if (room > 0) {
                list[size] = group;
                domains[size] = shape.together() ? groups.kind(group).domain() : 0;
                rooms[size] = room;
                nodes[size] = groups.members(group) & allowed;
                roomInDomain[domains[size]] += room * Long.bitCount(nodes[size]);
                size++;
            }
        }
        if (size == before && from == now) {
            bounds.tighten(shape, block);
        }
    }

    private void grow() {
        list = Columns.holding(list, table.size());
        domains = Columns.holding(domains, table.size());
        rooms = Columns.holding(rooms, table.size());
        nodes = Columns.holding(nodes, table.size());
    }
}
