package org.slotwise.profile;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.slotwise.profile.Profile.NEVER;

import java.util.Arrays;

/** Checks the figures of every node against the model, since a wrong one may go long unseen by queries. */
final class TreeCheck {
    private final Nodes nodes;
    private final long[] times;
    private final long[] free;

    private TreeCheck(Tree tree, MapProfile model) {
        nodes = tree.nodes;
        times = model.steps.keySet().stream().mapToLong(Long::longValue).toArray();
        free = model.steps.values().stream().mapToLong(Long::longValue).toArray();
    }

    static void verify(Tree tree, MapProfile model) {
        if (tree.height > 0) {
            TreeCheck check = new TreeCheck(tree, model);
            for (int rank = 0; rank < tree.nodes.classes.count(); rank++) {
                long[] runs = check.runs(tree.nodes.classes.widthAt(rank));
                int end = check.verify(tree.height, Nodes.ROOT, 0, rank, runs);
                assertEquals(model.steps.size(), end, "steps in the leaves");
            }
        }
    }

    static int leaves(Tree tree) {
        return leaves(tree.nodes, tree.height, Nodes.ROOT);
    }

    private static int leaves(Nodes nodes, int level, int slot) {
        if (level == 0) {
            return 1;
        }
        int count = 0;
        for (int i = 0; i < nodes.size[slot]; i++) {
            count += leaves(nodes, level - 1, nodes.child[slot] + i);
        }
        return count;
    }

    private long[] runs(long width) {
        long[] runs = new long[times.length];
        long end = NEVER;
        for (int step = times.length - 1; step >= 0; step--) {
            end = free[step] < width ? times[step] : end;
            runs[step] = end == NEVER ? NEVER : end - times[step];
        }
        return runs;
    }

    private int verify(int level, int slot, int first, int widthClass, long[] runs) {
        int end = first;
        if (level == 0) {
            end += nodes.size[slot];
        } else {
            nodes.pushToNode(slot);
            for (int i = 0; i < nodes.size[slot]; i++) {
                end = verify(level - 1, nodes.child[slot] + i, end, widthClass, runs);
            }
        }
        if (widthClass == 0) {
            assertEquals(times[first], nodes.start[slot], "start");
            assertEquals(Arrays.stream(free, first, end).min().orElseThrow(), nodes.least[slot], "least");
            assertTrue(Arrays.stream(free, first, end).max().orElseThrow() <= nodes.most[slot], "most");
        }
        for (int step = first; step < end; step++) {
            assertTrue(Nodes.boundOf(runs[step]) <= nodes.bound(slot, widthClass), "hole bound");
        }
        return end;
    }
}
