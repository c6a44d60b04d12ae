package org.slotwise.engine.placement;

import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.nodes.NodeTable.BLOCK;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.slotwise.engine.base.Arena;
import org.slotwise.engine.base.Columns;
import org.slotwise.engine.base.Misses;
import org.slotwise.engine.nodes.NodeTable;
import org.slotwise.engine.nodes.Shape;

/**
 * What is free on every node over time, and where jobs are known not to fit.
 *
 * <p>Time is cut into {@linkplain Period periods}, and the nodes into blocks of 64. Each block has a {@linkplain Pages
 * page} of steps in each period, and a period is halved when one of its pages grows long. A skip list groups the
 * periods into <i>spans</i>, and a {@link BlockTree} groups the pages of one period. Each span and each branch has a
 * list of {@link Misses}, so a search skips most of a deep plan and most of a large machine without reading a page.
 *
 * <p>A booking changes one page for each block and period that it covers. A release also shortens the misses above
 * those pages, and above earlier ones from which a job could reach the released time.
 */
final class Calendar {
    /** What a booking of whole nodes takes of the units: more than any node has. */
    static final long WHOLE_NODE = 1L << 40;

    private static final int LONGEST_PAGE = 240;

    /** After this many releases with no miss added, as at the end of a large trial, it is quicker to drop all misses. */
    private static final int MANY_RELEASES = 4096;

    private static final int TOP = Period.LEVELS - 1;

    /** One in 2^3 of the periods of a level is on the next too. */
    private static final int LEVEL_BITS = 3;

    private static final long[] NOT_WANTED = {};

    final Pages pages;
    final Misses misses;
    final ClosedNodes closed = new ClosedNodes(this);
    final BlockTree tree = new BlockTree();

    private final NodeTable table;
    private final List<Period> spare = new ArrayList<>();
    private final long[] change;
    private final long[] mostFree;
    private Period first = new Period();
    /** The period that was last looked up. A search, the choice of nodes and the booking all ask for the same one. */
    private Period recent = first;

    private int blocks;
    private int top;
    private long splits;
    private long version;
    private long releases;

    /** What {@code releases} was when a miss was last added. */
    private long lastMissAt;

    /** For each node, the number of the last release on it. */
    private long[] releasedAt = {};

    private long now;

    Calendar(NodeTable table) {
        this.table = table;
        pages = new Pages(table.resources());
        misses = new Misses(table.resources());
        change = new long[Pages.AMOUNTS + table.resources()];
        mostFree = new long[table.resources()];
        Period last = new Period();
        last.start = NEVER;
        Arrays.fill(first.next, last);
        fitToTree(first);
    }

    long now() {
        return now;
    }

    /** Grows with every change. */
    long version() {
        return version;
    }

    /** How many releases there have been. */
    long releases() {
        return releases;
    }

    /** Those of {@code nodes} that have had a release since {@link #releases} returned {@code count}. */
    long releasedSince(int block, long nodes, long count) {
        long released = 0;
        for (long rest = nodes; rest != 0; rest &= rest - 1) {
            released |=
                    releasedAt[block * BLOCK + Long.numberOfTrailingZeros(rest)] > count ? Long.lowestOneBit(rest) : 0;
        }
        return released;
    }

    /** The lowest level at which one span has all periods. */
    int top() {
        return top;
    }

    Period first() {
        return first;
    }

    Period periodAt(long tick) {
        if (tick < recent.start || tick >= recent.end(0)) {
            recent = first;
            for (int level = tick < first.end(0) ? -1 : top - 1; level >= 0; level--) {
                recent = spanAt(recent, level, tick);
            }
        }
        return recent;
    }

    void advanceTo(long tick) {
        now = tick;
        while (first.end(0) <= now) {
            dropFirst();
        }
    }

    /** Call after a node has been added, updated or removed. {@code before} gives what it had of each resource. */
    void resize(int node, IntToLongFunction before) {
        int block = node / BLOCK;
        if (block == blocks) {
            addBlock();
        }
        tree.setHasNodes(block, table.present(block) != 0);
        change[Pages.IDLE] = 0;
        for (int resource = 0; resource < mostFree.length; resource++) {
            change[Pages.AMOUNTS + resource] = table.kind(node).size(resource) - before.applyAsLong(resource);
        }
        add(block, 1L << node, now, NEVER, table.isPresent(node));
    }

    /** Books {@code chunks} chunks of a shape on each of {@code nodes}, or releases them if that is negative. */
    void take(int block, long nodes, Shape shape, long chunks, long from, long to) {
        if (shape.exclusive()) {
            takeWhole(block, nodes, Long.signum(chunks), from, to);
            return;
        }
        change[Pages.IDLE] = -Long.signum(chunks);
        for (int resource = 0; resource < mostFree.length; resource++) {
            change[Pages.AMOUNTS + resource] = -chunks * shape.perChunk(resource);
        }
        add(block, nodes, Math.max(from, now), to, chunks < 0);
    }

    /** Books whole nodes, or with a sign of -1 releases them. */
    void takeWhole(int block, long nodes, int sign, long from, long to) {
        Arrays.fill(change, 0);
        change[Pages.IDLE] = -sign;
        change[Pages.AMOUNTS] = -sign * WHOLE_NODE;
        add(block, nodes, Math.max(from, now), to, sign < 0);
    }

    /** Call for each miss that is added in a period, so that releases which it reaches find it. */
    void noteMiss(Period period, long length) {
        lastMissAt = releases;
        Period span = first;
        for (int level = TOP; level >= 0 && period.longestMiss[0] < length; level--) {
            span = spanAt(span, level, period.start);
            span.longestMiss[level] = Math.max(span.longestMiss[level], length);
        }
    }

    /** Drops the misses on all nodes in the first period that reach a tick. */
    void forgetMissesOfNow(long tick) {
        version++;
        Arrays.fill(mostFree, Long.MAX_VALUE);
        misses.release(first.spanMisses[0], tick, NEVER, mostFree);
    }

    private void add(int block, long nodes, long from, long to, boolean frees) {
        if (from >= to) {
            return;
        }
        version++;
        Arrays.fill(mostFree, 0);
        for (Period period = periodAt(from), next; period.start < to; period = next) {
            next = period.next[0];
            boolean isLong = pages.size(period.pages[block]) >= LONGEST_PAGE;
            if (period.start <= now && (from == now || isLong)) {
                pages.forget(period.pages[block], now, period.start);
            }
            period.pages[block] = pages.add(
                    period.pages[block],
                    nodes,
                    from == now ? period.start : from,
                    to < next.start ? to : NEVER,
                    change,
                    frees ? mostFree : NOT_WANTED);
            if (isLong && pages.size(period.pages[block]) > LONGEST_PAGE) {
                split(period, pages.middle(period.pages[block]));
            }
        }
        if (frees) {
            cutBackMisses(block, from, to);
            releases++;
            for (long rest = nodes; rest != 0; rest &= rest - 1) {
                releasedAt[block * BLOCK + Long.numberOfTrailingZeros(rest)] = releases;
            }
        }
    }

    private void cutBackMisses(int block, long from, long to) {
        if (releases - lastMissAt < MANY_RELEASES) {
            cutBackMisses(first, top, block, from, to);
        } else if (releases - lastMissAt == MANY_RELEASES) {
            Arrays.fill(mostFree, Long.MAX_VALUE);
            for (int each = 0; each < blocks; each++) {
                cutBackMisses(first, top, each, 0, NEVER);
            }
        }
    }

    private void cutBackMisses(Period span, int level, int block, long from, long to) {
        misses.release(span.spanMisses[level], from, to, mostFree);
        if (level == 0) {
            for (int branch = tree.leaf(block); branch != BlockTree.ROOT; branch = BlockTree.parent(branch)) {
                misses.release(span.branchMisses[branch], from, to, mostFree);
            }
            return;
        }
        for (Period part = span; part.start < Math.min(to, span.end(level)); part = part.next[level - 1]) {
            if (part.end(level - 1) > from - part.longestMiss[level - 1]) {
                cutBackMisses(part, level - 1, block, from, to);
            }
        }
    }

    /**
     * Splits a period at {@code tick}. Both halves of the period, and of each span that is split with it, keep its
     * misses.
     */
    private void split(Period period, long tick) {
        Period rest = spare.isEmpty() ? new Period() : spare.remove(spare.size() - 1);
        fitToTree(rest);
        rest.start = tick;
        rest.height = Math.min(TOP - 1, Long.numberOfTrailingZeros(++splits) / LEVEL_BITS);
        for (int block = 0; block < blocks; block++) {
            rest.pages[block] = pages.split(period.pages[block], tick);
        }
        for (int branch = 0; branch < rest.branchMisses.length; branch++) {
            rest.branchMisses[branch] = misses.copy(period.branchMisses[branch]);
        }
        top = Math.max(top, rest.height + 1);
        Period span = first;
        for (int level = TOP - 1; level >= 0; level--) {
            span = spanAt(span, level, tick);
            if (level <= rest.height) {
                rest.spanMisses[level] = misses.copy(span.spanMisses[level]);
                rest.longestMiss[level] = span.longestMiss[level];
                rest.next[level] = span.next[level];
                span.next[level] = rest;
            }
        }
    }

    /** The second period takes over the spans that it lies in. */
    private void dropFirst() {
        Period past = first;
        first = past.next[0];
        recent = first;
        for (int level = 0; level <= TOP; level++) {
            if (level <= first.height) {
                misses.free(past.spanMisses[level]);
            } else {
                first.next[level] = past.next[level];
                first.spanMisses[level] = past.spanMisses[level];
                first.longestMiss[level] = past.longestMiss[level];
            }
        }
        for (int block = 0; block < blocks; block++) {
            pages.close(past.pages[block]);
        }
        while (top > 0 && first.end(top - 1) == NEVER) {
            misses.free(first.spanMisses[top]);
            first.spanMisses[top--] = Arena.NO_LIST;
        }
        freeBranchMisses(past);
        spare.add(past);
    }

    private void addBlock() {
        boolean deepens = blocks == tree.blocks();
        if (deepens) {
            tree.deepen(table);
        }
        for (Period period = first; period.start != NEVER; period = period.next[0]) {
            if (deepens) {
                freeBranchMisses(period);
                fitToTree(period);
            }
            period.pages[blocks] = pages.open(period.start);
        }
        releasedAt = Columns.holding(releasedAt, ++blocks * BLOCK);
    }

    private void freeBranchMisses(Period period) {
        for (int branch = 0; branch < period.branchMisses.length; branch++) {
            misses.free(period.branchMisses[branch]);
            period.branchMisses[branch] = Arena.NO_LIST;
        }
    }

    private void fitToTree(Period period) {
        if (period.pages.length < tree.blocks()) {
            period.pages = Arrays.copyOf(period.pages, tree.blocks());
            period.branchMisses = new int[tree.branches()];
        }
    }

    private static Period spanAt(Period from, int level, long tick) {
        Period span = from;
        while (span.end(level) <= tick) {
            span = span.next[level];
        }
        return span;
    }
}
