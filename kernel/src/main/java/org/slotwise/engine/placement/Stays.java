package org.slotwise.engine.placement;

import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.jobs.JobTable.NONE;
import static org.slotwise.engine.nodes.NodeTable.BLOCK;

import org.slotwise.engine.base.Columns;
import org.slotwise.engine.base.Ticks;

/**
 * Lists the stays that begin on one page. A <i>stay</i> is a longest interval in which each node of a set has room for
 * a number of chunks. Where the room of a node rises and falls, it has several stays at once, and their rooms add up.
 */
final class Stays {
    private static final int START = 0;
    private static final int END = 1;
    private static final int NODES = 2;
    private static final int ROOM = 3;
    private static final int STRIDE = 4;

    /**
     * In a page of at most this many steps, most steps have many nodes, so it is quicker to follow sets than single
     * nodes.
     */
    private static final int FEW_STEPS = 24;

    private final Pages pages;
    private final BlockReader reader;

    /** For each node that has room for one chunk, the tick since which it has. */
    private final long[] since = new long[BLOCK];

    /** For each of 64 steps in a row, the nodes that it gives room or takes it from. */
    private final long[] changes = new long[Long.SIZE];

    private long[] stays = {};
    private int used;
    private long shortest;
    private long longestLeftOut;

    /** The stays that have not ended. In place of its end, each has the room that lies beneath it. */
    private long[] open = {};

    private int openUsed;

    Stays(Pages pages, BlockReader reader) {
        this.pages = pages;
        this.reader = reader;
    }

    int size() {
        return used / STRIDE;
    }

    long start(int stay) {
        return stays[stay * STRIDE + START];
    }

    /** NEVER for a stay that reaches the horizon. */
    long end(int stay) {
        return stays[stay * STRIDE + END];
    }

    long nodes(int stay) {
        return stays[stay * STRIDE + NODES];
    }

    long room(int stay) {
        return stays[stay * STRIDE + ROOM];
    }

    /** The longest of the stays that were too short to list. */
    long longestLeftOut() {
        return longestLeftOut;
    }

    /**
     * Reads the stays of at most {@code most} chunks on a node that begin in [from, to), which lies in a period, and last at
     * least {@code least} ticks. Time begins at {@code from}, and a stay that reaches the horizon never ends.
     */
    void read(Period period, int block, long nodes, long most, long least, long from, long to, long horizon) {
        begin(least);
        if (most > 1 || isShort(period.pages[block])) {
            reader.seek(period, block, from);
            reader.measure(nodes, most);
            int first = reader.position();
            reader.seekFrom(period, block, to);
            readLevels(first, nodes, most, from, horizon);
            return;
        }
        long staying = readSingles(period, block, nodes, from, to);
        for (int step; (step = reader.nextShortage(staying, horizon)) != NONE; ) {
            staying = leave(staying, step);
        }
        finish(staying, NEVER);
    }

    /** As {@link #read} for one chunk, but it may leave out the stays after the first that holds a job from {@code tick} on. */
    void readFirst(Period period, int block, long nodes, long length, long from, long tick, long to) {
        if (isShort(period.pages[block])) {
            read(period, block, nodes, 1, length, from, to, Ticks.plus(to, length));
            return;
        }
        begin(length);
        for (long staying = readSingles(period, block, nodes, from, to); staying != 0; ) {
            long start = NEVER;
            for (long rest = staying; rest != 0; rest &= rest - 1) {
                start = Math.min(start, since[Long.numberOfTrailingZeros(rest)]);
            }
            int step = reader.nextShortage(staying, Ticks.plus(Math.max(start, tick), length));
            if (step == NONE) {
                add(start, NEVER, staying, 1);
                return;
            }
            staying = leave(staying, step);
        }
    }

    private void begin(long least) {
        used = 0;
        shortest = least;
        longestLeftOut = 0;
    }

    private boolean isShort(int page) {
        return pages.size(page) <= FEW_STEPS;
    }

    /** Lists the stays of one chunk that end before {@code to}, and returns the nodes whose last goes on. */
    private long readSingles(Period period, int block, long nodes, long from, long to) {
        int page = period.pages[block];
        reader.seekFrom(period, block, to);
        int end = reader.position();
        int first = from == period.start ? page : pages.after(page, from);
        long staying = reader.need.meetingAfter(page, first) & nodes;
        for (long rest = staying; rest != 0; rest &= rest - 1) {
            since[Long.numberOfTrailingZeros(rest)] = from;
        }
        for (; first < end && nodes != 0; first += Long.SIZE) {
            staying =
                    followChanges(first, listChanges(first, Math.min(Long.SIZE, end - first), nodes, staying), staying);
        }
        return staying;
    }

    /** Ends the stays of the nodes that a step leaves short, and returns the other nodes. */
    private long leave(long staying, int step) {
        finish(staying & pages.nodes()[step], pages.ticks()[step]);
        return staying & ~pages.nodes()[step];
    }

    /**
     * Returns a bit for each of at most 64 steps that changes some nodes. Most of a deep search is spent here, so it
     * takes no branch.
     */
    private long listChanges(int first, int count, long among, long atFirst) {
        Need need = reader.need;
        long[] nodes = pages.nodes();
        long staying = atFirst;
        long steps = 0;
        for (int i = 0; i < count; i++) {
            long changing = (staying ^ need.isMet(first + i)) & (nodes[first + i] & among);
            staying ^= changing;
            changes[i] = changing;
            steps = steps >>> 1 | ((changing | -changing) & Long.MIN_VALUE);
        }
        return steps >>> (Long.SIZE - count);
    }

    /** Begins or ends stays at each change, and returns the nodes whose last has not ended. */
    private long followChanges(int first, long steps, long atFirst) {
        long[] starts = since;
        long[] ticks = pages.ticks();
        long staying = atFirst;
        long longest = longestLeftOut;
        for (long left = steps; left != 0; left &= left - 1) {
            int i = Long.numberOfTrailingZeros(left);
            long tick = ticks[first + i];
            long rest = changes[i];
            long leaving = rest & staying;
            long ends = (leaving | -leaving) >> (Long.SIZE - 1);
            staying ^= rest;
            do {
                int node = Long.numberOfTrailingZeros(rest) & (BLOCK - 1);
                long length = (tick - starts[node]) & ends;
                if (length >= shortest) {
                    add(starts[node], tick, 1L << node, 1);
                } else {
                    longest += (length - longest) & (longest - length) >> (Long.SIZE - 1);
                }
                starts[node] = tick;
                rest &= rest - 1;
            } while (rest != 0);
        }
        longestLeftOut = longest;
        return staying;
    }

    private void finish(long nodes, long tick) {
        for (long rest = nodes; rest != 0; rest &= rest - 1) {
            add(since[Long.numberOfTrailingZeros(rest)], tick, Long.lowestOneBit(rest), 1);
        }
    }

    private void readLevels(int first, long nodes, long most, long from, long horizon) {
        NodesByRoom levels = reader.levels;
        openUsed = 0;
        for (int level = 0; level < levels.size(); level++) {
            push(from, 0, levels.nodes(level), levels.room(level));
        }
        for (int step = first; step < reader.position() && nodes != 0; step++) {
            long some = pages.nodes()[step] & nodes & (levels.all() | reader.need.isMet(step));
            if (some != 0) {
                long room = reader.need.times(step, most);
                lower(levels.above(some, room), room, pages.ticks()[step]);
                raise(some, room, pages.ticks()[step]);
            }
        }
        for (int step; (step = reader.next(levels.all(), horizon)) != NONE; ) {
            long room = reader.need.times(step, most);
            lower(levels.above(pages.nodes()[step], room), room, pages.ticks()[step]);
        }
        lower(levels.all(), 0, NEVER);
    }

    private void raise(long nodes, long room, long tick) {
        NodesByRoom levels = reader.levels;
        for (int level = 0; level < levels.size(); level++) {
            if (levels.room(level) < room) {
                push(tick, levels.room(level), levels.nodes(level) & nodes, room - levels.room(level));
            }
        }
        push(tick, 0, room == 0 ? 0 : nodes & ~levels.all(), room);
        levels.set(nodes, room);
    }

    private void lower(long nodes, long room, long tick) {
        if (nodes == 0) {
            return;
        }
        for (int at = openUsed - STRIDE; at >= 0; at -= STRIDE) {
            long some = open[at + NODES] & nodes;
            long beneath = open[at + END];
            if (some != 0 && beneath + open[at + ROOM] > room) {
                add(open[at + START], tick, some, beneath + open[at + ROOM] - Math.max(beneath, room));
                push(open[at + START], beneath, beneath < room ? some : 0, room - beneath);
                if ((open[at + NODES] ^= some) == 0) {
                    openUsed -= STRIDE;
                    System.arraycopy(open, openUsed, open, at, STRIDE);
                }
            }
        }
        reader.levels.set(nodes, room);
    }

    private void push(long start, long beneath, long nodes, long room) {
        if (nodes != 0) {
            open = put(open, openUsed, start, beneath, nodes, room);
            openUsed += STRIDE;
        }
    }

    private void add(long start, long end, long nodes, long room) {
        int last = used - STRIDE;
        if (end - start < shortest && end != NEVER) {
            longestLeftOut = Math.max(longestLeftOut, end - start);
        } else if (used > 0
                && stays[last + START] == start
                && stays[last + END] == end
                && stays[last + ROOM] == room
                && (stays[last + NODES] & nodes) == 0) {
            stays[last + NODES] |= nodes;
        } else {
            stays = put(stays, used, start, end, nodes, room);
            used += STRIDE;
        }
    }

    private static long[] put(long[] list, int at, long start, long end, long nodes, long room) {
        long[] words = Columns.holding(list, at + STRIDE);
        words[at + START] = start;
        words[at + END] = end;
        words[at + NODES] = nodes;
        words[at + ROOM] = room;
        return words;
    }
}
