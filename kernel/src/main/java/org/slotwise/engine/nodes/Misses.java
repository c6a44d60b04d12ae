package org.slotwise.engine.nodes;

import static org.slotwise.engine.nodes.NodeTable.BLOCK;

import org.slotwise.engine.base.Ticks;

/**
 * What did not fit now, kept from pass to pass.
 *
 * <p>Each shape remembers a length that missed. Bookings and the passing of time keep that true, for that length and
 * any longer one, except on nodes that a booking or an outage has since left. The last few such are a ring, so a shape
 * that missed in the last pass is tested on a node or two and not on the machine. Until anything leaves, the room that
 * a miss found also answers for jobs that differ only in the number of chunks.
 */
public final class Misses {
    private static final int RING = 64;

    private final Groups groups;
    private final int[] blocks = new int[RING];
    private final long[] nodes = new long[RING];
    private long count;

    public Misses(Groups groups) {
        this.groups = groups;
    }

    /** Notes that something has left some nodes, on time or early. */
    public void noteLeft(int block, long some) {
        int entry = (int) count++ & (RING - 1);
        blocks[entry] = block;
        nodes[entry] = some;
    }

    /** The room is how many of its chunks did fit. */
    public void noteMiss(Shape shape, long length, long room) {
        shape.missedLength = length;
        shape.missedSince = count;
        Shape chunk = shape.single;
        if (!shape.spread && !shape.together && (chunk.roomSince != count || length <= chunk.roomLength)) {
            chunk.roomSince = count;
            chunk.roomLength = length;
            chunk.room = room;
        }
    }

    /** Whether the miss of any job of the same chunks rules a shape out. */
    public boolean lacksRoom(Shape shape, long length) {
        Shape chunk = shape.single;
        return chunk.roomSince == count && length >= chunk.roomLength && shape.chunks > chunk.room;
    }

    /** Whether a shape's miss tells anything about a length. */
    public boolean covers(Shape shape, long length) {
        return length >= shape.missedLength && count - shape.missedSince <= RING;
    }

    /** For a length that its miss covers: whether a node that has been left since has room for a chunk of a shape. */
    public boolean gainedRoom(Shape shape, long now, long length) {
        for (long left = shape.missedSince; left < count; left++) {
            int block = blocks[(int) left & (RING - 1)];
            for (long rest = nodes[(int) left & (RING - 1)] & shape.where.members(block); rest != 0; ) {
                int group = groups.of(block * BLOCK + Long.numberOfTrailingZeros(rest));
                if (groups.room(group, shape, now, Ticks.plus(now, length)) > 0) {
                    return true;
                }
                rest &= ~groups.members(group);
            }
        }
        if (length == shape.missedLength) {
            shape.missedSince = count;
        }
        return false;
    }
}
