package org.slotwise.engine.placement;

import org.slotwise.engine.nodes.NodeTable;

/**
 * A tree whose leaves are the blocks of nodes. Its vertices, leaves too, are called <i>branches</i>, and are numbered
 * as in a heap. It leaves out blocks whose nodes have all been removed.
 */
final class BlockTree {
    static final int ROOT = 0;

    private static final int FAN_OUT = 4;

    /** For each inner branch, a bit for each child that has nodes. */
    private int[] children = new int[1];

    int branches() {
        return children.length * FAN_OUT + 1;
    }

    int blocks() {
        return branches() - children.length;
    }

    boolean isBlock(int branch) {
        return branch >= children.length;
    }

    int block(int branch) {
        return branch - children.length;
    }

    int leaf(int block) {
        return children.length + block;
    }

    int children(int branch) {
        return children[branch];
    }

    /** The first child of {@code branch} that has a bit in the mask {@code some}. */
    static int child(int branch, int some) {
        return branch * FAN_OUT + 1 + Integer.numberOfTrailingZeros(some);
    }

    static int parent(int branch) {
        return (branch - 1) / FAN_OUT;
    }

    /** Whether a branch has enough siblings for its misses to add much to those of its parent. */
    boolean keepsMisses(int branch) {
        return Integer.bitCount(children[parent(branch)]) > 2;
    }

    void setHasNodes(int block, boolean value) {
        boolean has = value;
        for (int branch = leaf(block); branch != ROOT; branch = parent(branch)) {
            int bit = 1 << (branch - 1) % FAN_OUT;
            children[parent(branch)] = has ? children[parent(branch)] | bit : children[parent(branch)] & ~bit;
            has = children[parent(branch)] != 0;
        }
    }

    /** Adds a level, which numbers the branches anew. */
    void deepen(NodeTable table) {
        children = new int[branches()];
        for (int block = 0; block < table.blocks(); block++) {
            setHasNodes(block, table.present(block) != 0);
        }
    }
}
