package org.slotwise.engine.placement;

import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.nodes.NodeTable.BLOCK;

import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.nodes.Groups;
import org.slotwise.engine.nodes.NodeTable;
import org.slotwise.engine.nodes.Shape;

/**
 * The earliest fit of a job of one chunk, which needs no sum: each group is searched only up to the best start so far. What
 * that shows becomes the bound of its block, or while a shallow plan fills, of its nodes.
 */
final class ChunkSearch {
    /** The steps for each node up to which few of them are holes, so that a bound need not know the length. */
    private static final int SHALLOW = 48;

    private final NodeTable table;
    private final Groups groups;
    private final BlockBounds bounds;
    private final NodeBounds nodeBounds;

    // The last search: what it was for, as of so many releases, and the first block with its best start.
    private long serial;
    private long length;
    private long releases;
    private long best;
    private int bestBlock;

    /** The last start that would still be better. */
    private long last;

    ChunkSearch(NodeTable table, Groups groups, BlockBounds bounds) {
        this.table = table;
        this.groups = groups;
        this.bounds = bounds;
        nodeBounds = new NodeBounds(table, groups);
    }

    long earliestFit(Shape shape, long now, long from, long duration, long latestStart) {
        serial = shape.serial();
        length = duration;
        releases = groups.releases();
        best = NEVER;
        last = Math.min(latestStart, NEVER - 1);
        if (latestStart == NEVER
                && table.size() <= NodeBounds.MOST_NODES
                && groups.steps() < (long) SHALLOW * table.size()) {
            nodeBounds.select(shape);
            for (int block = 0; block < table.blocks() && last >= from; block++) {
                searchNodes(shape, block, now, from);
            }
            return best;
        }
        bounds.select(shape, duration, now);
        for (int block = 0; block < table.blocks() && last >= from; block++) {
            if (shape.allowed(block) != 0 && bounds.of(shape, block, last) <= last) {
                searchBlock(shape, block, from);
            }
        }
        return best;
    }

    /** The first block that may have room for a shape over an interval. A booking mostly follows its search. */
    int firstBlock(Shape shape, long from, long to) {
        return shape.serial() == serial
                        && from == best
                        && Ticks.minus(to, from) >= length
                        && releases == groups.releases()
                ? bestBlock
                : 0;
    }

    private void searchBlock(Shape shape, int block, long from) {
        long allowed = shape.allowed(block);
        long bound = bounds.current(block);
        long least = NEVER;
        for (long rest = groups.inBlock(block); rest != 0 && (last >= from || least > bound); rest &= rest - 1) {
            int group = block * BLOCK + Long.numberOfTrailingZeros(rest);
            if ((groups.members(group) & allowed) != 0) {
                least = Math.min(least, searchGroup(shape, group, bound, bounds.length(), from));
            }
        }
        bounds.set(block, least);
    }

    private void searchNodes(Shape shape, int block, long now, long from) {
        long allowed = shape.allowed(block);
        for (long rest = allowed == 0 ? 0 : allowed & nodeBounds.upTo(block, last); rest != 0 && last >= from; ) {
            int number = Long.numberOfTrailingZeros(rest);
            int group = groups.of(block * BLOCK + number);
            long bound = nodeBounds.of(block, number);
            if (bound <= last) {
                nodeBounds.set(group, searchGroup(shape, group, Math.max(now, bound), 1, from));
            }
            rest &= ~groups.members(group);
        }
    }

    /** Takes a bound on the group's first room for a length that is no longer than the job's, and returns a better one. */
    private long searchGroup(Shape shape, int group, long bound, long boundLength, long from) {
        long first = groups.earliestFit(group, shape, 1, bound, boundLength, last);
        long start = first <= last && (first < from || length > boundLength)
                ? groups.earliestFit(group, shape, 1, Math.max(first, from), length, last)
                : first;
        if (start <= last) {
            best = start;
            bestBlock = group / BLOCK;
            last = start - 1;
        }
        return first;
    }
}
