package org.slotwise.engine.placement;

import static org.slotwise.engine.jobs.JobTable.NONE;
import static org.slotwise.engine.nodes.Placements.NOWHERE;

import it.unimi.dsi.fastutil.ints.IntArrays;
import org.slotwise.engine.base.Columns;
import org.slotwise.engine.nodes.NodeSet;
import org.slotwise.engine.nodes.NodeTable;
import org.slotwise.engine.nodes.Placements;
import org.slotwise.engine.nodes.Shape;

/**
 * The nodes on which a job's chunks {@linkplain PackCost waste} least, each filled to its room.
 *
 * <p>On a machine of a few blocks it weighs every node with room. On a larger one it weighs those of the first few
 * blocks that have room and hold the job, which the {@link Calendar}'s misses lead it to; so its cost does not grow
 * with the machine. Unless only one block has room, it first tries only nodes without a scarce resource that the job
 * does not use, however far down the list they are.
 */
final class Pack implements Picker {
    private static final int SMALL_MACHINE = 4;
    private static final int BLOCKS_TO_WEIGH = 2;

    private final NodeTable table;

    private final Placements placements;
    private final PackCost waste;

    /** Gathers among the nodes where a job strands nothing, so that the rooms on all nodes stay at hand. */
    private final RoomFinder fittingRooms;

    private final long[] ceiling;

    // An offer is some nodes of one block that have the same room and cost the same.
    private int[] order = {};
    private int[] blocks = {};
    private long[] chunksEach = {};
    private long[] nodes = {};
    private double[] costs = {};
    private int offers;

    Pack(NodeTable table, Placements placements, PackCost waste, RoomFinder fittingRooms) {
        this.table = table;
        this.fittingRooms = fittingRooms;
        this.placements = placements;
        this.waste = waste;
        ceiling = new long[table.resources()];
    }

    @Override
    public int pick(RoomFinder anyRooms, Shape shape, long from, long to) {
        int least = blocksToGather();
        if (!anyRooms.gather(shape, shape.nodes(), from, to, least)) {
            return NOWHERE;
        }
        NodeSet fitting = anyRooms.blocksWithRoom() < least ? shape.nodes() : strandingNothing(shape);
        RoomFinder rooms = !anyRooms.areAllIn(fitting) && fittingRooms.gather(shape, fitting, from, to, least)
                ? fittingRooms
                : anyRooms;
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

    @Override
    public int blocksToGather() {
        return table.blocksInUse() <= SMALL_MACHINE ? RoomFinder.ALL_BLOCKS : BLOCKS_TO_WEIGH;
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
        if (offers == order.length) {
            order = Columns.holding(order, offers);
            blocks = Columns.holding(blocks, offers);
            chunksEach = Columns.holding(chunksEach, offers);
            nodes = Columns.holding(nodes, offers);
            costs = Columns.holding(costs, offers);
        }
        order[offers] = offers;
        blocks[offers] = block;
        chunksEach[offers] = room;
        nodes[offers] = 0;
        costs[offers] = cost;
        return offers++;
    }

    /** Takes the cheapest offers. It finds the dearest of those by quickselect, since a wide job takes nearly all. */
    private void take(long chunks) {
        long left = chunks;
        int low = 0;
        for (int high = offers; high - low > 1; ) {
            int middle = partition(low, high);
            long cheaper = 0;
            for (int i = low; i < middle; i++) {
                cheaper += chunksEach[order[i]] * Long.bitCount(nodes[order[i]]);
            }
            if (cheaper >= left) {
                high = middle;
            } else {
                left -= cheaper;
                low = middle;
            }
        }
        for (int offer = 0; offer < offers; offer++) {
            if (isCheaper(offer, order[low])) {
                placements.draft(blocks[offer], nodes[offer], chunksEach[offer]);
            }
        }
        take(blocks[order[low]], nodes[order[low]], chunksEach[order[low]], left);
    }

    /** Splits at least two offers into cheaper and dearer ones, neither empty, and returns where the dearer begin. */
    private int partition(int low, int high) {
        int one = order[(low + high) >>> 1];
        int pivot = isCheaper(one, order[low]) ? order[low] : one;
        int middle = low;
        for (int i = low; i < high; i++) {
            if (isCheaper(order[i], pivot)) {
                IntArrays.swap(order, i, middle++);
            }
        }
        return middle;
    }

    /** Fills some nodes in order with at most as many chunks as they hold. */
    private void take(int block, long some, long room, long chunks) {
        for (long rest = some, left = chunks; left > 0; rest &= rest - 1, left -= room) {
            placements.draft(block, Long.lowestOneBit(rest), Math.min(left, room));
        }
    }

    private boolean isCheaper(int a, int b) {
        if (costs[a] != costs[b]) {
            return costs[a] < costs[b];
        }
        return chunksEach[a] != chunksEach[b] ? chunksEach[a] > chunksEach[b] : blocks[a] < blocks[b];
    }
}
