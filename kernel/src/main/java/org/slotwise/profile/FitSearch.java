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
    private int rank;
    private int widthClass;
    private long classWidth;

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
        long start = tree.height == 0 ? fitAmong(steps.find(tree.lo, tree.hi, from), tree.hi) : searchTree();
        return start == NOT_HERE || start > latestStart ? NEVER : start;
    }

    private long searchTree() {
        WidthClasses classes = nodes.classes;
        rank = classes.rankOf(width);
        classes.noteUse(rank);
        widthClass = classes.idAt(rank);
        classWidth = classes.widthAt(rank);
        neededBound = Nodes.boundOf(duration);
        tree.lift();
        long start = searchNode(tree.height);
        if (classWidth != width && wastedScans > nodes.slotsInUse() * (classes.isFull() ? DISPLACEMENT_COST : 1)) {
            wastedScans = 0;
            rank = classes.add(width);
            nodes.inheritBounds(classes.idAt(rank - 1), classes.idAt(rank));
        }
        return start;
    }

    private long searchNode(int level) {
        int parent = tree.path[level];
        nodes.pushToNode(parent);
        int first = nodes.child[parent];
        int end = first + nodes.size[parent];
        int row = Nodes.boundIndex(first, widthClass) - first;
        long bit = 1L << widthClass;
        int[] bounds = nodes.bounds;
        long[] stale = nodes.stale;
        for (int slot = from > nodes.start[first] ? nodes.childAt(parent, from) : first; slot < end; slot++) {
            if (bounds[row + slot] >= neededBound || (stale[slot] & bit) != 0) {
                long start = searchChild(level - 1, slot, slot + 1 < end ? nodes.start[slot + 1] : tree.pathEnd[level]);
                if (start != NOT_HERE) {
                    return start;
                }
            }
        }
        int longest = 0;
        long anyStale = 0;
        for (int slot = first; slot < end; slot++) {
            longest = Math.max(longest, bounds[row + slot]);
            anyStale |= stale[slot];
        }
        if ((anyStale & bit) == 0) {
            tighten(parent, longest);
        }
        return NOT_HERE;
    }

    private long searchChild(int level, int slot, long end) {
        long start = nodes.start[slot];
        if (start > latestStart) {
            return NEVER;
        }
        tree.path[level] = slot;
        tree.pathEnd[level] = end;
        tree.lift();
        if (end - start < duration && isCutShort(level)) {
            return NOT_HERE;
        }
        if (level > 0) {
            return searchNode(level);
        }
        tree.land();
        return searchLeaf();
    }

    /**
     * Bounds a child's holes without entering it: no run passes the end of the next child that has a shortage. This
     * spares the scans where steps are so dense that one job covers many leaves.
     */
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
                    tighten(child, Nodes.boundOf(length));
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
            if (length >= duration && (next == hi || times[next] > from)) {
                long start = fitInRun(first, next);
                if (start != NOT_HERE) {
                    return start;
                }
            }
            longest = Math.max(longest, length);
            firsts &= firsts - 1;
            lasts &= lasts - 1;
        }
        if (longest >= duration && from <= times[lo] && classWidth != width) {
            wastedScans++;
        }
        tighten(tree.path[0], Nodes.boundOf(longest));
        return NOT_HERE;
    }

    /** A bound holds for the wider classes too, which spares each of them a scan of its own. */
    private void tighten(int slot, int bound) {
        nodes.setBound(slot, widthClass, bound);
        for (int wider = rank + 1; wider < nodes.classes.count(); wider++) {
            int id = nodes.classes.idAt(wider);
            if (nodes.bound(slot, id) <= bound) {
                return;
            }
            nodes.setBound(slot, id, bound);
        }
    }

    private long fitInRun(int first, int next) {
        if (from > steps.times[first]) {
            return fitAmong(steps.find(first, next, from), next);
        }
        if (classWidth != width) {
            return fitAmong(first, next);
        }
        steps.lastFit = first;
        return steps.times[first];
    }

    private long lengthPastLeaf(long start) {
        long end = tree.leafEnd - start >= duration ? NEVER : ranges.shortageAfterLeaf(classWidth);
        return end == NEVER ? NEVER : end - start;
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
