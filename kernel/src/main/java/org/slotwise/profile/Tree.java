package org.slotwise.profile;

import static org.slotwise.profile.Nodes.ROOT;
import static org.slotwise.profile.Profile.NEVER;

/** The shape of the profile's B+-tree, and a cursor on one of its leaves. */
final class Tree {
    /*
     * Free units are a step function. Times strictly increase and neighbouring steps differ, also from one leaf to the
     * next, so equal profiles have equal steps. Leaves are blocks of Steps and inner nodes are blocks of Nodes. A slot
     * holds its child's least free units, a lazy addition, and for each width class a bound on its holes (FitSearch).
     *
     * A full leaf or node splits in two and an empty one is dropped. Nothing is rebalanced: schedules grow at the end
     * and are forgotten from the front, so thin nodes do not last.
     *
     * Most real profiles have at most a few hundred steps, where nothing beats a scan. So the root stays one long leaf,
     * with no nodes at all, until it passes Shape.rootSteps, and is gathered into one again when it has shrunk.
     *
     * Every operation starts by seeking the cursor, which costs nothing if it is at the right leaf already. No addition
     * is ever pending on the cursor's path, so its leaf and the siblings along that path hold true values.
     */

    private static final int MOST_LEVELS = 32;
    private static final int[] NO_INTS = {};
    private static final long[] NO_LONGS = {};

    final Steps steps = new Steps();
    final Nodes nodes;
    int stepCount;

    /** The levels of nodes above the leaves. */
    int height;

    /** The cursor's leaf: the steps {@code [lo, hi)}, which last until {@code leafEnd}. */
    int lo;

    int hi;
    long leafEnd;

    /** The slots from the cursor's leaf at level 0 up to {@code ROOT} at {@code height}, and where each child ends. */
    int[] path = NO_INTS;

    long[] pathEnd = NO_LONGS;

    private final Shape shape;
    private int callsUntilSpread;
    private long[] gatheredTimes = NO_LONGS;
    private int[] gatheredFree = NO_INTS;

    Tree(int capacity, Shape shape) {
        this.shape = shape;
        nodes = new Nodes(shape.classes());
        reset(0, capacity);
    }

    void reset(long origin, int free) {
        steps.times[0] = origin;
        steps.free[0] = free;
        becomeLeaf(1);
    }

    /** Replaces all the steps by those given, which are valid but may repeat a value. */
    void load(long[] times, long[] free, int count) {
        steps.ensureLength(count + 2);
        int kept = 0;
        long previous = Long.MIN_VALUE;
        for (int step = 0; step < count; step++) {
            steps.times[kept] = times[step];
            steps.free[kept] = (int) free[step];
            kept += free[step] == previous ? 0 : 1;
            previous = free[step];
        }
        becomeLeaf(kept);
        callsUntilSpread = kept > shape.rootSteps() ? shape.callsAsLeaf() : 0;
    }

    /** Counts a call. Steps that were loaded stay one leaf for a few, since they may soon be replaced again. */
    void noteCall() {
        if (callsUntilSpread > 0 && --callsUntilSpread == 0 && stepCount > shape.rootSteps()) {
            moveLeafTo(0);
            spread();
        }
    }

    long leafStart() {
        return steps.times[lo];
    }

    /** Puts the cursor on the leaf that holds {@code tick}. */
    void seek(long tick) {
        if (tick >= leafEnd || tick < leafStart()) {
            descend(isUnderSameNode(tick) ? 1 : height, tick);
        }
    }

    /** Marks the cursor as being nowhere, so that its path may be used to walk the tree. */
    void lift() {
        leafEnd = 0;
    }

    /** Puts the cursor on the leaf at the end of the path. */
    void land() {
        int slot = path[0];
        nodes.pushToLeaf(slot, steps);
        lo = nodes.child[slot];
        hi = lo + nodes.size[slot];
        leafEnd = pathEnd[0];
    }

    /** Returns the first slot of the node that holds the path's slot at {@code level}. */
    int siblingsStart(int level) {
        return nodes.child[path[level + 1]];
    }

    /** Returns the end of the slots of the node that holds the path's slot at {@code level}. */
    int siblingsEnd(int level) {
        int parent = path[level + 1];
        return nodes.child[parent] + nodes.size[parent];
    }

    /** Seeks {@code tick} and makes room for two more steps in its leaf. */
    void seekWithRoom(long tick) {
        seek(tick);
        if (!(height == 0 ? rootHasRoom() : leafHasRoom())) {
            makeRoom(tick);
        }
    }

    /** Records that the cursor's leaf has gained or lost steps at its end. */
    void resizeLeaf(int growth) {
        hi += growth;
        stepCount += growth;
        if (height > 0) {
            nodes.size[path[0]] += growth;
        }
    }

    /** Merges the first step of the leaf that starts at {@code tick} into the step before it, if they are equal. */
    void joinLeavesAt(long tick) {
        if (tick == nodes.start[ROOT]) {
            return;
        }
        seek(tick - 1);
        int before = steps.free[hi - 1];
        seek(tick);
        if (steps.free[lo] != before) {
            return;
        }
        if (hi - lo == 1) {
            dropLeaf();
        } else {
            dropSteps(1);
            sumUpPath(0);
        }
    }

    void forgetBefore(long tick) {
        if (height > 0) {
            for (seek(nodes.start[ROOT]); leafEnd <= tick; seek(nodes.start[ROOT])) {
                dropLeaf();
            }
        }
        int past = steps.find(lo, hi, tick) - lo;
        dropSteps(past);
        steps.times[lo] = tick;
        if (height == 0) {
            return;
        }
        if (past > 0) {
            sumUpPath(0);
            gatherIfSmall();
        } else {
            for (int level = 0; level <= height; level++) {
                nodes.start[path[level]] = tick;
            }
        }
    }

    /** Recomputes the slots of the path from {@code level} up. */
    void sumUpPath(int level) {
        for (int above = level; above <= height; above++) {
            sumUp(above, path[above]);
        }
    }

    /** Turns a tree that has shrunk into a single leaf. */
    void gatherIfSmall() {
        if (height == 0 || stepCount > shape.gatherSteps()) {
            return;
        }
        int count = 0;
        for (long tick = nodes.start[ROOT]; tick != NEVER; tick = leafEnd) {
            seek(tick);
            System.arraycopy(steps.times, lo, gatheredTimes, count, hi - lo);
            System.arraycopy(steps.free, lo, gatheredFree, count, hi - lo);
            count += hi - lo;
        }
        System.arraycopy(gatheredTimes, 0, steps.times, 0, count);
        System.arraycopy(gatheredFree, 0, steps.free, 0, count);
        becomeLeaf(count);
    }

    private void becomeLeaf(int count) {
        callsUntilSpread = 0;
        height = 0;
        lo = 0;
        hi = count;
        stepCount = count;
        leafEnd = NEVER;
    }

    private boolean isUnderSameNode(long tick) {
        return leafEnd != 0 && height > 0 && tick < pathEnd[1] && tick >= nodes.start[path[1]];
    }

    private void descend(int fromLevel, long tick) {
        for (int level = fromLevel; level > 0; level--) {
            nodes.pushToNode(path[level]);
            int slot = nodes.childAt(path[level], tick);
            path[level - 1] = slot;
            pathEnd[level - 1] = slot + 1 < siblingsEnd(level - 1) ? nodes.start[slot + 1] : pathEnd[level];
        }
        land();
    }

    private boolean rootHasRoom() {
        return hi + 2 <= steps.times.length && (stepCount + 2 <= shape.rootSteps() || callsUntilSpread > 0);
    }

    private boolean leafHasRoom() {
        return hi + 2 <= (lo & -Steps.BLOCK) + shape.leafSteps();
    }

    private void makeRoom(long tick) {
        if (height == 0) {
            moveLeafTo(0);
            if (hi + 2 <= shape.rootSteps() || callsUntilSpread > 0) {
                // Slack, so that forgetting and booking in turn seldom move the leaf.
                steps.ensureLength(hi + 2 + Math.min(hi, shape.rootSteps()));
                return;
            }
            spread();
            descend(height, tick);
        }
        moveLeafTo(lo & -Steps.BLOCK);
        if (!leafHasRoom()) {
            splitPath(tick);
        }
    }

    private void moveLeafTo(int first) {
        steps.move(lo, first, hi - lo);
        hi += first - lo;
        lo = first;
        if (height > 0) {
            nodes.child[path[0]] = first;
        }
    }

    /** Cuts a root leaf that starts at index 0 into leaves, and builds the levels above them. */
    private void spread() {
        if (path.length == 0) {
            path = new int[MOST_LEVELS];
            pathEnd = new long[MOST_LEVELS];
            gatheredTimes = new long[shape.gatherSteps()];
            gatheredFree = new int[shape.gatherSteps()];
        }
        int fill = shape.leafSteps() - shape.leafSteps() / 8;
        int leaves = (stepCount + fill - 1) / fill;
        steps.resetBlocks(leaves);
        for (int leaf = leaves - 1; leaf > 0; leaf--) {
            steps.move(leaf * fill, leaf * Steps.BLOCK, Math.min(fill, stepCount - leaf * fill));
        }
        int levels = 1;
        int leavesPerChild = 1;
        for (; leavesPerChild * shape.fanOut() < leaves; leavesPerChild *= shape.fanOut()) {
            levels++;
        }
        nodes.reset();
        buildNode(ROOT, 0, leaves, leavesPerChild, fill);
        setHeight(levels);
    }

    private void buildNode(int slot, int firstLeaf, int endLeaf, int leavesPerChild, int fill) {
        int node = nodes.allocate();
        int below = node;
        for (int leaf = firstLeaf; leaf < endLeaf; leaf += leavesPerChild, below++) {
            if (leavesPerChild == 1) {
                nodes.attach(below, leaf * Steps.BLOCK, Math.min(fill, stepCount - leaf * fill));
                nodes.sumUpLeaf(below, steps);
            } else {
                buildNode(below, leaf, Math.min(endLeaf, leaf + leavesPerChild), leavesPerChild / shape.fanOut(), fill);
            }
        }
        nodes.attach(slot, node, below - node);
        nodes.sumUpNode(slot);
    }

    private void setHeight(int levels) {
        height = levels;
        path[levels] = ROOT;
        pathEnd[levels] = NEVER;
        lift();
    }

    /** Splits the cursor's leaf, and first each full node above it. */
    private void splitPath(long tick) {
        int level = 0;
        while (level < height && nodes.size[path[level + 1]] == shape.fanOut()) {
            level++;
        }
        if (level == height) {
            int node = nodes.allocate();
            nodes.move(ROOT, node, 1);
            nodes.attach(ROOT, node, 1);
            setHeight(height + 1);
            descend(height, tick);
        }
        for (; level >= 0; level--) {
            split(level);
            descend(height, tick);
        }
    }

    /** Both halves keep the hole bounds of the whole. */
    private void split(int level) {
        int slot = path[level];
        int kept = nodes.size[slot] / 2;
        int moved = nodes.size[slot] - kept;
        int block = level == 0 ? steps.allocate() : nodes.allocate();
        if (level == 0) {
            steps.move(nodes.child[slot] + kept, block, moved);
        } else {
            nodes.move(nodes.child[slot] + kept, block, moved);
        }
        nodes.move(slot, slot + 1, siblingsEnd(level) - slot);
        nodes.size[path[level + 1]]++;
        nodes.size[slot] = kept;
        nodes.size[slot + 1] = moved;
        nodes.child[slot + 1] = block;
        sumUp(level, slot);
        sumUp(level, slot + 1);
    }

    private void sumUp(int level, int slot) {
        if (level == 0) {
            nodes.sumUpLeaf(slot, steps);
        } else {
            nodes.sumUpNode(slot);
        }
    }

    private void dropSteps(int count) {
        lo += count;
        stepCount -= count;
        if (height > 0) {
            nodes.child[path[0]] = lo;
            nodes.size[path[0]] -= count;
        }
    }

    /** Drops the cursor's leaf, which is not the only one, with every node that this empties. */
    private void dropLeaf() {
        stepCount -= hi - lo;
        steps.recycle(lo);
        int level = 0;
        for (; nodes.size[path[level + 1]] == 1; level++) {
            nodes.recycle(path[level]);
        }
        nodes.move(path[level] + 1, path[level], siblingsEnd(level) - path[level] - 1);
        nodes.size[path[level + 1]]--;
        sumUpPath(level + 1);
        while (height > 1 && nodes.size[ROOT] == 1) {
            nodes.pushToNode(ROOT);
            int node = nodes.child[ROOT];
            nodes.move(node, ROOT, 1);
            nodes.recycle(node);
            setHeight(height - 1);
        }
        lift();
    }
}
