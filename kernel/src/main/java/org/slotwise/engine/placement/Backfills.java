package org.slotwise.engine.placement;

import static org.slotwise.engine.nodes.NodeTable.BLOCK;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.slotwise.engine.base.Columns;

/**
 * The units of each node that jobs have taken in one pass by starting behind a reservation. {@link PackCost} counts
 * those as still free when it places that pass's reservations. So a reservation gets the same nodes before and after
 * such a start, unless jobs evict each other, and need not be placed until a job could be in its way.
 */
public final class Backfills {
    private final IntArrayList usedBlocks = new IntArrayList(0);
    private long[] nodes = {};
    private long[] units = {};

    public void clear() {
        while (!usedBlocks.isEmpty()) {
            int block = usedBlocks.popInt();
            nodes[block] = 0;
            Arrays.fill(units, block * BLOCK, (block + 1) * BLOCK, 0);
        }
    }

    void add(int block, long some, long unitsEach) {
        if (nodes(block) == 0) {
            nodes = Columns.holding(nodes, block);
            units = Columns.holding(units, (block + 1) * BLOCK);
            usedBlocks.add(block);
        }
        nodes[block] |= some;
        for (long rest = some; rest != 0; rest &= rest - 1) {
            units[block * BLOCK + Long.numberOfTrailingZeros(rest)] += unitsEach;
        }
    }

    long nodes(int block) {
        return block < nodes.length ? nodes[block] : 0;
    }

    /** The node is given by its place in the block. */
    long units(int block, int node) {
        return nodes(block) == 0 ? 0 : units[block * BLOCK + node];
    }
}
