package org.slotwise.profile;

import static org.slotwise.profile.Nodes.ROOT;
import static org.slotwise.profile.Profile.NEVER;

/** Queries over ticks and intervals. Each scans the cursor's leaf, and asks the nodes only if that is not enough. */
final class Ranges {
    private final Tree tree;
    private final Steps steps;
    private final Nodes nodes;

    /** The step that a walk from one breakpoint to the next has reached. Only a guess. */
    private int walked;

    Ranges(Tree tree) {
        this.tree = tree;
        steps = tree.steps;
        nodes = tree.nodes;
    }

    int freeAt(long tick) {
        return steps.free[walkTo(tick)];
    }

    long nextBreakpoint(long tick) {
        int next = walkTo(tick) + 1;
        walked = next;
        return next < tree.hi ? steps.times[next] : tree.leafEnd;
    }

    void copyTo(long origin, long[] times, long[] free) {
        int count = 0;
        for (long tick = origin; tick != NEVER; tick = tree.leafEnd) {
            tree.seek(tick);
            System.arraycopy(steps.times, tree.lo, times, count, tree.hi - tree.lo);
            for (int step = tree.lo; step < tree.hi; step++) {
                free[count++] = steps.free[step];
            }
        }
    }

    long firstShortage(long from, long width) {
        int step = steps.firstBelow(stepAt(from), tree.hi, width);
        return step < tree.hi ? Math.max(from, steps.times[step]) : shortageAfterLeaf(width);
    }

    /** Returns the first tick after the cursor's leaf with fewer than {@code width} free. The cursor stays. */
    long shortageAfterLeaf(long width) {
        for (int level = 0; level < tree.height; level++) {
            for (int slot = tree.path[level] + 1, end = tree.siblingsEnd(level); slot < end; slot++) {
                if (nodes.least[slot] < width) {
                    return firstShortageIn(level, slot, width);
                }
            }
        }
        return NEVER;
    }

    long freeSince(long tick, long width) {
        int last = stepAt(tick - 1);
        int step = steps.lastBelow(tree.lo, last + 1, width);
        if (step == last) {
            return tick;
        }
        return step >= tree.lo || tree.height == 0 ? steps.times[step + 1] : freeSinceBeforeLeaf(width);
    }

    int leastFree(long start, long end) {
        tree.seek(start);
        steps.select(tree.lo, tree.hi, start, end);
        return end <= tree.leafEnd ? steps.least : Math.min(steps.least, leastAfterLeaf(end));
    }

    /** Returns the fewest units free from the end of the cursor's leaf until a later {@code end}. The cursor stays. */
    int leastAfterLeaf(long end) {
        int least = Integer.MAX_VALUE;
        for (int level = 0; ; level++) {
            int last = tree.siblingsEnd(level) - 1;
            for (int slot = tree.path[level] + 1; slot <= last; slot++) {
                if (end <= (slot < last ? nodes.start[slot + 1] : tree.pathEnd[level + 1])) {
                    return Math.min(least, leastUntil(level, slot, end));
                }
                least = Math.min(least, nodes.least[slot]);
            }
        }
    }

    /** Tells whether more than {@code limit} units are free at some tick of an interval, in a tree with nodes. */
    boolean exceeds(long start, long end, long limit) {
        return exceeds(tree.height, ROOT, NEVER, start, end, limit);
    }

    private boolean exceeds(int level, int slot, long slotEnd, long start, long end, long limit) {
        if (nodes.most[slot] <= limit) {
            return false;
        }
        int first = nodes.child[slot];
        int last = first + nodes.size[slot] - 1;
        if (level == 0) {
            nodes.pushToLeaf(slot, steps);
            steps.select(first, last + 1, start, end);
            if (steps.first == first && steps.last > last) {
                nodes.most[slot] = steps.most;
            }
            return steps.most > limit;
        }
        nodes.pushToNode(slot);
        for (int below = nodes.childAt(slot, start); below <= last && nodes.start[below] < end; below++) {
            if (exceeds(level - 1, below, below < last ? nodes.start[below + 1] : slotEnd, start, end, limit)) {
                return true;
            }
        }
        if (start <= nodes.start[slot] && slotEnd <= end) {
            nodes.sumUpNode(slot);
        }
        return false;
    }

    private int stepAt(long tick) {
        tree.seek(tick);
        return steps.find(tree.lo, tree.hi, tick);
    }

    private int walkTo(long tick) {
        tree.seek(tick);
        return walked >= tree.lo && walked < tree.hi && steps.times[walked] == tick
                ? walked
                : steps.find(tree.lo, tree.hi, tick);
    }

    private long firstShortageIn(int level, int top, long width) {
        int slot = top;
        for (int above = level; above > 0; above--) {
            nodes.pushToNode(slot);
            slot = nodes.child[slot];
            while (nodes.least[slot] >= width) {
                slot++;
            }
        }
        nodes.pushToLeaf(slot, steps);
        int first = nodes.child[slot];
        return steps.times[steps.firstBelow(first, first + nodes.size[slot], width)];
    }

    private long freeSinceBeforeLeaf(long width) {
        for (int level = 0; level < tree.height; level++) {
            for (int slot = tree.path[level] - 1, first = tree.siblingsStart(level); slot >= first; slot--) {
                if (nodes.least[slot] < width) {
                    return endOfLastShortageIn(level, slot, width);
                }
            }
        }
        return nodes.start[ROOT];
    }

    /** The slot {@code top} has a later sibling. */
    private long endOfLastShortageIn(int level, int top, long width) {
        int slot = top;
        long end = nodes.start[top + 1];
        for (int above = level; above > 0; above--) {
            nodes.pushToNode(slot);
            slot = nodes.child[slot] + nodes.size[slot] - 1;
            while (nodes.least[slot] >= width) {
                end = nodes.start[slot--];
            }
        }
        nodes.pushToLeaf(slot, steps);
        int hi = nodes.child[slot] + nodes.size[slot];
        int next = steps.lastBelow(nodes.child[slot], hi, width) + 1;
        return next < hi ? steps.times[next] : end;
    }

    private int leastUntil(int level, int top, long end) {
        int least = Integer.MAX_VALUE;
        int slot = top;
        for (int above = level; above > 0; above--) {
            nodes.pushToNode(slot);
            int last = nodes.child[slot] + nodes.size[slot] - 1;
            for (slot = nodes.child[slot]; slot < last && nodes.start[slot + 1] < end; slot++) {
                least = Math.min(least, nodes.least[slot]);
            }
        }
        nodes.pushToLeaf(slot, steps);
        for (int step = nodes.child[slot], hi = step + nodes.size[slot]; step < hi && steps.times[step] < end; step++) {
            least = Math.min(least, steps.free[step]);
        }
        return least;
    }
}
