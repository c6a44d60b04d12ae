package org.slotwise.job;

/**
 * The nodes of a scheduler's machine. They are numbered from 0 in the order in which they were added, and a number is
 * never used again. A scheduler takes up to 2^20 nodes in its life. Hosts do not implement this.
 *
 * <p>A change that takes time from a node moves the plans that touch it, at the cost of a repair, and the listener hears
 * of each guarantee that breaks. Running jobs run on: cancel or requeue those that died with the node.
 */
public interface Nodes {
    /** The number of nodes that have been added, removed ones included. O(1). */
    int size();

    /** What a node has. O(1). */
    Node get(int node);

    /** The number of the node with this name, or -1 if there is none or it has been removed. O(1). */
    int indexOf(String name);

    /**
     * Adds a node, and returns its number. Linear in the breakpoints of the plan.
     *
     * @throws IllegalArgumentException if its name is taken, or it has a pool that does not lie on nodes
     */
    int add(Node node);

    /** Drains a node for good. A new job is rejected unless it fits the nodes that remain. */
    void remove(int node);

    /** Starts nothing more on a node until it is {@linkplain #bringUp brought up}. Also the call for one that has failed. */
    void drain(int node);

    /** Plans nothing on a node over [from, until). Where outages overlap it is simply down. */
    void takeDown(int node, long from, long until);

    /** Puts a node in service over [from, until), whatever took it down. */
    void bringUp(int node, long from, long until);

    /** Shows the nodes of a job that holds units. Allocates nothing. O(its nodes). */
    void of(long job, NodeVisitor visitor);

    /** Shows the jobs that hold units of a node, in order of submission. The visitor may end them. O(running jobs). */
    void jobsOn(int node, JobVisitor visitor);

    /**
     * Enters a job that has been running since {@code start}, and returns its handle. Never refused, even if it overbooks
     * its nodes or they do not meet its terms. O(its chunks), or a repair.
     *
     * @param nodeOfEachChunk as many as the request has chunks
     */
    long adoptRunning(Request request, long start, int... nodeOfEachChunk);
}
