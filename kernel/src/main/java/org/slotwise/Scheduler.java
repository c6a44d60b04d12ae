package org.slotwise;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.slotwise.engine.Engine;
import org.slotwise.engine.base.Machine;
import org.slotwise.engine.base.Timing;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.snapshot.Forecast;
import org.slotwise.engine.snapshot.Snapshot;
import org.slotwise.job.Accounts;
import org.slotwise.job.Explanation;
import org.slotwise.job.JobState;
import org.slotwise.job.JobVisitor;
import org.slotwise.job.Listener;
import org.slotwise.job.Node;
import org.slotwise.job.NodePlacement;
import org.slotwise.job.Nodes;
import org.slotwise.job.Quote;
import org.slotwise.job.Refusal;
import org.slotwise.job.Request;
import org.slotwise.job.UnitVisitor;
import org.slotwise.util.Require;

/**
 * Decides when jobs run on one machine. Your program, the <i>host</i>, owns the clock and runs the jobs. The
 * {@linkplain org.slotwise/ front page} lists the few methods that a first host needs, and defines the words used here.
 *
 * <p>Within each tick the host calls {@link #advanceTo}, then {@link #finish} and {@link #cancel}, then
 * {@link #submit}, then {@link #dispatch}. It comes back no later than {@link #nextEvent}. Another order of calls keeps
 * every guarantee, but may give other starts. A scheduler is not thread-safe: let one thread own it.
 *
 * <p>A parameter {@code job} is the handle that {@link #submit} returned. It is never negative, and goes stale when the
 * job ends. An exception means misuse and leaves the state as it was: {@link IllegalArgumentException} for a bad value
 * or a stale handle, {@link IllegalStateException} for a job in the wrong state, a feature that the builder did not ask
 * for, or a change from within the listener. Only an exception that the {@link Listener} itself throws comes after the
 * change has been made. A change with {@code force} always returns true, and calls {@link Listener#onBroken} for each
 * guarantee that it breaks.
 *
 * <p>In the costs, n is the number of live jobs. Nothing is allocated in steady state, except by {@link #quote},
 * {@link #explain}, {@link #terms}, {@link #policy}, {@link #jobs}, {@link #forecast} and {@link #snapshot}.
 */
public final class Scheduler {
    /** What {@link #submit} returns in place of a handle for a job that it does not accept. */
    public static final long REJECTED = -1;

    /** Stands for a time that is unknown or does not come, as when there is no next event or no planned start. */
    public static final long NEVER = Long.MAX_VALUE;

    private final Engine engine;

    private Scheduler(Engine engine) {
        this.engine = engine;
    }

    /** Returns a new builder. Only its capacity or its nodes must be set. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Rebuilds a scheduler from a {@link #snapshot} of this or an earlier version. It decides exactly as the original
     * would have, and the snapshot's handles stay valid. Discard handles that were issued after the snapshot: it will
     * issue the same numbers again. The {@linkplain org.slotwise/ front page} says how to catch up. O(n log n).
     *
     * @throws IllegalArgumentException if the bytes are truncated, damaged, not a snapshot, or of a later version
     */
    public static Scheduler restore(byte[] snapshot, Listener listener) {
        return new Scheduler(Snapshot.read(snapshot, Objects.requireNonNull(listener, "listener")));
    }

    /** The current tick, 0 at first. O(1). */
    public long now() {
        return engine.now();
    }

    /**
     * Moves the clock to {@code tick}, which may be any distance ahead, but not in the past or {@link #NEVER}. Starts
     * no job: only {@link #dispatch} does, and late if the host has passed {@link #nextEvent}. Amortised O(1).
     */
    public void advanceTo(long tick) {
        engine.advanceTo(tick);
    }

    /**
     * Accepts a job and returns its handle; or returns {@link #REJECTED} and sets {@link #refusal}. A guaranteed job is
     * rejected if no room is found for it in time. A best-effort job is rejected only if it could never run: it is too
     * large for the machine, the nodes that suit it or its {@linkplain Accounts#setQuota accounts}, or is to run
     * {@linkplain Request#after after} a job that was cancelled. A rejection changes no later decision.
     *
     * <p>O(log n) for a job that joins the queue, and one search for a job that is planned. A guaranteed job that finds
     * no free time costs up to the policy's {@linkplain Policy#withWorkLimit work limit} in searches, and a sort of the
     * preemptible running jobs. Any submission first does a compression that is due, which may call the listener.
     *
     * @throws IllegalArgumentException if the request names a pool, an account or a job that does not exist, has a
     *     deadline but no kind (unless the policy preempts by deadline), or is preemptible and the {@link Listener}
     *     does not implement the methods that would stop it
     */
    public long submit(Request request) {
        return engine.submit(request);
    }

    /**
     * Accepts all the jobs of a workflow and returns true; or returns false, changes nothing and sets {@link #refusal}.
     * Each member must be a guaranteed job, with its own deadline if any, or a
     * {@linkplain org.slotwise.job.Kind#BARRIER barrier}. It may run {@linkplain Request#afterMember after any other
     * member}, wherever that is in the list, and after jobs that were submitted before. For a best-effort pipeline,
     * {@link #submit} each job {@linkplain Request#after after} the last.
     *
     * <p>Costs one search for each member if they fit at the first attempt. If they do not, the default admission rule
     * tries other orders, bounded by the policy's work limit, and then moves accepted jobs at the cost of one repair.
     *
     * @param members up to 2^21, in a list with quick access by index
     * @param jobs receives the handle of each member, at the member's index
     * @throws IllegalArgumentException if members wait for each other in a cycle
     */
    public boolean submitAll(List<Request> members, long[] jobs) {
        return engine.submitAll(members, jobs);
    }

    /** Why the last rejected submission or quote was rejected. Before the first, its reason is {@code NONE}. O(1). */
    public Refusal refusal() {
        return engine.refusal();
    }

    /**
     * Reports that a job that has started has ended well; for one that failed, call {@link #cancel}. A running job
     * holds its units until then, also past its limit. The job may since have been told to stop, as long as its handle
     * is not stale: after {@link Listener#onCancel} it is, unless the host confirms stops. O(log n).
     */
    public void finish(long job) {
        engine.finish(job);
    }

    /**
     * Reports that a job has left its units after {@link Listener#onSuspend}, and now waits, or after
     * {@link Listener#onCancel}, and is now gone. A {@link #finish}, {@link #cancel} or {@link #requeue(long)} frees
     * the units at once, and needs no confirmation. Needs {@link Builder#confirmStops}. O(log n).
     */
    public void confirmStop(long job) {
        engine.confirmStop(job);
    }

    /**
     * Removes a job in any state, and calls no listener for it. Jobs that were to run {@link Request#after after} it,
     * but not {@link Request#afterAny afterAny}, go too, each with {@link Listener#onPrerequisiteCancelled}. O(log n)
     * for each.
     */
    public void cancel(long job) {
        engine.cancel(job);
    }

    /**
     * Decides which jobs start, resume or stop now, and tells the listener. O(log n) for each such job, and a search
     * for each queue reservation. Under preemption, each job that tries to evict others also sorts
     * the preemptible running jobs.
     */
    public void dispatch() {
        engine.dispatch();
    }

    /**
     * The tick at which to dispatch again if the host has nothing to report before, or {@link #NEVER}. Returns
     * {@link #now} if jobs or capacity have changed since the last dispatch. O(log n).
     *
     * <p>Events are planned starts and stops, earliest times, both ends of outages, fair-share periods, the end of a
     * running job's limit and margin, and the end of a {@linkplain Policy#withMinRun min-run} that holds off an
     * eviction. Reaching the {@linkplain Policy#withMaxWait max-wait} is none: that job goes first from the next
     * dispatch on.
     */
    public long nextEvent() {
        return engine.nextEvent();
    }

    /** Where a job is in its life; {@link JobState#GONE} for a stale handle. O(1). */
    public JobState state(long job) {
        return engine.inquiries.state(job);
    }

    /** The tag of a job's request. O(1). */
    public long tag(long job) {
        return engine.inquiries.tag(job);
    }

    /**
     * Returns a new request with a job's terms as they stand now, and the prerequisites that have yet to end. An
     * immediate job reads as a reservation, and {@link Request#submitted()} is the tick from which the job's wait
     * counts. A term that has no effect on this job, machine or policy has its default. O(pools), and a sort of the
     * prerequisites.
     */
    public Request terms(long job) {
        return engine.inquiries.terms(job);
    }

    /** The policy, with its settings, as the builder or the snapshot gave it. O(1). */
    public Policy policy() {
        return Policy.of(engine.rules);
    }

    /**
     * When a waiting job is planned to start or resume, or when a running job last did; {@link #NEVER} if that is
     * unknown. A queued job has a planned start only if it held a queue reservation in the last dispatch and nothing has
     * changed since; {@link #forecast} gives one for every job. Time that was freed in this tick shows after the next
     * submit or dispatch. O(1), or for a queued job O({@linkplain Policy#withDepth depth}).
     */
    public long plannedStart(long job) {
        return engine.inquiries.plannedStart(job);
    }

    /**
     * The latest start that {@link Policy#conservative} or {@link Policy#slack} has promised to a waiting best-effort
     * job that has not yet run. {@link #NEVER} for any other job or policy. O(1).
     */
    public long promisedStart(long job) {
        return engine.inquiries.promisedStart(job);
    }

    /** The number of jobs whose {@link #state} is WAITING or HELD. Barriers do not count. O(1). */
    public int waiting() {
        return engine.inquiries.waiting();
    }

    /** The number of jobs that hold units: those that are RUNNING, SUSPENDING or CANCELLING. O(1). */
    public int running() {
        return engine.runs.size();
    }

    /** Passes the ids, from 0, of a job's units to {@code visitor}. Needs {@link Builder#unitIds}. O(ranges). */
    public void units(long job, UnitVisitor visitor) {
        engine.inquiries.units(job, visitor);
    }

    /**
     * Says when a request would start and finish if it were submitted now, without submitting it. If it would be
     * rejected, this sets {@link #refusal}.
     *
     * <p>For a job that would be planned, the quote is exact and costs as much as {@link #submit}. For a job that would
     * be queued, it is an estimate that assumes that every job runs to its limit. That costs a search for each job
     * ahead of it, or a {@link #forecast} if it would wait for its quota.
     */
    public Quote quote(Request request) {
        Quote quote = engine.quotes.of(request);
        return quote != null ? quote : Forecast.quote(engine, request);
    }

    /** As {@link #quote}, for {@link #submitAll}: the workflow's first start and last finish. */
    public Quote quoteAll(List<Request> members) {
        return engine.quotes.of(members);
    }

    /**
     * Why a job waits: which pool is short, which job is in the way, and until when. Changes nothing. O(n log n). On a
     * machine without nodes, the explanations of all jobs that wait for running jobs share that cost from one dispatch
     * to the next change.
     */
    public Explanation explain(long job) {
        return engine.explainer.explain(job);
    }

    /**
     * Keeps a waiting job from starting until {@link #release}. It loses its planned start and any promise, and keeps
     * its place in the order of submission. Holding a guaranteed job, or a prerequisite of a planned one, breaks a
     * guarantee: unless {@code force} is true, that changes nothing and returns false. O(log n).
     */
    public boolean hold(long job, boolean force) {
        return engine.changes.hold(job, force);
    }

    /** Undoes {@link #hold}. A guarantee that the hold broke is restored if it can be. Costs as {@link #submit}. */
    public void release(long job) {
        engine.changes.release(job);
    }

    /** As {@link #requeue(long, long)}, with the job's whole limit. Work that was done is forgotten. */
    public void requeue(long job) {
        engine.changes.requeue(job);
    }

    /**
     * Takes a job off its units at once and lets it wait again, with {@code limit} for its next run, as after a launch
     * that failed. It keeps its place in the order of submission, and starts through {@link Listener#onStart}. A
     * planned job is booked anew and breaks no promise to another best-effort job; if its own deadline or reservation
     * is lost, that is {@linkplain Listener#onBroken reported}. Costs as much as {@link #submit}.
     */
    public void requeue(long job, long limit) {
        engine.changes.requeue(job, limit, 0);
    }

    /** As {@link #requeue(long, long)}, but until {@code earliest} the job neither starts nor blocks others. */
    public void requeue(long job, long limit, long earliest) {
        engine.changes.requeue(job, limit, earliest);
    }

    /**
     * Changes the first tick at which a waiting job may start, which for a reservation is its start. A best-effort job
     * that is put off past its planned start gets a new promise. Unless {@code force} is true, it changes nothing and
     * returns false if it would break a deadline or a reservation, or put off a prerequisite of a planned job. Costs as
     * much as {@link #submit}.
     */
    public boolean changeEarliest(long job, long earliest, boolean force) {
        return engine.changes.changeEarliest(job, earliest, force);
    }

    /** Changes a job's priority, and with it its place in an order that uses priorities. O(log n). */
    public void changePriority(long job, int priority) {
        engine.changes.changePriority(job, priority);
    }

    /** Changes a job's {@linkplain Request#key(long) key}. Needs {@link Policy#hostOrder}. O(log n). */
    public void changeKey(long job, long key) {
        engine.changes.changeKey(job, key);
    }

    /**
     * Changes the limit of a job's whole run, including the work that it has done. Unless {@code force} is true, it
     * changes nothing and returns false if it would break any job's guarantee or run into capacity that is down. Costs
     * as much as {@link #submit}, or a repair.
     */
    public boolean changeLimit(long job, long limit, boolean force) {
        return engine.changes.changeLimit(job, limit, force);
    }

    /**
     * Changes the deadline of a deadline job or a best-effort job, and not its kind. A broken deadline is guaranteed
     * again if the new one can be met. Unless {@code force} is true, it changes nothing and returns false if a deadline
     * job cannot meet the new one. Costs as much as {@link #submit}.
     */
    public boolean changeDeadline(long job, long deadline, boolean force) {
        return engine.changes.changeDeadline(job, deadline, force);
    }

    /**
     * Adds a job that has been running since {@code start}, and returns its handle. It is for a host that restarts from
     * its own records: advance the clock first. The limit counts from {@code start}, the job keeps its kind, and the
     * listener hears no start. Never refused, even if the job overbooks the machine. O(log n), or a repair.
     *
     * @param unitIds with {@link Builder#unitIds}, those that the job holds, or none to have the lowest free ones
     *     assigned. On nodes give none, and the scheduler guesses the nodes; {@link Nodes#adoptRunning} names them
     * @throws IllegalArgumentException if running jobs would hold more than 2^31 - 1 of a pool
     */
    public long adoptRunning(Request request, long start, long... unitIds) {
        return engine.adoption.adoptRunning(JobTable.NONE, request, start, unitIds);
    }

    /**
     * Reports that a waiting or held job has in fact been running since {@code start}, as when it started after the
     * restored snapshot was taken. It keeps its handle and the jobs that are to run after it, and no longer waits for
     * its own prerequisites. The listener hears no start. Never refused, and costs as much as {@link #adoptRunning}.
     *
     * @param places the id of each unit that the job holds, or on nodes the node of each chunk; or none to let the
     *     scheduler choose
     */
    public void markRunning(long job, long start, long... places) {
        engine.adoption.markRunning(job, terms(job), start, places);
    }

    /**
     * Adds a job that an earlier scheduler had planned, books it in one piece from {@code start} under any policy, and
     * returns its handle. Any promise counts from that start. For a suspended job, give what is left of its limit; a
     * queued job needs {@link #submit}. Never refused. O(log n), or a repair.
     *
     * <p>If its start is guaranteed or promised, preemptible jobs that run in its room are evicted when it is due. Any
     * other overlap moves planned jobs, and the listener hears of each guarantee that breaks. A {@code start} in the
     * past counts as a late start at the next dispatch.
     *
     * @param start may be {@link #NEVER} for a best-effort job that had no planned start. It then gets none before the
     *     next submit or dispatch, so it takes no time from jobs that are adopted after it
     */
    public long adoptPlanned(Request request, long start) {
        return engine.adoption.adoptPlanned(request, start);
    }

    /**
     * Takes {@code amount} of a pool (0 for the units) out of service over [from, until). For a loss with no known end,
     * pass {@link #now} and {@link #NEVER}. No running job is stopped: what it holds goes out of service when it ends.
     * Outages that overlap add up, even to more than the pool. O(log n), or a repair.
     *
     * @throws IllegalArgumentException if the amount is more than the whole pool, or the pool lies on {@link #nodes}
     */
    public void takeDown(int pool, long amount, long from, long until) {
        engine.capacity.takeDown(pool, amount, from, until);
    }

    /**
     * Puts {@code amount} of a pool back in service over [from, until), after {@link #takeDown}. O(log n).
     *
     * @throws IllegalArgumentException if less than that is down at some tick of that time
     */
    public void bringUp(int pool, long amount, long from, long until) {
        engine.capacity.bringUp(pool, amount, from, until);
    }

    /**
     * Takes one unit out of service from now, or from when its job leaves it. Needs {@link Builder#unitIds}. Does
     * nothing if it is down already. O(log n), or a repair; the first call is O(n log n).
     */
    public void takeDownUnit(long id) {
        engine.capacity.takeDownUnit(id);
    }

    /** The machine's nodes, to read and to change. Needs {@link Builder#nodes}. O(1). */
    public Nodes nodes() {
        return engine.nodes();
    }

    /** Gives back a unit that {@link #takeDownUnit} took. Does nothing if it is up. O(log n). */
    public void bringUpUnit(long id) {
        engine.capacity.bringUpUnit(id);
    }

    /**
     * The accounts that jobs are charged to, with their shares, usage, limits and quotas. Under any policy but
     * fair-share, usage is counted only from the first call of this method, which costs O(n). Later calls cost O(1).
     */
    public Accounts accounts() {
        return engine.accounts();
    }

    /**
     * Passes every live job and barrier to {@code visitor} in order of submission, with its {@link #plannedStart}, as
     * to rebuild a host's tables after a {@link #restore}. The visitor may change the scheduler. O(n log n).
     */
    public void jobs(JobVisitor visitor) {
        engine.inquiries.visitJobs(Objects.requireNonNull(visitor, "visitor"));
    }

    /**
     * Passes every job that is not running to {@code visitor}, with the tick at which it will next start or resume if
     * nothing more is submitted and every job runs to its limit. The soonest comes first. Held jobs and others that
     * would never start come last, with {@link #NEVER}. Changes nothing: it costs a {@link #snapshot}, a
     * {@link #restore} and a simulation of those jobs on the copy, which under fair-share includes a dispatch in each
     * period.
     */
    public void forecast(JobVisitor visitor) {
        Forecast.show(engine, Objects.requireNonNull(visitor, "visitor"));
    }

    /** Saves the clock, jobs, nodes, accounts and all settings for {@link #restore}, with a checksum. O(n). */
    public byte[] snapshot() {
        return Snapshot.write(engine);
    }

    /** Describes a scheduler. Values are checked by {@link #build}; every other method is O(1). */
    public static final class Builder {
        private static final int MAX_EXPECTED_JOBS = 1 << 24;

        private long capacity;
        private long[] furtherPools = {};
        private long margin;
        private long grace = 1;
        private long suspendTime;
        private long resumeTime;
        private long seed;
        private boolean unitIds;
        private boolean confirmStops;
        private List<Node> nodes = List.of();
        private NodePlacement placement = NodePlacement.PACK;
        private Policy policy = Policy.easy();
        private Listener listener = Engine.NO_LISTENER;
        private int expectedJobs = 4;

        private Builder() {}

        /** Sets the number of units, from 1 to 2^31 - 1. */
        public Builder capacity(long units) {
            capacity = units;
            return this;
        }

        /**
         * Sets the sizes of up to 63 pools besides the units, such as memory or GPUs. They are numbered from 1. With
         * {@link #nodes}, a size above 0 is for a pool that the whole machine shares, such as licences, and that no
         * node may have. Pass 0 for a pool that lies on nodes. Zeros at the end may be left out, if a node that is
         * given to the builder has that pool.
         */
        public Builder pools(long... sizes) {
            furtherPools = sizes.clone();
            return this;
        }

        /**
         * Builds the machine from these nodes. Use it in place of {@link #capacity}. Each pool that any of them has
         * <i>lies on nodes</i>: a job's chunk must find its share of it on one node. O(nodes).
         */
        public Builder nodes(List<Node> list) {
            Require.that(!list.isEmpty(), "a machine of nodes needs at least one");
            nodes = List.copyOf(list);
            return this;
        }

        /** Sets how a job's nodes are chosen; the default is {@link NodePlacement#PACK}. */
        public Builder placement(NodePlacement value) {
            placement = Objects.requireNonNull(value, "placement");
            return this;
        }

        /** Sets the policy; the default is {@link Policy#easy}. */
        public Builder policy(Policy value) {
            policy = Objects.requireNonNull(value, "policy");
            return this;
        }

        /** Sets who is told to start and stop jobs. A host that sets none must poll {@link Scheduler#state}. */
        public Builder listener(Listener value) {
            listener = Objects.requireNonNull(value, "listener");
            return this;
        }

        /** Seeds the lottery and the randomised searches for a new plan; the default is 0. */
        public Builder seed(long value) {
            seed = value;
            return this;
        }

        /**
         * Sets whether each started job is given particular units, the lowest free ids first; see
         * {@link Scheduler#units}. Off by default, and then free of cost.
         */
        public Builder unitIds(boolean wanted) {
            unitIds = wanted;
            return this;
        }

        /**
         * Books {@code ticks} extra after every run of every job, to absorb the host's delays; the default is 0. A
         * deadline job is planned to end that much before its deadline. A late start and a late finish that together
         * stay within the margin move nothing and break nothing.
         */
        public Builder margin(long ticks) {
            margin = ticks;
            return this;
        }

        /**
         * Sets how much more time is booked for a job that is still running after its limit and margin. Each further
         * extension is twice as long. The default is 1. The listener hears of no overrun: killing the job is up to the
         * host.
         */
        public Builder grace(long ticks) {
            grace = ticks;
            return this;
        }

        /**
         * Sets how long a job may take to leave its units after it is told to suspend; the default is 0. The plan adds
         * the margin. A job that is cancelled leaves at once, unless the host {@linkplain #confirmStops confirms
         * stops}.
         */
        public Builder suspendTime(long ticks) {
            suspendTime = ticks;
            return this;
        }

        /**
         * Sets whether a job that is told to suspend or is cancelled by the scheduler holds its units until
         * {@link Scheduler#confirmStop}. The plan expects that call within the suspend time, which is raised to 1 if it
         * is 0, and treats a later one as an overrun. Off by default.
         */
        public Builder confirmStops(boolean wanted) {
            confirmStops = wanted;
            return this;
        }

        /** Sets how long a resumed job holds its units before it works again; the default is 0. */
        public Builder resumeTime(long ticks) {
            resumeTime = ticks;
            return this;
        }

        /** Allocates room for {@code count} live jobs at once, up to 2^24. Only a hint: it grows as needed. */
        public Builder expectedJobs(int count) {
            expectedJobs = count;
            return this;
        }

        /**
         * Makes an empty scheduler at tick 0. O(expected jobs).
         *
         * @throws IllegalArgumentException if a value is out of range
         */
        public Scheduler build() {
            Require.range(expectedJobs, 1, MAX_EXPECTED_JOBS, "expected jobs");
            List<Long> pools = new ArrayList<>(List.of(capacity));
            Arrays.stream(furtherPools).forEach(pools::add);
            long nodePools = nodes.isEmpty() ? 0 : Machine.addUpNodes(nodes, pools);
            long leaving = confirmStops && suspendTime == 0 ? 1 : suspendTime;
            Timing timing = new Timing(margin, grace, leaving, resumeTime, confirmStops);
            Machine machine = new Machine(pools, timing, seed, unitIds, nodePools, placement);
            Engine engine = new Engine(machine, policy.rules(), listener, expectedJobs);
            if (machine.hasNodes()) {
                engine.bookings.addNodes(nodes);
            }
            return new Scheduler(engine);
        }
    }
}
