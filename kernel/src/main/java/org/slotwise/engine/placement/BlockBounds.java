package org.slotwise.engine.placement;

import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.nodes.NodeTable.BLOCK;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import org.slotwise.engine.nodes.Groups;
import org.slotwise.engine.nodes.NodeTable;
import org.slotwise.engine.nodes.Shape;

/**
 * For a kind of chunk and a length, a tick for each block before which none of its nodes has room, so that a search
 * passes over full blocks at one read each.
 *
 * <p>Bookings keep a bound true. After a release it is lowered, when next read, for just the groups that were released.
 * Lengths are rounded down so that like jobs share bounds, which are rows of a direct-mapped cache of fixed size.
 */
final class BlockBounds {
    private static final int MOST_ROWS = 1 << 12;
    private static final int MOST_CELLS = 1 << 20;

    /** The leading bits of a length that are kept. */
    private static final int LENGTH_BITS = 2;

    /** Tightening costs about as much as so many looks at what has been released. */
    private static final int LOOKS_TO_TIGHTEN = 8;

    private final NodeTable table;
    private final Groups groups;
    private long[] serials = {};
    private long[] lengths = {};

    /** For each row and block, the bound and then the count of releases that it allows for. */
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

    /** Turns to the bounds for a shape's chunks. */
    void select(Shape shape, long exactLength, long time) {
        if (width < table.blocks()) {
            resize();
        }
        now = time;
        length = exactLength & -Math.max(1, Long.highestOneBit(exactLength) >>> (LENGTH_BITS - 1));
        int row = (int) HashCommon.mix(HashCommon.mix(shape.chunkSerial()) + length) & (serials.length - 1);
        first = 2 * row * width;
        if (serials[row] != shape.chunkSerial() || lengths[row] != length) {
            serials[row] = shape.chunkSerial();
            lengths[row] = length;
            Arrays.fill(cells, first, first + 2 * width, 0);
        }
    }

    /** A bound that is as high as is known, at least where it passes a tick. */
    long of(Shape shape, int block, long tick) {
        int cell = first + 2 * block;
        if (cells[cell] > tick && cells[cell + 1] < groups.blockStamp(block)) {
            cells[cell] = firstRoom(shape, block, cells[cell + 1], now, cells[cell], length);
            cells[cell + 1] = groups.releases();
        }
        return cells[cell];
    }

    /** Makes a block's bound exact, after a look has found no room there. */
    long tighten(Shape shape, int block) {
        int cell = first + 2 * block;
        boolean holds = cells[cell + 1] >= groups.blockStamp(block);
        cells[cell] = firstRoom(shape, block, -1, holds ? Math.max(now, cells[cell]) : now, NEVER, length);
        cells[cell + 1] = groups.releases();
        return cells[cell];
    }

    /** Whether a node that has been released since so many releases has room for a chunk, for a length, before a tick. */
    boolean gainedRoom(Shape shape, long time, long since, long exactLength, long before) {
        select(shape, exactLength, time);
        for (int block = 0; block < table.blocks(); block++) {
            if (groups.blockStamp(block) > since
                    && shape.allowed(block) != 0
                    && of(shape, block, before - 1) < before) {
                if (firstRoom(shape, block, since, now, before, exactLength) < before) {
                    return true;
                }
                if (++looksInVain % LOOKS_TO_TIGHTEN == 0) {
                    tighten(shape, block);
                }
            }
        }
        return false;
    }

    private long firstRoom(Shape shape, int block, long releasedAfter, long from, long bound, long ticks) {
        long least = bound;
        long allowed = shape.allowed(block);
        for (long rest = groups.inBlock(block); rest != 0 && least > from; rest &= rest - 1) {
            int group = block * BLOCK + Long.numberOfTrailingZeros(rest);
            if (groups.stamp(group) > releasedAfter && (groups.members(group) & allowed) != 0) {
                least = Math.min(least, groups.earliestFit(group, shape, 1, from, ticks, least - 1));
            }
        }
        return least;
    }

    private void resize() {
        width = Integer.highestOneBit(2 * table.blocks() - 1);
        int rows = Math.min(Math.min(MOST_ROWS, MOST_CELLS / width), BLOCK * Integer.highestOneBit(table.size()));
        serials = new long[rows];
        lengths = new long[rows];
        cells = new long[2 * rows * width];
    }
}
