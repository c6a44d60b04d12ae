package org.slotwise.engine.placement;

import org.slotwise.engine.base.Misses;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.nodes.NodeSet;
import org.slotwise.engine.nodes.Shape;

/**
 * Lower bounds for one search in one period: for each branch of the {@link BlockTree}, a tick before which none of its
 * nodes has room for a chunk of the job. A bound comes from the branch's misses, from reading its page, or from its
 * children. A bound that is better than the misses gave is stored as a new miss, for the shortest length for which it
 * is true, so that it serves shorter jobs too.
 */
final class BranchBounds {
    // The most misses that a list keeps.
    private static final int MOST_ON_BRANCH = 32;
    private static final int MOST_ON_PERIOD = 128;
    private static final int MOST_ON_SPAN = 512;

    final Stays stays;

    private final Calendar calendar;
    private final BlockTree tree;
    private final Misses misses;
    private final BlockReader reader;

    // For each branch: no chunk has room for the length from any tick in [from, until).
    private long[] froms = {};
    private long[] untils = {};
    private long[] lengths = {};

    // The choice of nodes mostly follows the search that found its start, and then uses that search's bounds. Searches
    // are numbered, and inherited is the number of the last one if its bounds still hold, or else -1.
    private long[] setBySearch = {};
    private long searches;
    private long inherited;

    /** The shape whose bounds those are, or -1 if they hold only for some of its nodes; and the version of the calendar then. */
    private long serial;

    private long version;

    private Period period;
    private long tick;
    private long length;

    BranchBounds(Calendar calendar, BlockReader reader) {
        this.calendar = calendar;
        this.reader = reader;
        tree = calendar.tree;
        misses = calendar.misses;
        period = calendar.first();
        stays = new Stays(calendar.pages, reader);
    }

    /** Sets the job that the misses and the reader are asked about. */
    void select(Shape shape, NodeSet set, long duration) {
        searches += shape.serial() == serial && duration == length ? 0 : 1;
        serial = set.equals(shape.nodes()) ? shape.serial() : -1;
        shape.select(misses, set);
        reader.need.ofChunk(shape);
        length = duration;
        if (untils.length < tree.branches()) {
            froms = new long[tree.branches()];
            untils = new long[tree.branches()];
            lengths = new long[tree.branches()];
            setBySearch = new long[tree.branches()];
        }
    }

    void begin(Period at, long from) {
        inherited = at.equals(period) && from >= tick && version == calendar.version() ? searches : -1;
        searches++;
        version = calendar.version();
        period = at;
        tick = from;
    }

    long of(int branch) {
        return untils[branch];
    }

    long length(int branch) {
        return lengths[branch];
    }

    /**
     * Sets a branch's bound from its misses, and returns it. It stops at the first miss that reaches {@code enough}.
     */
    long recall(int branch, long enough) {
        boolean isKnown = setBySearch[branch] == inherited;
        setBySearch[branch] = searches;
        // A subset of the nodes may have misses of its own.
        if (isKnown && (untils[branch] >= enough || (untils[branch] == tick && serial >= 0))) {
            return untils[branch];
        }
        int list = period.branchMisses[branch];
        untils[branch] = Math.min(period.end(0), misses.skip(list, tick, 1, length, enough));
        froms[branch] = misses.usedFrom();
        lengths[branch] = misses.usedLength();
        return untils[branch];
    }

    /** Makes a block's bound exact up to {@code to}, and returns it. */
    long readFirst(int branch, long nodes, long to) {
        long from = readsFrom(branch, tree.keepsMisses(branch));
        stays.readFirst(period, tree.block(branch), nodes, length, from, Math.max(from, tick), to);
        return takeInStays(branch, from, to);
    }

    /**
     * As {@link #readFirst}, and lists in {@link #stays} all that last {@code least} ticks, with at most {@code most}
     * chunks on a node.
     */
    void readAll(int branch, long nodes, long most, long least, long to) {
        long from = readsFrom(branch, most == 1 && tree.keepsMisses(branch));
        stays.read(period, tree.block(branch), nodes, most, least, from, to, Ticks.plus(to, length));
        takeInStays(branch, from, to);
    }

    /**
     * A read goes on from the bound that a block has. Else a miss that is kept should cover the whole period, since a
     * release in another block can send the next search further back.
     */
    private long readsFrom(int branch, boolean keepsMiss) {
        return untils[branch] > tick ? untils[branch] : keepsMiss ? Math.max(period.start, calendar.now()) : tick;
    }

    private long takeInStays(int branch, long readFrom, long to) {
        boolean extendsBound = readFrom > tick;
        long from = extendsBound ? froms[branch] : readFrom;
        long until = to;
        long longest = Math.max(stays.longestLeftOut(), extendsBound ? lengths[branch] - 1 : 0);
        for (int stay = 0; stay < stays.size(); stay++) {
            long lastStart = Ticks.minus(stays.end(stay), length);
            if (lastStart < stays.start(stay)) {
                longest = Math.max(longest, stays.end(stay) - stays.start(stay));
            } else if (lastStart < tick) {
                from = Math.max(from, lastStart + 1);
                longest = length - 1;
            } else {
                until = Math.min(until, Math.max(tick, stays.start(stay)));
            }
        }
        set(branch, from, until, longest + 1);
        return until;
    }

    /** Records that a block has no room at all, however short the job, from the first tick of the search until another. */
    void noRoomUntil(int branch, long until) {
        set(branch, tick, until, 1);
    }

    /** Records that a block has no room at the first tick of the search. */
    void passOver(int branch) {
        set(branch, tick, tick + 1, length);
    }

    /** Sets a branch's bound from those of its children. */
    long combine(int branch) {
        long from = 0;
        long until = period.end(0);
        long longest = 1;
        for (int rest = tree.children(branch); rest != 0; rest &= rest - 1) {
            int child = BlockTree.child(branch, rest);
            from = Math.max(from, froms[child]);
            until = Math.min(until, untils[child]);
            longest = Math.max(longest, lengths[child]);
        }
        set(branch, from, until, longest);
        return until;
    }

    /** Stores a miss that holds for all nodes, on the span that {@code span} begins at {@code level}. */
    void addToSpan(Period span, int level, long from, long until, long chunks, long missedLength) {
        calendar.noteMiss(span, level == 0 ? missedLength : 0);
        span.spanMisses[level] = misses.add(
                span.spanMisses[level],
                level == 0 ? MOST_ON_PERIOD : MOST_ON_SPAN,
                calendar.now(),
                from,
                until,
                chunks,
                missedLength);
    }

    private void set(int branch, long from, long until, long missedLength) {
        if (branch != BlockTree.ROOT && until > untils[branch] && tree.keepsMisses(branch)) {
            calendar.noteMiss(period, missedLength);
            period.branchMisses[branch] = misses.add(
                    period.branchMisses[branch], MOST_ON_BRANCH, calendar.now(), from, until, 1, missedLength);
        }
        if (branch == BlockTree.ROOT || until > untils[branch]) {
            froms[branch] = from;
            untils[branch] = until;
            lengths[branch] = missedLength;
        }
    }
}
