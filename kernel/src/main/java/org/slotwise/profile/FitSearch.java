package org.slotwise.profile;

import static org.slotwise.profile.Profile.NEVER;

/** The search for the earliest slot that fits. */
final class FitSearch {
    /*
     * A full schedule has many holes that are wide enough but too short, so least and most free units prune little.
     * Instead each slot has, for each width class, an upper bound on the longest run of that many free units from any
     * tick in its child, followed past the child's end. The search skips a child whose bound is below the duration.
     *
     * The bounds are lazy. A booking only shortens runs and leaves them alone; a release voids those that it may have
     * broken (Updates); and a search that fails in a child stores what it saw there. So a scan of a leaf is paid for by
     * an earlier change near it, or else is wasted on a hole that suits the class and not the width. Waste is what
     * earns a width a class of its own.
     */

    private static final long NOT_HERE = -1;

    /** How many times over the waste must pay for a new class when it displaces an old one. */
    private static final int DISPLACEMENT_COST = 16;

    private final Tree tree;
    private final Steps steps;
    private final Nodes nodes;
    private final Ranges ranges;
    private int wastedScans;

    // The search in progress.
    private long from;
    private int width;
    private long duration;
    private long latestStart;
    private int neededBound;
    private int widthClass;
    private long classWidth;

    /** Where the run that last went past the end of a leaf ends. The children within it need no scan of their own. */
    private long runEnd;

    FitSearch(Tree tree, Ranges ranges) {
        this.tree = tree;
        this.ranges = ranges;
        steps = tree.steps;
        nodes = tree.nodes;
    }

    long earliestFit(long from, int width, long duration, long latestStart) {
        this.from = from;
        this.width = width;
        this.duration = duration;
        this.latestStart = latestStart;
        long start = tree.height == 0 ? fitInLeaf() : searchTree();
        return start == NOT_HERE || start > latestStart ? NEVER : start;
    }

    private long searchTree() {
        WidthClasses classes = nodes.classes;
        widthClass = classes.rankOf(width);
        classes.noteUse(widthClass);
        classWidth = classes.widthAt(widthClass);
        neededBound = Nodes.boundOf(duration);
        runEnd = 0;
        long start = from > nodes.start[Nodes.ROOT] ? searchOnFromLeaf() : walk(tree.height - 1, enter(tree.height));
        if (classWidth != width && wastedScans > nodes.slotsInUse() * (classes.isFull() ? DISPLACEMENT_COST : 1)) {
            wastedScans = 0;
            nodes.addClass(width);
        }
        return start;
    }

    /** Starts at the bottom, since a search from within the plan mostly follows one that ended near there. */
    private long searchOnFromLeaf() {
        tree.seek(from);
        for (int level = tree.height; level > 0; level--) {
            enter(level);
        }
        long start = nodes.bound(tree.path[0], widthClass) < neededBound ? NOT_HERE : fitInLeaf();
        return start != NOT_HERE ? start : walk(0, tree.path[0] + 1);
    }

    /** Goes depth first from a slot that does not start before the search does, with the cursor's path as its stack. */
    private long walk(int firstLevel, int firstSlot) {
        tree.lift();
        int level = firstLevel;
        int slot = firstSlot;
        while (level < tree.height) {
            int parent = tree.path[level + 1];
            int end = nodes.child[parent] + nodes.size[parent];
            slot = nodes.firstThatMayHold(slot, end, widthClass, neededBound);
            if (slot == end) {
                nodes.sumUpBounds(parent, widthClass);
                level++;
                slot = parent + 1;
            } else if (nodes.start[slot] > latestStart) {
                return NEVER;
            } else if (!isWorthEntering(level, slot, end)) {
                slot++;
            } else if (level > 0) {
                slot = enter(level--);
            } else {
                tree.land();
                long start = searchLeaf();
                if (start != NOT_HERE) {
                    return start;
                }
                tree.lift();
                slot++;
            }
        }
        return NOT_HERE;
    }

    /** Makes the bounds in the node below the path's slot fit to be read, and returns its first slot. */
    private int enter(int level) {
        int parent = tree.path[level];
        nodes.pushToNode(parent);
        nodes.refresh(parent, tree.pathEnd[level], widthClass);
        return nodes.child[parent];
    }

    /** Puts a slot on the path, and bounds its holes from the nodes alone if that rules it out. */
    private boolean isWorthEntering(int level, int slot, int siblingsEnd) {
        if (nodes.most[slot] < classWidth) {
            nodes.tighten(slot, widthClass, 0);
            return false;
        }
        long end = slot + 1 < siblingsEnd ? nodes.start[slot + 1] : tree.pathEnd[level + 1];
        if (end <= runEnd && runEnd - nodes.start[slot] < duration) {
            nodes.tighten(slot, widthClass, Nodes.boundOf(runEnd - nodes.start[slot]));
            return false;
        }
        tree.path[level] = slot;
        tree.pathEnd[level] = end;
        return end - nodes.start[slot] >= duration || !isCutShort(level);
    }

    /** As {@link Nodes#refresh} for one child, but looks past the end of its node. */
    private boolean isCutShort(int childLevel) {
        int child = tree.path[childLevel];
        long start = nodes.start[child];
        for (int level = childLevel; level < tree.height; level++) {
            int last = tree.siblingsEnd(level) - 1;
            for (int slot = tree.path[level] + 1; slot <= last; slot++) {
                long length = (slot < last ? nodes.start[slot + 1] : tree.pathEnd[level + 1]) - start;
                if (length >= duration || start + length == NEVER) {
                    return false;
                }
                if (nodes.least[slot] < classWidth) {
                    nodes.tighten(child, widthClass, Nodes.boundOf(length));
                    return true;
                }
            }
        }
        return false;
    }

    /** Walks the runs at the width of the class, and looks closer only at those that are long enough. */
    private long searchLeaf() {
        int lo = tree.lo;
        int hi = tree.hi;
        long[] times = steps.times;
        long wide = steps.wideEnough(lo, hi, classWidth);
        long longest = 0;
        for (long firsts = wide & ~(wide << 1), lasts = wide & ~(wide >>> 1); firsts != 0; ) {
            int first = lo + Long.numberOfTrailingZeros(firsts);
            int next = lo + Long.numberOfTrailingZeros(lasts) + 1;
            long length = next < hi ? times[next] - times[first] : lengthPastLeaf(times[first]);
            if (length >= duration) {
                long start = fitInRun(first, next);
                if (start != NOT_HERE) {
                    return start;
                }
            }
            longest = Math.max(longest, length);
            firsts &= firsts - 1;
            lasts &= lasts - 1;
        }
        if (longest >= duration && classWidth != width) {
            wastedScans++;
        }
        nodes.tighten(tree.path[0], widthClass, Nodes.boundOf(longest));
        return NOT_HERE;
    }

    private long fitInLeaf() {
        return fitAmong(steps.find(tree.lo, tree.hi, from), tree.hi);
    }

    private long fitInRun(int first, int next) {
        if (classWidth != width) {
            return fitAmong(first, next);
        }
        steps.lastFit = first;
        return steps.times[first];
    }

    private long lengthPastLeaf(long start) {
        long end = tree.leafEnd - start >= duration ? NEVER : ranges.shortageAfterLeaf(classWidth);
        if (end == NEVER) {
            return NEVER;
        }
        runEnd = end;
        return end - start;
    }

    /** Returns the first fit that starts in the steps {@code [first, end)}; step {@code end} is too narrow or absent. */
    private long fitAmong(int first, int end) {
        long[] times = steps.times;
        int[] free = steps.free;
        for (int step = first; step < end; step++) {
            if (free[step] < width) {
                continue;
            }
            long start = Math.max(from, times[step]);
            if (start > latestStart) {
                return NEVER;
            }
            steps.lastFit = step;
            do {
                if (++step == tree.hi) {
                    return fitsPastLeaf(start) ? start : NOT_HERE;
                }
                if (times[step] - start >= duration) {
                    return start;
                }
            } while (free[step] >= width);
        }
        return NOT_HERE;
    }

    private boolean fitsPastLeaf(long start) {
        if (tree.leafEnd - start >= duration) {
            return true;
        }
        long end = ranges.shortageAfterLeaf(width);
        return end == NEVER || end - start >= duration;
    }
}
