package org.slotwise.engine.placement;

import static org.slotwise.engine.jobs.JobTable.NONE;
import static org.slotwise.engine.nodes.NodeTable.BLOCK;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import org.slotwise.engine.nodes.NodeTable;
import org.slotwise.engine.nodes.Placements;
import org.slotwise.engine.nodes.Shape;

/**
 * The nodes on which a job's chunks {@linkplain Waste waste} least, each filled to its room. It looks at every group
 * with room.
 */
final class Pack implements Picker {
    private final NodeTable table;

    private final Placements placements;
    private final Candidates candidates;
    private final Waste waste;
    private final IntComparator cheapestFirst = this::compare;
    private int[] order = {};
    private double[] costs = {};

    Pack(NodeTable table, Placements placements, Candidates candidates, Waste waste) {
        this.table = table;

        this.placements = placements;
        this.candidates = candidates;
        this.waste = waste;
    }

    @Override
    public int pick(Shape shape, long now, long from, long to, int firstBlock) {
        candidates.collect(shape, now, from, to, firstBlock);
        int domain = tightestDomain(shape.chunks());
        if (domain == NONE) {
            return Placements.NOWHERE;
        }
        if (order.length < candidates.size()) {
            order = new int[2 * table.size()];
            costs = new double[order.length];
        }
        int count = 0;
        for (int index = 0; index < candidates.size(); index++) {
            if (candidates.domain(index) == domain) {
                order[count++] = index;
                costs[index] = waste.of(candidates.group(index), shape, candidates.room(index), now, from, to);
            }
        }
        IntArrays.quickSort(order, 0, count, cheapestFirst);
        take(count, shape.chunks());
        return placements.finishDraft();
    }

    /** The domain with the least room that holds the job; of equals, the first. */
    private int tightestDomain(int chunks) {
        int best = NONE;
        for (int index = 0; index < candidates.size(); index++) {
            int domain = candidates.domain(index);
            long room = candidates.roomIn(domain);
            if (room >= chunks
                    && (best == NONE
                            || room < candidates.roomIn(best)
                            || (room == candidates.roomIn(best) && domain < best))) {
                best = domain;
            }
        }
        return best;
    }

    /** Groups that tie are taken as one, in the order of their nodes. */
    private void take(int count, long chunks) {
        long left = chunks;
        for (int first = 0, next = 0; left > 0; first = next) {
            long nodes = 0;
            for (; next < count && compare(order[first], order[next]) == 0; next++) {
                nodes |= candidates.nodes(order[next]);
            }
            for (; nodes != 0 && left > 0; nodes &= nodes - 1) {
                long taken = Math.min(left, candidates.room(order[first]));
                placements.draft(candidates.group(order[first]) / BLOCK, Long.lowestOneBit(nodes), taken);
                left -= taken;
            }
        }
    }

    private int compare(int a, int b) {
        if (costs[a] != costs[b]) {
            return Double.compare(costs[a], costs[b]);
        }
        int byRoom = Long.compare(candidates.room(b), candidates.room(a));
        return byRoom != 0 ? byRoom : candidates.group(a) / BLOCK - candidates.group(b) / BLOCK;
    }
}
