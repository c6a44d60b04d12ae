package org.slotwise.bench.baseline;

/** A trace on nodes of cores and GPUs. A job's width is cut into equal chunks, of which a node takes at most one. */
public final class NodeTrace {
    public final int coresOfANode;
    public final int[] gpusOfNode;
    public final Trace jobs;
    public final int[] chunks;
    public final int[] gpusOfAChunk;

    public NodeTrace(int nodes, int coresOfANode, int size) {
        this.coresOfANode = coresOfANode;
        gpusOfNode = new int[nodes];
        jobs = new Trace(nodes * coresOfANode, size);
        chunks = new int[size];
        gpusOfAChunk = new int[size];
    }
}
