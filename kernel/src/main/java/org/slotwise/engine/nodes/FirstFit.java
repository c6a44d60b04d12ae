package org.slotwise.engine.nodes;

import static org.slotwise.engine.nodes.NodeTable.BLOCK;

import org.slotwise.engine.base.Ticks;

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
    public int pick(Shape shape, long now, long from, long to) {
        int domain = ANY_DOMAIN;
        if (shape.together) {
            candidates.collect(shape, now, from, to);
            domain = 0;
            while (domain < table.domains() && candidates.roomIn(domain) < shape.chunks) {
                domain++;
            }
        }
        bounds.select(shape, Ticks.minus(to, from), now);
        long left = shape.chunks;
        for (int block = 0; block < table.blocks() && left > 0; block++) {
            if (shape.where.members(block) != 0 && bounds.of(shape, block, from) <= from) {
                long before = left;
                left = fill(shape, block, domain, from, to, left);
                if (left == before) {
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
        long left = chunks;
        long seen = 0;
        for (long rest = shape.where.members(block); rest != 0 && left > 0; ) {
            int group = groups.of(block * BLOCK + Long.numberOfTrailingZeros(rest));
            if ((seen >>> group & 1) == 0) {
                seen |= 1L << group;
                rooms[group % BLOCK] = domain == ANY_DOMAIN || groups.kind(group).domain == domain
                        ? groups.room(group, shape, from, to)
                        : 0;
            }
            long taken = Math.min(left, rooms[group % BLOCK]);
            if (taken > 0) {
                placements.draft(block, Long.lowestOneBit(rest), taken);
            }
            left -= taken;
            rest &= taken > 0 ? rest - 1 : ~groups.members(group);
        }
        return left;
    }
}
