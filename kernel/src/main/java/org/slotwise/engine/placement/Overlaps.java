package org.slotwise.engine.placement;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.longs.LongArrays;
import org.slotwise.engine.base.Columns;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.jobs.RowHeap;
import org.slotwise.engine.nodes.NodeTable;
import org.slotwise.engine.nodes.Shape;

/**
 * Finds when {@link Stays} on several blocks hold all the chunks of a job at once. It takes the stays in order of
 * start, and keeps in a heap the fewest that hold the job and end last. The first end among those is how long the job
 * could stay from there.
 *
 * <p>Counting overlaps would be simpler, but would not give that length, and misses without it make a deep search read
 * half as many pages again.
 */
final class Overlaps {
    private final DomainSums tally;
    private final IntComparator byDomainAndStart;
    private final RowHeap lasting = new RowHeap(stay -> stay);
    private long[] starts = {};
    private long[] ends = {};
    private long[] rooms = {};
    private int[] domains = {};
    private int[] order = {};
    private int size;
    private long chunks;
    private boolean together;
    private long longest;

    Overlaps(NodeTable table) {
        tally = new DomainSums(table);
        byDomainAndStart =
                (a, b) -> domains[a] != domains[b] ? domains[a] - domains[b] : Long.compare(starts[a], starts[b]);
    }

    void begin(Shape shape) {
        tally.begin(shape);
        chunks = shape.chunks();
        together = shape.together();
        size = 0;
        longest = 0;
    }

    /** Adds the stays of a block that allow a start in [from, to) for some length. */
    void add(int block, Stays stays, long from, long to) {
        for (int stay = 0; stay < stays.size(); stay++) {
            long rest = stays.start(stay) < to && stays.end(stay) > from ? stays.nodes(stay) : 0;
            while (rest != 0) {
                long some = tally.withFirst(block, rest);
                add(
                        Math.max(from, stays.start(stay)),
                        stays.end(stay),
                        stays.room(stay) * Long.bitCount(some),
                        tally.domain(block, some));
                rest ^= some;
            }
        }
    }

    /** The first start before a bound from which the job can stay for a length, or else that bound. */
    long firstFit(long length, long bound) {
        longest = 0;
        if (!tally.isEnough()) {
            return bound;
        }
        if (together) {
            IntArrays.quickSort(order, 0, size, byDomainAndStart);
        } else {
            LongArrays.quickSortIndirect(order, starts, 0, size);
        }
        long best = bound;
        long held = 0;
        for (int i = 0; i < size; i++) {
            int stay = order[i];
            if (i == 0 || domains[stay] != domains[order[i - 1]]) {
                lasting.clear();
                held = 0;
            }
            if (starts[stay] < best && (held < chunks || ends[stay] > lasting.firstTime())) {
                held = hold(stay, held);
                long stayed = held < chunks ? 0 : Ticks.minus(lasting.firstTime(), starts[stay]);
                best = stayed >= length ? starts[stay] : best;
                longest = stayed >= length ? longest : Math.max(longest, stayed);
            }
        }
        return best;
    }

    /** After {@link #firstFit}: a bound on how long the job could stay from any start before that. */
    long longest() {
        return longest;
    }

    private long hold(int stay, long before) {
        lasting.put(stay, ends[stay]);
        long held = before + rooms[stay];
        while (held - rooms[lasting.first()] >= chunks) {
            held -= rooms[lasting.first()];
            lasting.remove(lasting.first());
        }
        return held;
    }

    private void add(long start, long end, long room, int domain) {
        if (size == starts.length) {
            starts = Columns.holding(starts, size);
            ends = Columns.holding(ends, size);
            rooms = Columns.holding(rooms, size);
            domains = Columns.holding(domains, size);
            order = Columns.holding(order, size);
        }
        starts[size] = start;
        ends[size] = end;
        rooms[size] = room;
        domains[size] = domain;
        order[size] = size;
        size++;
        tally.add(domain, room);
    }
}
