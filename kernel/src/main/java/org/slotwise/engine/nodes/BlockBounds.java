package org.slotwise.engine.nodes;

import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.nodes.NodeTable.BLOCK;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;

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

    private final NodeTable table;
    private final Groups groups;
    private long[] serials = {};
    private long[] lengths = {};

    /** For each row and block, the bound and then the count of releases that it allows for. */
    private long[] cells = {};

    private int width;
    private int first;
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
        int row = (int) HashCommon.mix(HashCommon.mix(shape.single.serial) + length) & (serials.length - 1);
        first = 2 * row * width;
        if (serials[row] != shape.single.serial || lengths[row] != length) {
            serials[row] = shape.single.serial;
            lengths[row] = length;
            Arrays.fill(cells, first, first + 2 * width, 0);
        }
    }

    /** A bound that is as high as is known, at least where it passes a tick. */
    long of(Shape shape, int block, long tick) {
        int cell = first + 2 * block;
        if (cells[cell] > tick && cells[cell + 1] < groups.blockStamp(block)) {
            cells[cell] = firstRoom(shape, block, cells[cell + 1], now, cells[cell]);
            cells[cell + 1] = groups.releases();
        }
        return cells[cell];
    }

    /** Makes a block's bound exact, after a look has found no room there. */
    long tighten(Shape shape, int block) {
        int cell = first + 2 * block;
        boolean holds = cells[cell + 1] >= groups.blockStamp(block);
        cells[cell] = firstRoom(shape, block, -1, holds ? Math.max(now, cells[cell]) : now, NEVER);
        cells[cell + 1] = groups.releases();
        return cells[cell];
    }

    private long firstRoom(Shape shape, int block, long releasedAfter, long from, long bound) {
        long least = bound;
        long allowed = shape.where.members(block);
        for (long rest = groups.inBlock(block); rest != 0 && least > from; rest &= rest - 1) {
            int group = block * BLOCK + Long.numberOfTrailingZeros(rest);
            if (groups.stamp(group) > releasedAfter && (groups.members(group) & allowed) != 0) {
                least = Math.min(least, groups.earliestFit(group, shape, 1, from, length, least - 1));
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
