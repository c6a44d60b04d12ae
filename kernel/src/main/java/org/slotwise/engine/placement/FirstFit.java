package org.slotwise.engine.placement;

import static org.slotwise.engine.nodes.Placements.NOWHERE;

import org.slotwise.engine.nodes.Placements;
import org.slotwise.engine.nodes.Shape;

/** Nodes in order, each filled to its room; for a job that is kept together, in the first domain that holds it. */
record FirstFit(Placements placements) implements Picker {
    @Override
    public int pick(RoomFinder rooms, Shape shape, long from, long to) {
        if (!rooms.gather(shape, shape.nodes(), from, to, shape.together() ? RoomFinder.ALL_BLOCKS : 1)) {
            return NOWHERE;
        }
        int domain = 0;
        while (rooms.tally.sum(domain) < shape.chunks()) {
            domain++;
        }
        long left = shape.chunks();
        for (int first = 0, end = 0; left > 0; first = end) {
            long room = 0;
            long nodes = 0;
            for (; end < rooms.size() && rooms.block(end) == rooms.block(first); end++) {
                long some = rooms.domain(end) == domain ? rooms.nodes(end) : 0;
                room += rooms.room(end) * Long.bitCount(some);
                nodes |= some;
            }
            if (room <= left) {
                takeAll(rooms, first, end, nodes);
            } else {
                takeFirst(rooms, first, nodes, left);
            }
            left -= room;
        }
        return placements.finishDraft();
    }

    @Override
    public int blocksToGather() {
        return 1;
    }

    private void takeAll(RoomFinder rooms, int first, int end, long nodes) {
        for (int entry = first; entry < end; entry++) {
            if ((rooms.nodes(entry) & nodes) != 0) {
                placements.draft(rooms.block(entry), rooms.nodes(entry), rooms.room(entry));
            }
        }
    }

    private void takeFirst(RoomFinder rooms, int first, long nodes, long chunks) {
        for (long rest = nodes, left = chunks; left > 0; rest &= rest - 1) {
            int entry = first;
            while ((rooms.nodes(entry) & Long.lowestOneBit(rest)) == 0) {
                entry++;
            }
            placements.draft(rooms.block(entry), Long.lowestOneBit(rest), Math.min(left, rooms.room(entry)));
            left -= rooms.room(entry);
        }
    }
}
