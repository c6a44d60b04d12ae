package org.slotwise.job;

/**
 * The nodes of a scheduler's machine. They are numbered from 0 in the order in which they were added, and a number is
 * never used again. A scheduler takes up to 2^20 nodes in its life. Hosts do not implement this.
 *
 * <p>A change that takes time from a node moves the plans that touch it, at the cost of a repair, and the listener hears
 * of each guarantee that breaks. Running jobs run on. If a node fails, {@link #drain} it, and cancel or requeue the
 * {@linkplain #jobsOn jobs on it} before the next dispatch.
 */
public interface Nodes {
    /** The number of nodes that have been added, removed ones included. O(1). */
    int size();

    /** A node's name, amounts, labels and domain. O(1). */
    Node get(int node);

    /**
     * A node's state at {@code tick}, now or later, by the outages that are known now. Linear in the node's outages.
     */
    NodeState state(int node, long tick);

    /** The number of the node with this name, or -1 if there is none or it has been removed. O(1). */
    int indexOf(String name);

    /**
     * Adds a node, and returns its number. Linear in the number of ticks at which the plan changes.
     *
     * @throws IllegalArgumentException if its name is taken, or is that of a removed node on which jobs still run; or
     *     if it has a pool that does not lie on nodes. To keep a pool for later nodes, give it the size 0 in the
     *     builder
     */
    int add(Node node);

    /**
     * Changes a node's labels and amounts in place. Its outages stay, and its running jobs run on even if they no
     * longer fit. Planned jobs that it no longer suits move. Linear in the live jobs, and a repair.
     *
     * @throws IllegalArgumentException if the name or the domain differs, or it has a pool that does not lie on nodes
     */
    void update(int node, Node changed);

    /** As {@link #drain}, but for good. A new job is rejected unless it fits the nodes that remain. */
    void remove(int node);

    /**
     * Starts no more jobs on a node until it is {@linkplain #resume resumed}. Call it for a node that has failed, too.
     */
    void drain(int node);

    /**
     * Ends a node's drain. It also ends an outage that has begun and whose end is {@code Long.MAX_VALUE}. Its other
     * outages stay.
     */
    void resume(int node);

    /**
     * Adds an outage: no job is planned on the node over [from, until). Outages may overlap. One from now until
     * {@code Long.MAX_VALUE} is a {@link #drain}, so the state is DRAINED and not DOWN.
     */
    void takeDown(int node, long from, long until);

    /**
     * Cancels a node's outages over [from, until). That ends a drain only if {@code until} is {@code Long.MAX_VALUE}.
     */
    void bringUp(int node, long from, long until);

    /**
     * Passes to {@code visitor} the nodes that a job holds, or is planned to start on. It is safe within {@code
     * onStart} and {@code onResume}. A later call may move a planned job. For a planned job whose start is not yet
     * known, it passes no nodes. Allocates nothing. O(its nodes).
     *
     * @throws IllegalStateException if the job is held or queued. Best-effort jobs wait in a queue unless the policy is
     *     conservative or slack
     */
    void of(long job, NodeVisitor visitor);

    /**
     * Passes the jobs that hold units of a node to {@code visitor}, in order of submission, each with the tick at which
     * it last started or resumed. The visitor may finish, cancel or requeue them. Linear in the bookings on a block of
     * 64 nodes.
     */
    void jobsOn(int node, JobVisitor visitor);

    /**
     * As {@code Scheduler.adoptRunning}, on given nodes. Never refused, even if the job overbooks them or they do not
     * suit it. O(its chunks), or a repair.
     *
     * @param nodeOfEachChunk as many node numbers as the request has chunks
     */
    long adoptRunning(Request request, long start, int... nodeOfEachChunk);

    /**
     * As {@code Scheduler.adoptPlanned}, on the nodes that {@link #of} gave. Never refused: if those are taken or do
     * not suit the job it gets others, and the listener hears of each guarantee that breaks. O(its chunks), or a
     * repair.
     *
     * @param nodeOfEachChunk as many node numbers as the request has chunks
     */
    long adoptPlanned(Request request, long start, int... nodeOfEachChunk);
}
