package org.slotwise.engine.placement;

import static org.slotwise.engine.nodes.NodeTable.BLOCK;

import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.nodes.Groups;
import org.slotwise.engine.nodes.NodeTable;
import org.slotwise.engine.nodes.Placements;
import org.slotwise.engine.nodes.Shape;

/** Nodes in order, each filled to its room; for a job that is kept together, in the first domain that holds it. */
final class FirstFit implements Picker {
    private static final int ANY_DOMAIN = -1;

    private final NodeTable table;
    private final Groups groups;
    private final BlockBounds bounds;
    private final Placements placements;
    private final Candidates candidates;

    /** By its number in the block in hand, each group's room. */
    private final long[] rooms = new long[BLOCK];

    FirstFit(NodeTable table, Groups groups, BlockBounds bounds, Placements placements, Candidates candidates) {
        this.table = table;
        this.groups = groups;
        this.bounds = bounds;
        this.placements = placements;
        this.candidates = candidates;
    }

    @Override
    public int pick(Shape shape, long now, long from, long to, int firstBlock) {
        int domain = ANY_DOMAIN;
        if (shape.together()) {
            candidates.collect(shape, now, from, to, firstBlock);
            domain = 0;
            while (domain < table.domains() && candidates.roomIn(domain) < shape.chunks()) {
                domain++;
            }
        }
        bounds.select(shape, Ticks.minus(to, from), now);
        long left = shape.chunks();
        for (int block = firstBlock; block < table.blocks() && left > 0; block++) {
            if (shape.allowed(block) != 0 && bounds.of(shape, block, from) <= from) {
                long before = left;
                left = fill(shape, block, domain, from, to, left);
                if (left == before && from == now) {
                    bounds.tighten(shape, block);
                }
            }
        }
        if (left > 0) {
            placements.dropDraft();
        }
        return placements.finishDraft();
    }

    /** Returns the chunks that are left. */
    private long fill(Shape shape, int block, int domain, long from, long to, long chunks) {
        long allowed = shape.allowed(block);
        long seen = 0;
        long roomInBlock = 0;
        for (long rest = chunks < BLOCK ? 0 : groups.inBlock(block); rest != 0; rest &= rest - 1) {
            int group = block * BLOCK + Long.numberOfTrailingZeros(rest);
            seen |= 1L << group;
            roomInBlock += measure(group, shape, domain, from, to) * Long.bitCount(groups.members(group) & allowed);
        }
        if (seen != 0 && roomInBlock <= chunks) {
            takeAll(block, allowed);
            return chunks - roomInBlock;
        }
        long left = chunks;
        for (long rest = allowed; rest != 0 && left > 0; ) {
            int group = groups.of(block * BLOCK + Long.numberOfTrailingZeros(rest));
            long taken = Math.min(
                    left, (seen >>> group & 1) == 0 ? measure(group, shape, domain, from, to) : rooms[group % BLOCK]);
            seen |= 1L << group;
            if (taken > 0) {
                placements.draft(block, Long.lowestOneBit(rest), taken);
            }
            left -= taken;
            rest &= taken > 0 ? rest - 1 : ~groups.members(group);
        }
        return left;
    }

    /** A wide job takes all the room of most blocks, which needs no look at single nodes. */
    private void takeAll(int block, long allowed) {
        for (long rest = groups.inBlock(block); rest != 0; rest &= rest - 1) {
            int group = block * BLOCK + Long.numberOfTrailingZeros(rest);
            if (rooms[group % BLOCK] > 0 && (groups.members(group) & allowed) != 0) {
                placements.draft(block, groups.members(group) & allowed, rooms[group % BLOCK]);
            }
        }
    }

    private long measure(int group, Shape shape, int domain, long from, long to) {
        rooms[group % BLOCK] =
                domain == ANY_DOMAIN || groups.kind(group).domain() == domain ? groups.room(group, shape, from, to) : 0;
        return rooms[group % BLOCK];
    }
}
