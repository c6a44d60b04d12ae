package org.slotwise.engine.placement;

import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.jobs.JobTable.NONE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import org.slotwise.engine.base.Misses;
import org.slotwise.engine.nodes.NodeTable;
import org.slotwise.engine.nodes.Shape;

/**
 * Finds the earliest start at which the nodes have room for all the chunks of a job.
 *
 * <p>It descends the {@link Calendar}'s skip list to the first period that no miss rules out. There it reads the blocks
 * in the order of their {@link BranchBounds}, until it has a start that no unread block can beat. On its way back it stores a
 * miss on each span that it has searched in vain, for the fewest chunks and the shortest length for which that is true.
 */
final class NodeSearch {
    /** On this few blocks it pays to list stays that are too short for the job, for the stronger miss. */
    private static final int FEW_BLOCKS = 8;

    private final NodeTable table;

    private final Calendar calendar;
    private final BlockTree tree;
    private final BranchBounds bounds;
    private final Overlaps overlaps;
    private final IntHeapPriorityQueue branches;
    private final IntArrayList opened = new IntArrayList(0);
    private Shape shape;
    private long length;
    private long latest;
    private boolean readsWholePeriods;
    private boolean found;
    /** In the period that is being searched, every stay that {@code overlaps} lacks is shorter than this. */
    private long unseenLength;

    // The miss that isKnownToMiss last used. It is valid for the shape knownSerial while calendar.releases() ==
    // knownAt.
    private long knownSerial;
    private long knownAt;
    private long knownFrom;
    private long knownUntil;
    private long knownLength;

    // The smallest job that is known to have no start in the span that was last searched.
    private long missedChunks;
    private long missedLength;

    NodeSearch(NodeTable table, Calendar calendar, BranchBounds bounds) {
        this.calendar = calendar;
        this.bounds = bounds;
        tree = calendar.tree;
        overlaps = new Overlaps(table);
        this.table = table;

        shape = Shape.blank(table);
        // Of equal bounds the deepest is first, so an idle machine costs one way down.
        branches = new IntHeapPriorityQueue((IntComparator)
                (a, b) -> bounds.of(a) != bounds.of(b) ? Long.compare(bounds.of(a), bounds.of(b)) : b - a);
    }

    /** @param learnsMore whether to read on past the latest start to the end of its period, for a miss that serves later jobs too */
    long earliestFit(Shape wanted, long from, long duration, long latestStart, boolean learnsMore) {
        readsWholePeriods = learnsMore && wanted.mostOnNode() == 1;
        shape = wanted;
        length = duration;
        latest = Math.min(latestStart, NEVER - 1);
        found = false;
        bounds.select(shape, shape.nodes(), length);
        long start = search(calendar.first(), calendar.top(), from);
        return start <= latest ? start : NEVER;
    }

    /**
     * Asks only the misses of the whole calendar. Similar jobs come in a row, so it first tries the miss that it last
     * used.
     */
    boolean isKnownToMiss(Shape wanted, long from, long to, long duration) {
        if (wanted.serial() != knownSerial
                || duration < knownLength
                || from < knownFrom
                || to > knownUntil
                || knownAt != calendar.releases()) {
            wanted.select(calendar.misses, wanted.nodes());
            knownUntil = calendar.misses.skip(
                    calendar.first().spanMisses[calendar.top()], from, wanted.chunks(), duration, to);
            knownFrom = calendar.misses.usedFrom();
            knownLength = calendar.misses.usedLength();
            knownSerial = wanted.serial();
            knownAt = calendar.releases();
        }
        return to <= knownUntil;
    }

    /** Returns the first fit in a span from a tick on; or else the span's end, or a tick past the latest start. */
    private long search(Period span, int level, long from) {
        Misses misses = calendar.misses;
        long end = Math.min(span.end(level), latest + 1);
        long known = misses.skip(span.spanMisses[level], from, shape.chunks(), length, end);
        long chunks = misses.usedChunks();
        long shortest = misses.usedLength();
        long tick = known;
        for (Period part = span; tick < end && !found; part = part.next[Math.max(0, level - 1)]) {
            if (level == 0 || part.end(level - 1) > tick) {
                tick = level == 0 ? searchPeriod(span, tick) : search(part, level - 1, tick);
                chunks = Math.max(chunks, missedChunks);
                shortest = Math.max(shortest, missedLength);
            }
        }
        // A miss for part of a span is worth its place in the list only if it is the answer.
        if (tick > known && (!found || tick > latest)) {
            bounds.addToSpan(span, level, from, tick, chunks, shortest);
        }
        missedChunks = chunks;
        missedLength = shortest;
        return Math.min(tick, span.end(level));
    }

    private long searchPeriod(Period period, long from) {
        bounds.begin(period, from);
        overlaps.begin(shape);
        branches.clear();
        unseenLength = 0;
        open(BlockTree.ROOT, period.end(0));
        long end = readsWholePeriods ? period.end(0) : Math.min(period.end(0), latest + 1);
        long best = shape.chunks() == 1 ? searchForOne(end) : searchForMany(from, end);
        while (!opened.isEmpty()) {
            bounds.combine(opened.popInt());
        }
        boolean noChunkFits = bounds.of(BlockTree.ROOT) >= best;
        long ofAll = Math.max(unseenLength, overlaps.longest() + 1);
        boolean ofOne = shape.chunks() == 1 || (noChunkFits && ofAll >= bounds.length(BlockTree.ROOT));
        missedChunks = best == from ? 0 : ofOne ? 1 : shape.chunks();
        missedLength = best == from ? 0 : ofOne ? bounds.length(BlockTree.ROOT) : ofAll;
        found = best < end;
        return best;
    }

    private long searchForOne(long end) {
        long best = end;
        for (int leaf; (leaf = nextBlock(best)) != NONE; ) {
            best = Math.min(
                    best, bounds.readFirst(leaf, shape.allowed(tree.block(leaf)), tree.keepsMisses(leaf) ? end : best));
        }
        return best;
    }

    /** Tests the stays for an overlap each time that the number of blocks read has doubled. */
    private long searchForMany(long from, long end) {
        long shortest = table.blocksInUse() <= FEW_BLOCKS ? Math.max(1, length / 2) : length;

        long best = end;

        int read = 0;
        int looked = 0;
        for (int leaf; (leaf = nextBlock(best)) != NONE; ) {
            unseenLength = Math.max(unseenLength, bounds.length(leaf));
            bounds.readAll(leaf, shape.allowed(tree.block(leaf)), shape.mostOnNode(), shortest, end);
            overlaps.add(tree.block(leaf), bounds.stays, from, best);
            unseenLength = Math.max(unseenLength, bounds.stays.longestLeftOut() + 1);
            if (++read >= Math.max(2, 2 * looked)) {
                best = overlaps.firstFit(length, best);
                looked = read;
            }
        }

        while (!branches.isEmpty()) {
            unseenLength = Math.max(unseenLength, bounds.length(branches.dequeueInt()));
        }
        return read > looked ? overlaps.firstFit(length, best) : best;
    }

    /** Takes the leaf with the least bound from the heap. NONE if no bound is before {@code before}. */
    private int nextBlock(long before) {
        while (!branches.isEmpty() && bounds.of(branches.firstInt()) < before) {
            int branch = branches.dequeueInt();
            if (tree.isBlock(branch)) {
                return branch;
            }
            open(branch, before);
        }
        return NONE;
    }

    private void open(int branch, long best) {
        opened.add(branch);
        for (int rest = tree.children(branch); rest != 0; rest &= rest - 1) {
            int child = BlockTree.child(branch, rest);
            if (bounds.recall(child, best) < best) {
                branches.enqueue(child);
            } else {
                unseenLength = Math.max(unseenLength, bounds.length(child));
            }
        }
    }
}
