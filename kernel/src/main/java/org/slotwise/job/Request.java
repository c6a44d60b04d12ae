package org.slotwise.job;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slotwise.util.Require;

/**
 * What one job asks for. The scheduler copies what it needs, so a host can {@link #clear} and fill one request again
 * and again, and allocate nothing. Each setter returns this request, and throws {@link IllegalArgumentException} for a
 * value out of range. Every method is O(1). Times are ticks.
 */
public final class Request {
    /** A limit or deadline that never comes. */
    public static final long UNLIMITED = Long.MAX_VALUE;

    static final int LAST_POOL = 63;

    private static final int ANY_END = 1;
    private static final int MEMBER = 2;

    private long width;
    private long limit;
    private long earliest;
    private long deadline;
    private long submitted;
    private long tag;
    private long key;
    private long tickets;
    private int priority;
    private @Nullable Kind kind;
    private Preemption preemption = Preemption.NONE;
    private long[] needs = {};

    /** Each prerequisite, and then its flags. */
    private long[] prerequisites = {};

    private int prerequisiteCount;
    private int account;
    private int chunks;
    private boolean spread;
    private boolean exclusive;
    private boolean together;
    private String where = "";

    /** A request with every default. */
    public Request() {
        clear();
    }

    /** Goes back to the defaults: a best-effort job of one unit, unlimited, not preemptible. */
    public Request clear() {
        width = 1;
        limit = UNLIMITED;
        earliest = -1;
        deadline = UNLIMITED;
        submitted = UNLIMITED;
        tag = 0;
        key = 0;
        tickets = 1;
        priority = 0;
        kind = null;
        preemption = Preemption.NONE;
        Arrays.fill(needs, 0);
        prerequisiteCount = 0;
        account = -1;
        chunks = 1;
        spread = false;
        exclusive = false;
        together = false;
        where = "";
        return this;
    }

    /**
     * Sets how many units the job holds while it runs, at least 1. On nodes, they are all on one node unless the job
     * has several {@linkplain #chunks(int) chunks}.
     */
    public Request width(long units) {
        width = Require.atLeast(units, 1, "width");
        return this;
    }

    /** How many units the job holds while it runs. */
    public long width() {
        return width;
    }

    /**
     * Sets how long the job is planned to run: at least 1 tick, or {@link #UNLIMITED}, the default. Give an estimate if
     * you have no bound: the scheduler does not end a job for running longer. An unlimited job is planned to hold its
     * units for ever, so it can meet no deadline, and a job that needs those units gets no planned start or promise, or
     * is rejected if it is guaranteed.
     */
    public Request limit(long ticks) {
        limit = Require.atLeast(ticks, 1, "limit");
        return this;
    }

    /** How long the job is planned to run. */
    public long limit() {
        return limit;
    }

    /** Sets the first tick at which the job may start; the default, -1, is now. A reservation starts exactly then. */
    public Request earliest(long tick) {
        earliest = Require.atLeast(tick, -1, "earliest");
        return this;
    }

    /** The first tick at which the job may start, or -1 for the tick of its submission. */
    public long earliest() {
        return earliest;
    }

    /**
     * Sets the tick by which the job should finish; finishing at that tick is in time. Set a {@link #kind(Kind) kind}
     * too: with {@link Kind#DEADLINE} the deadline is guaranteed, and with {@link Kind#BEST_EFFORT} it only measures
     * {@linkplain Urgency urgency}. Submitting a deadline without a kind throws, unless the policy preempts by
     * deadline.
     */
    public Request deadline(long tick) {
        deadline = Require.atLeast(tick, 0, "deadline");
        return this;
    }

    /** The tick by which the job should finish, or {@link #UNLIMITED}. */
    public long deadline() {
        return deadline;
    }

    /**
     * Sets when the job was first submitted, for a host that restarts. Its wait counts from then; by default, from now.
     * The order of submission is still that of the calls, so add such jobs oldest first.
     */
    public Request submitted(long tick) {
        submitted = Require.atLeast(tick, 0, "submitted");
        return this;
    }

    /** When the job was first submitted, or {@link #UNLIMITED} for the tick of this submission. */
    public long submitted() {
        return submitted;
    }

    /** Sets the host's own id for the job, which every call of the {@link Listener} passes back. */
    public Request tag(long value) {
        tag = value;
        return this;
    }

    /** The host's own id for the job. */
    public long tag() {
        return tag;
    }

    /** Sets the job's place in the queue under the policy host-order: smaller goes first. Other policies ignore it. */
    public Request key(long value) {
        key = value;
        return this;
    }

    /** The job's place in the host's own queue order. */
    public long key() {
        return key;
    }

    /** Sets the tickets that the job starts with under the policy lottery, from 1 to 2^31 - 1. Others ignore them. */
    public Request tickets(long count) {

        tickets = Require.range(count, 1, Integer.MAX_VALUE, "tickets");
        return this;
    }

    /** The job's first lottery tickets. */
    public long tickets() {
        return tickets;
    }

    /**
     * Sets the priority: smaller is more urgent, and the default is 0. It counts under the policies multi-queue, ahp,
     * fair-share and slack, under preemption by priority, and within a quota. Otherwise it has no effect.
     */
    public Request priority(int value) {
        priority = value;
        return this;
    }

    /** The priority. */
    public int priority() {
        return priority;
    }

    /** Sets whether the job is best effort, as it is if no kind is set, or which guarantee it asks for. */
    public Request kind(Kind value) {
        kind = Objects.requireNonNull(value, "kind");
        return this;
    }

    /** The kind that was set, or else {@link Kind#BEST_EFFORT}. */
    public Kind kind() {
        return kind == null ? Kind.BEST_EFFORT : kind;
    }

    /** Whether a kind has been set. If not, the job is best effort. */
    public boolean hasKind() {
        return kind != null;
    }

    /** Sets what the scheduler may do to the job while it runs. */
    public Request preemption(Preemption value) {
        preemption = Objects.requireNonNull(value, "preemption");
        return this;
    }

    /** What the scheduler may do to the job while it runs. */
    public Preemption preemption() {
        return preemption;
    }

    /**
     * Sets how much the whole job holds of a pool besides the units. Those pools are numbered from 1 to 63, in the
     * builder's order.
     */
    public Request need(int pool, long amount) {
        Require.range(pool, 1, LAST_POOL, "the number of a further pool");
        Require.atLeast(amount, 0, "need");
        if (pool > needs.length) {
            needs = Arrays.copyOf(needs, pool);
        }
        needs[pool - 1] = amount;
        return this;
    }

    /** How much the job holds of a pool; pool 0 is the units, so that is the width. */
    public long need(int pool) {
        if (Require.atLeast(pool, 0, "the pool") == 0) {
            return width;
        }
        return pool <= needs.length ? needs[pool - 1] : 0;
    }

    /** The highest pool of which the job needs anything: 0 if it needs only units. O(pools). */
    public int lastPool() {
        int pool = needs.length;
        while (pool > 0 && needs[pool - 1] == 0) {
            pool--;
        }
        return pool;
    }

    /**
     * Cuts the job into {@code count} equal chunks, each of which must lie on one node; the default is 1. Chunks may
     * share a node unless {@link #spread(boolean) spread}, so {@code width(64).chunks(64)} is 64 units anywhere. The
     * width and the needs are those of the whole job, and must be multiples of {@code count}. A machine without nodes
     * ignores this, and {@code spread}, {@code exclusive}, {@code together} and {@code where} too.
     */
    public Request chunks(int count) {
        chunks = (int) Require.atLeast(count, 1, "chunks");
        return this;
    }

    /** The number of chunks. */
    public int chunks() {
        return chunks;
    }

    /** Sets whether each chunk must be on a different node; by default, not. */
    public Request spread(boolean value) {
        spread = value;
        return this;
    }

    /** Whether a node gets at most one chunk. */
    public boolean spread() {
        return spread;
    }

    /** Sets whether the job shares its nodes with no other job; by default it does share them. */
    public Request exclusive(boolean value) {
        exclusive = value;
        return this;
    }

    /** Whether the job shares its nodes with no other job. */
    public boolean exclusive() {
        return exclusive;
    }

    /** Sets whether all the job's nodes must be in one {@linkplain Node#withDomain domain}; by default, not. */
    public Request together(boolean value) {
        together = value;
        return this;
    }

    /** Whether all the job's nodes are in one domain. */
    public boolean together() {
        return together;
    }

    /**
     * Restricts the job to the nodes that meet every condition in {@code conditions}, which are separated by white
     * space. Each is one or more labels or node names separated by {@code |}, of which a node must have one. So {@code
     * "ib a100|h100"} means ib and either a100 or h100. The default, with none, allows all nodes. Submitting the job
     * may scan every node, unless a live job has the same conditions.
     */
    public Request where(String conditions) {
        where = Objects.requireNonNull(conditions, "where");
        return this;
    }

    /** The conditions that the job's nodes must meet. */
    public String where() {
        return where;
    }

    /** Sets the leaf of {@link Accounts} that the job is charged to. With -1, the default, it is {@code "default"}. */
    public Request account(int leaf) {
        account = (int) Require.atLeast(leaf, -1, "the account");
        return this;
    }

    /** The account that the job is charged to, or -1. */
    public int account() {
        return account;
    }

    /**
     * Adds a prerequisite: the job starts only once {@code job} has finished, and is cancelled if {@code job} is. The
     * handle may be stale, or {@code Scheduler.REJECTED}. If that job has finished already, the prerequisite is met. If
     * it was cancelled or rejected, or ended so long ago that the scheduler no longer knows how, the request is
     * rejected. The scheduler remembers at least the last million endings.
     */
    public Request after(long job) {
        return with(Require.atLeast(job, -1, "a prerequisite's handle"), 0);
    }

    /** As {@link #after}, but any ending meets the prerequisite, also a cancellation or a rejection. */
    public Request afterAny(long job) {
        return with(Require.atLeast(job, -1, "a prerequisite's handle"), ANY_END);
    }

    /** As {@link #after}, for the member at this index of the workflow that the request is submitted in. */
    public Request afterMember(int index) {
        return with(Require.atLeast(index, 0, "a member's index"), MEMBER);
    }

    /** As {@link #afterAny}, for a member of the same workflow. */
    public Request afterAnyMember(int index) {
        return with(Require.atLeast(index, 0, "a member's index"), MEMBER | ANY_END);
    }

    /** The number of prerequisites that have been added. */
    public int prerequisites() {
        return prerequisiteCount;
    }

    /** The handle, or for a member its index, of prerequisite {@code number}, counted from 0 in the order of adding. */
    public long prerequisite(int number) {
        return prerequisites[2 * known(number)];
    }

    /** Whether prerequisite {@code number} is a member of the same workflow. */
    public boolean isMember(int number) {
        return (prerequisites[2 * known(number) + 1] & MEMBER) != 0;
    }

    /** Whether prerequisite {@code number} is met by any ending, as with {@link #afterAny}. */
    public boolean isAnyEnd(int number) {
        return (prerequisites[2 * known(number) + 1] & ANY_END) != 0;
    }

    private Request with(long prerequisite, int flags) {
        if (2 * prerequisiteCount == prerequisites.length) {
            prerequisites = Arrays.copyOf(prerequisites, Math.max(4, 2 * prerequisites.length));
        }
        prerequisites[2 * prerequisiteCount] = prerequisite;
        prerequisites[2 * prerequisiteCount++ + 1] = flags;
        return this;
    }

    private int known(int number) {
        if (Require.atLeast(number, 0, "a prerequisite's number") >= prerequisiteCount) {
            throw new IllegalArgumentException(
                    "the request has " + prerequisiteCount + " prerequisites, so none is number " + number);
        }
        return number;
    }
}
