package org.slotwise.job;

/** Receives the nodes of a job, in ascending order. */
@FunctionalInterface
public interface NodeVisitor {
    /** The job has this many of its chunks on a node. */
    void node(int node, int chunks);
}
