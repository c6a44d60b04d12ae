package org.slotwise.profile;

/**
 * The sizes at which a tree changes form. Tests shrink them to reach many levels with few steps.
 *
 * @param rootSteps the most steps in a root that is a leaf
 * @param leafSteps the most steps in any other leaf; from 4 to {@link Steps#BLOCK}
 * @param fanOut the most children of a node; from 4 to {@link Nodes#BLOCK}
 * @param classes the most width classes; from 2 to {@link WidthClasses#MOST}
 */
record Shape(int rootSteps, int leafSteps, int fanOut, int classes) {
    static final Shape DEFAULT = new Shape(512, Steps.BLOCK, Nodes.BLOCK, WidthClasses.MOST);

    /** Returns how many calls scan a long leaf that was loaded whole before its index is built. */
    int callsAsLeaf() {
        return rootSteps / 16 + 1;
    }

    /** Returns the size at which a tree becomes one leaf again: far enough below its first split not to flutter. */
    int gatherSteps() {
        return rootSteps / 2;
    }
}
