package org.slotwise.engine.placement;

import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.nodes.NodeTable.BLOCK;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import org.slotwise.engine.nodes.Groups;
import org.slotwise.engine.nodes.NodeTable;
import org.slotwise.engine.nodes.Shape;

/**
 * For a kind of chunk and a length, a tick for each block before which none of its nodes has room, so that a search passes
 * over full blocks at one read each.
 *
 * <p>Bookings keep a bound true. After a release it is lowered, when next read, for just the groups that were released.
 * Jobs of about one length share a row of bounds, which is for the shortest of them, so it is exact for an array of like
 * jobs. The rows are a direct-mapped cache of fixed size.
 */
final class BlockBounds {
    private static final int MOST_ROWS = 1 << 12;
    private static final int MOST_CELLS = 1 << 20;

    /** Tightening costs about as much as so many looks at what has been released. */
    private static final int LOOKS_TO_TIGHTEN = 8;

    private final NodeTable table;
    private final Groups groups;
    private long[] keys = {};
    private long[] lengths = {};

    /**
     * For each row and block, the bound and then the count of releases that it allows for. A last pair is for all
     * blocks.
     */
    private long[] cells = {};

    private int width;
    private int first;
    private int looksInVain;
    private long length;
    private long now;

    BlockBounds(NodeTable table, Groups groups) {
        this.table = table;
        this.groups = groups;
    }

    /** Turns to the bounds for a shape's chunks and for lengths within half a doubling. */
    void select(Shape shape, long exactLength, long time) {
        if (width <= table.blocks()) {
            resize();
        }
        int zeros = Long.numberOfLeadingZeros(exactLength);
        long lengthClass = 2L * zeros + (exactLength << zeros << 1 >>> (Long.SIZE - 1));
        long key = shape.chunkSerial() << Byte.SIZE | lengthClass;
        int row = (int) HashCommon.mix(key) & (keys.length - 1);
        first = 2 * row * width;
        if (keys[row] != key || lengths[row] > exactLength) {
            keys[row] = key;
            lengths[row] = exactLength;
            Arrays.fill(cells, first, first + 2 * width, 0);
        }
        length = lengths[row];
        now = time;
    }

    /** The length that the row in hand is for. */
    long length() {
        return length;
    }

    /** A bound that is as high as is known, at least where it passes a tick. */
    long of(Shape shape, int block, long tick) {
        int cell = first + 2 * block;
        if (cells[cell] > tick && !isCurrent(block)) {
            set(block, firstRoom(shape, block, cells[cell + 1], now, cells[cell], length));
        }
        return cells[cell];
    }

    /** A block's bound if no release has touched it since, and else now. */
    long current(int block) {
        return isCurrent(block) ? Math.max(now, cells[first + 2 * block]) : now;
    }

    void set(int block, long bound) {
        cells[first + 2 * block] = bound;
        cells[first + 2 * block + 1] = groups.releases();
    }

    /** Makes a block's bound exact, after a look has found no room there. */
    long tighten(Shape shape, int block) {
        set(block, firstRoom(shape, block, -1, current(block), NEVER, length));
        return cells[first + 2 * block];
    }

    /** Whether a node that has been released since so many releases has room for a chunk, for a length, before a tick. */
    boolean gainedRoom(Shape shape, long time, long since, long exactLength, long before) {
        select(shape, exactLength, time);
        int all = first + 2 * (width - 1);
        return (cells[all + 1] != groups.releases() || cells[all] < before)
                && gainedRoomInAny(shape, since, exactLength, before);
    }

    private boolean gainedRoomInAny(Shape shape, long since, long exactLength, long before) {
        long least = NEVER;
        for (int block = 0; block < table.blocks(); block++) {
            if (shape.allowed(block) != 0) {
                if (groups.blockStamp(block) > since && gainedRoomIn(shape, block, since, exactLength, before)) {
                    return true;
                }
                least = Math.min(least, current(block));
            }
        }
        set(width - 1, least);
        return false;
    }

    private boolean gainedRoomIn(Shape shape, int block, long since, long exactLength, long before) {
        if (of(shape, block, before - 1) >= before) {
            return false;
        }
        if (firstRoom(shape, block, since, now, before, exactLength) < before) {
            return true;
        }
        if (length == exactLength || ++looksInVain % LOOKS_TO_TIGHTEN == 0) {
            tighten(shape, block);
        }
        return false;
    }

    private boolean isCurrent(int block) {
        return cells[first + 2 * block + 1] >= groups.blockStamp(block);
    }

    private long firstRoom(Shape shape, int block, long releasedAfter, long from, long bound, long ticks) {
        long least = bound;
        long allowed = shape.allowed(block);
        for (long rest = groups.releasedSince(block, releasedAfter); rest != 0 && least > from; rest &= rest - 1) {
            int group = block * BLOCK + Long.numberOfTrailingZeros(rest);
            if ((groups.members(group) & allowed) != 0) {
                least = Math.min(least, groups.earliestFit(group, shape, 1, from, ticks, least - 1));
            }
        }
        return least;
    }

    private void resize() {
        width = table.blocks() + table.blocks() / 8 + 1;
        int rows = Integer.highestOneBit(Math.min(Math.min(MOST_ROWS, MOST_CELLS / width), BLOCK * table.size()));
        keys = new long[rows];
        lengths = new long[rows];
        cells = new long[2 * rows * width];
    }
}
