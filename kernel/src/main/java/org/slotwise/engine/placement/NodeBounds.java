package org.slotwise.engine.placement;

import static org.slotwise.engine.nodes.NodeTable.BLOCK;

import java.util.Arrays;
import org.slotwise.engine.nodes.Groups;
import org.slotwise.engine.nodes.NodeTable;
import org.slotwise.engine.nodes.Shape;

/**
 * For a kind of chunk, a tick for each node before which it has no room at all. While a plan fills, a block's bound is soon
 * out of date, but most of its nodes have not changed.
 *
 * <p>Bookings keep a bound true, and a release voids it when its block is next read. The rows are a direct-mapped cache of
 * fixed size, so they suit a machine of a few thousand nodes.
 */
final class NodeBounds {
    static final int MOST_NODES = 1 << 13;

    private static final int MOST_ROWS = 1 << 9;
    private static final int MOST_CELLS = 1 << 20;

    /** A block's bounds, and then the count of releases that they allow for. */
    private static final int PAGE = BLOCK + 1;

    private final NodeTable table;
    private final Groups groups;
    private long[] serials = {};
    private long[] cells = {};
    private int pages;
    private int first;

    NodeBounds(NodeTable table, Groups groups) {
        this.table = table;
        this.groups = groups;
    }

    void select(Shape shape) {
        if (pages < table.blocks()) {
            resize();
        }
        int row = (int) shape.chunkSerial() & (serials.length - 1);
        first = row * pages * PAGE;
        if (serials[row] != shape.chunkSerial()) {
            serials[row] = shape.chunkSerial();
            Arrays.fill(cells, first, first + pages * PAGE, 0);
        }
    }

    /** The nodes of a block whose bounds do not pass a tick. */
    long upTo(int block, long tick) {
        int page = first + block * PAGE;
        if (cells[page + BLOCK] < groups.blockStamp(block)) {
            for (long rest = groups.releasedSince(block, cells[page + BLOCK]); rest != 0; rest &= rest - 1) {
                set(block * BLOCK + Long.numberOfTrailingZeros(rest), 0);
            }
            cells[page + BLOCK] = groups.releases();
        }
        return atMost(cells, page, tick);
    }

    long of(int block, int number) {
        return cells[first + block * PAGE + number];
    }

    void set(int group, long bound) {
        int page = first + group / BLOCK * PAGE;
        for (long rest = groups.members(group); rest != 0; rest &= rest - 1) {
            cells[page + Long.numberOfTrailingZeros(rest)] = bound;
        }
    }

    private static long atMost(long[] cells, int page, long tick) {
        long later = 0;
        for (int cell = page + BLOCK - 1; cell >= page; cell--) {
            later = later + later + ((tick - cells[cell]) >>> (Long.SIZE - 1));
        }
        return ~later;
    }

    private void resize() {
        pages = table.blocks() + table.blocks() / 8;
        int rows = Integer.highestOneBit(Math.min(Math.min(MOST_ROWS, table.size()), MOST_CELLS / (pages * PAGE)));
        serials = new long[rows];
        cells = new long[rows * pages * PAGE];
    }
}
