package org.slotwise.engine.placement;

import static org.slotwise.engine.base.Ticks.NEVER;

import org.slotwise.engine.base.Columns;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.nodes.NodeSet;
import org.slotwise.engine.nodes.NodeTable;
import org.slotwise.engine.nodes.Shape;

/**
 * Collects the nodes that have room for a job over one interval, block by block, until they hold it. Each entry is a
 * set of nodes in one block that have room for equally many chunks and count towards the same domain.
 */
final class RoomFinder {
    static final int ALL_BLOCKS = Integer.MAX_VALUE;

    final DomainSums tally;

    private final Overlaps overlaps;
    private final Calendar calendar;
    private final BlockTree tree;
    private final BranchBounds bounds;
    private final BlockReader reader;
    private int[] blocks = {};
    private long[] nodes = {};
    private long[] rooms = {};
    private int size;

    // The arguments of the last gather. A booking mostly follows the test of its fit, and then reuses the entries.
    private Shape shape;
    private NodeSet set;
    private long serial;
    private long from;
    private long to;
    private long version;
    private int leastBlocks;
    private int blocksWithRoom;

    RoomFinder(NodeTable table, Calendar calendar, BranchBounds bounds, BlockReader reader) {
        this.calendar = calendar;
        this.bounds = bounds;
        this.reader = reader;
        tree = calendar.tree;
        overlaps = new Overlaps(table);
        tally = new DomainSums(table);
        shape = Shape.blank(table);
        set = shape.nodes();
    }

    int size() {
        return size;
    }

    int blocksWithRoom() {
        return blocksWithRoom;
    }

    boolean areAllIn(NodeSet among) {
        int entry = 0;
        while (entry < size && (nodes[entry] & ~among.members(blocks[entry])) == 0) {
            entry++;
        }
        return entry == size;
    }

    int block(int entry) {
        return blocks[entry];
    }

    long nodes(int entry) {
        return nodes[entry];
    }

    long room(int entry) {
        return rooms[entry];
    }

    int domain(int entry) {
        return tally.domain(blocks[entry], nodes[entry]);
    }

    /**
     * Returns whether a shape fits on the nodes {@code among} over [start, end). It goes on until {@code least} blocks
     * have had room.
     */
    boolean gather(Shape wanted, NodeSet among, long start, long end, int least) {
        if (serial == wanted.serial()
                && set.equals(among)
                && from == start
                && to == end
                && version == calendar.version()
                && leastBlocks == least) {
            return tally.isEnough();
        }
        shape = wanted;
        serial = wanted.serial();
        set = among;
        from = start;
        to = end;
        version = calendar.version();
        leastBlocks = least;
        blocksWithRoom = 0;
        size = 0;
        tally.begin(shape);
        Period period = calendar.periodAt(from);
        long length = Ticks.minus(to, from);
        bounds.select(shape, set, length);
        if (calendar.misses.skip(period.spanMisses[0], from, shape.chunks(), length, from + 1) > from) {
            return false;
        }
        bounds.begin(period, from);
        gather(period, BlockTree.ROOT);
        if (size == 0 && bounds.of(BlockTree.ROOT) > from) {
            bounds.addToSpan(period, 0, from, bounds.of(BlockTree.ROOT), 1, bounds.length(BlockTree.ROOT));
        } else if (!tally.isEnough()) {
            bounds.addToSpan(period, 0, from, from + 1, tally.most() + 1, length);
        }
        return tally.isEnough();
    }

    /** Where the longest stay that a job can have on the same nodes from a tick ends, if that is before a horizon; or NEVER. */
    long firstShortage(Shape wanted, long start, long horizon) {
        if (gather(wanted, wanted.nodes(), start, horizon, 1)) {
            return NEVER;
        }
        gather(wanted, wanted.nodes(), start, start + 1, ALL_BLOCKS);
        reader.need.ofChunk(wanted);
        overlaps.begin(wanted);
        for (int entry = 0; entry < size; entry++) {
            int block = blocks[entry];
            if (entry == 0 || block != blocks[entry - 1]) {
                bounds.stays.read(
                        calendar.periodAt(start),
                        block,
                        wanted.allowed(block),
                        wanted.mostOnNode(),
                        1,
                        start,
                        start + 1,
                        horizon);
                overlaps.add(block, bounds.stays, start, NEVER);
            }
        }
        overlaps.firstFit(NEVER, NEVER);
        return start + overlaps.longest();
    }

    private void gather(Period period, int branch) {
        for (int rest = tree.children(branch); rest != 0; rest &= rest - 1) {
            int child = BlockTree.child(branch, rest);
            if (bounds.recall(child, from + 1) > from) {
                continue;
            }
            if (tree.isBlock(child)) {
                gatherBlock(period, child);
            } else {
                gather(period, child);
            }
            if (tally.isEnough() && blocksWithRoom >= leastBlocks) {
                return;
            }
        }
        bounds.combine(branch);
    }

    private void gatherBlock(Period period, int branch) {
        int block = tree.block(branch);
        NodesByRoom levels = reader.levels;
        reader.seek(period, block, from);
        long closed = from == calendar.now() ? calendar.closed.of(block, to) : 0;
        boolean hasRoomAtStart = reader.measureUntil(set.members(block) & ~closed, shape.mostOnNode(), to);
        if (levels.size() > 0) {
            blocksWithRoom++;
        } else if (closed != 0) {
            return; // It sets no bound, since that would outlast the mask.
        } else if (from == calendar.now() && !hasRoomAtStart) {
            bounds.noRoomUntil(branch, reader.firstMeeting(set.members(block), period.end(0)));
        } else if (from == calendar.now() || tree.keepsMisses(branch)) {
            bounds.readFirst(branch, set.members(block), period.end(0));
            return;
        } else {
            bounds.passOver(branch);
        }
        for (int level = 0; level < levels.size(); level++) {
            for (long rest = levels.nodes(level); rest != 0; rest ^= nodes[size - 1]) {
                add(block, tally.withFirst(block, rest), levels.room(level));
            }
        }
    }

    private void add(int block, long some, long room) {
        if (size == blocks.length) {
            blocks = Columns.holding(blocks, size);
            nodes = Columns.holding(nodes, size);
            rooms = Columns.holding(rooms, size);
        }
        blocks[size] = block;
        nodes[size] = some;
        rooms[size] = room;
        tally.add(domain(size++), room * Long.bitCount(some));
    }
}
