package org.slotwise.engine.placement;

import static org.slotwise.engine.jobs.JobTable.NONE;
import static org.slotwise.engine.nodes.Placements.NOWHERE;

import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.ints.IntHeaps;
import org.slotwise.engine.base.Columns;
import org.slotwise.engine.nodes.NodeSet;
import org.slotwise.engine.nodes.NodeTable;
import org.slotwise.engine.nodes.Placements;
import org.slotwise.engine.nodes.Shape;

/**
 * The nodes on which a job's chunks {@linkplain PackCost waste} least, each filled to its room.
 *
 * <p>On a machine of a few blocks it weighs every node with room. On a larger one it weighs those of the first few blocks that
 * have room and hold the job, which the {@link Calendar}'s misses lead it to; so its cost does not grow with the machine.
 * There it first tries only nodes without a scarce resource that the job does not use, however far down the list they are.
 */
final class Pack implements Picker {
    private static final int SMALL_MACHINE = 4;
    private static final int BLOCKS_TO_WEIGH = 2;

    private final NodeTable table;

    private final Placements placements;
    private final PackCost waste;
    private final long[] ceiling;
    private final IntComparator cheapestFirst = this::compare;

    // An offer is some nodes of one block that have the same room and cost the same.
    private int[] heap = {};
    private int[] blocks = {};
    private long[] chunksEach = {};
    private long[] nodes = {};
    private double[] costs = {};
    private int offers;

    Pack(NodeTable table, Placements placements, PackCost waste) {
        this.table = table;

        this.placements = placements;
        this.waste = waste;
        ceiling = new long[table.resources()];
    }

    @Override
    public int pick(RoomFinder rooms, Shape shape, long from, long to) {
        boolean fits = table.blocksInUse() <= SMALL_MACHINE
                ? rooms.gather(shape, shape.nodes(), from, to, RoomFinder.ALL_BLOCKS)
                : rooms.gather(shape, strandingNothing(shape), from, to, BLOCKS_TO_WEIGH)
                        || rooms.gather(shape, shape.nodes(), from, to, BLOCKS_TO_WEIGH);
        if (!fits) {
            return NOWHERE;
        }
        int domain = tightestDomain(rooms, shape.chunks());
        offers = 0;
        for (int first = 0, end = 0; first < rooms.size(); first = end) {
            long inBlock = 0;
            for (; end < rooms.size() && rooms.block(end) == rooms.block(first); end++) {
                inBlock |= rooms.domain(end) == domain ? rooms.nodes(end) : 0;
            }
            waste.survey(rooms.block(first), inBlock, from, to);
            for (int entry = first; entry < end; entry++) {
                offer(rooms.block(entry), rooms.nodes(entry) & inBlock, rooms.room(entry), shape);
            }
        }
        take(shape.chunks());
        return placements.finishDraft();
    }

    private NodeSet strandingNothing(Shape shape) {
        for (int resource = 0; resource < ceiling.length; resource++) {
            ceiling[resource] = shape.perChunk(resource) == 0 && table.isScarce(resource) ? 0 : Long.MAX_VALUE;
        }
        return shape.nodes().within(ceiling);
    }

    /** The domain with the least room that holds the job; of equals, the first. */
    private static int tightestDomain(RoomFinder rooms, int chunks) {
        int best = NONE;
        long least = Long.MAX_VALUE;
        for (int entry = 0; entry < rooms.size(); entry++) {
            int domain = rooms.domain(entry);
            long room = rooms.tally.sum(domain);
            if (room >= chunks && (room < least || (room == least && domain < best))) {
                best = domain;
                least = room;
            }
        }
        return best;
    }

    private void offer(int block, long some, long room, Shape shape) {
        for (long rest = some, like; rest != 0; rest ^= like) {
            int node = Long.numberOfTrailingZeros(rest);
            like = rest & waste.like(node);
            int offer = offerFor(block, room, waste.of(node, shape, room));
            nodes[offer] |= like;
        }
    }

    /** The offer with these terms, which it makes if there is none. Those of the block are the last. */
    private int offerFor(int block, long room, double cost) {
        for (int offer = offers - 1; offer >= 0 && blocks[offer] == block; offer--) {
            if (costs[offer] == cost && chunksEach[offer] == room) {
                return offer;
            }
        }
        if (offers == heap.length) {
            heap = Columns.holding(heap, offers);
            blocks = Columns.holding(blocks, offers);
            chunksEach = Columns.holding(chunksEach, offers);
            nodes = Columns.holding(nodes, offers);
            costs = Columns.holding(costs, offers);
        }
        heap[offers] = offers;
        blocks[offers] = block;
        chunksEach[offers] = room;
        nodes[offers] = 0;
        costs[offers] = cost;
        return offers++;
    }

    private void take(long chunks) {
        IntHeaps.makeHeap(heap, offers, cheapestFirst);
        for (long left = chunks; left > 0; ) {
            int cheapest = heap[0];
            heap[0] = heap[--offers];
            if (offers > 0) {
                IntHeaps.downHeap(heap, offers, 0, cheapestFirst);
            }
            left = take(blocks[cheapest], nodes[cheapest], chunksEach[cheapest], left);
        }
    }

    /** Fills some nodes in order, and returns how many of the chunks are left. */
    private long take(int block, long some, long room, long chunks) {
        if (room * Long.bitCount(some) <= chunks) {
            placements.draft(block, some, room);
            return chunks - room * Long.bitCount(some);
        }
        for (long rest = some, left = chunks; left > 0; rest &= rest - 1, left -= room) {
            placements.draft(block, Long.lowestOneBit(rest), Math.min(left, room));
        }
        return 0;
    }

    private int compare(int a, int b) {
        if (costs[a] != costs[b]) {
            return Double.compare(costs[a], costs[b]);
        }
        int byRoom = Long.compare(chunksEach[b], chunksEach[a]);
        return byRoom != 0 ? byRoom : blocks[a] - blocks[b];
    }
}
