import org.slotwise.Policy;
import org.slotwise.Scheduler;
import org.slotwise.Scheduler.Builder;
import org.slotwise.job.Accounts;
import org.slotwise.job.Kind;
import org.slotwise.job.Listener;
import org.slotwise.job.Node;
import org.slotwise.job.Nodes;
import org.slotwise.job.Preemption;
import org.slotwise.job.Request;

/**
 * Slotwise, a scheduling kernel. It decides when jobs run. Your program, the <i>host</i>, owns the clock, the threads and the jobs.
 *
 * <h2>A first host</h2>
 *
 * <ol id="first-host">
 *   <li>Make a {@link Scheduler}: {@link Scheduler#builder builder}, {@link Builder#capacity capacity},
 *       {@link Builder#listener listener}, {@link Builder#build build}.
 *   <li>Describe a job in a {@link Request}: {@link Request#width(long) width}, {@link Request#limit(long) limit},
 *       {@link Request#tag(long) tag}.
 *   <li>Run each tick: {@link Scheduler#advanceTo advanceTo}, {@link Scheduler#finish finish},
 *       {@link Scheduler#submit submit}, {@link Scheduler#dispatch dispatch}, {@link Scheduler#nextEvent nextEvent}.
 * </ol>
 *
 * <p>Each {@code dispatch} calls {@link Listener#onStart} for the jobs that start. The default {@link Policy} is EASY backfilling.
 *
 * <h2>What each further need adds</h2>
 *
 * <ul id="further-needs">
 *   <li>Nodes: {@link Node#of}, {@link Builder#nodes}, {@link Request#chunks(int)}, {@link Scheduler#nodes},
 *       {@link Nodes#of}, {@link Nodes#drain}, {@link Nodes#resume}.
 *   <li>Accounts and quotas: {@link Scheduler#accounts}, {@link Accounts#add}, {@link Request#account(int)}; then
 *       {@link Accounts#limit}, {@link Accounts#setQuota}, or {@link Builder#policy} with {@link Policy#fairShare}.
 *   <li>Deadlines: {@link Request#kind(Kind)}, {@link Request#deadline(long)}, {@link Scheduler#refusal},
 *       {@link Listener#onBroken}.
 *   <li>Preemption: {@link Builder#policy}, {@link Policy#easy}, {@link Policy#withPreemption},
 *       {@link Request#priority(int)}, {@link Request#preemption(Preemption)}; and {@link Listener#onCancel}, or
 *       {@link Listener#onSuspend} with {@link Listener#onResume}.
 *   <li>Restart: {@link Scheduler#snapshot}, {@link Scheduler#restore}, {@link Scheduler#jobs}, {@link Scheduler#markRunning}.
 * </ul>
 *
 * <h2>Words</h2>
 *
 * <ul>
 *   <li>A <i>tick</i> is the host's unit of time, such as a second. {@link Scheduler#NEVER} and {@link Request#UNLIMITED}
 *       are both {@code Long.MAX_VALUE}, which stands everywhere for a time that is unknown or does not come.
 *   <li>A <i>pool</i> is a countable resource. Pool 0 is the <i>units</i>, such as cores. A job's <i>width</i> is its
 *       number of units. On a machine of nodes a job consists of <i>chunks</i>, each of which lies on one node. A
 *       <i>piece</i> is one uninterrupted run of a job; a suspendable job may run in several.
 *   <li>A <i>job's limit</i> is the ticks that it is planned to run. If it runs longer, it <i>overruns</i>, and is not
 *       stopped for that. An <i>account's limit</i> is the most that its jobs may hold of a pool at once.
 *   <li>A <i>guaranteed job</i> is one of the {@link Kind} DEADLINE, RESERVATION or IMMEDIATE, and is accepted only if
 *       its time can be booked. Any other job is <i>best effort</i>. Some policies give those a <i>promise</i>, which is a
 *       latest start. "A guarantee" means any of these commitments, promises included.
 *   <li>A waiting job is <i>planned</i> if time is booked for it, as for all guaranteed jobs and under conservative and
 *       slack, and else <i>queued</i>. The <i>queue reservation</i> that EASY gives a queued job keeps later jobs from
 *       delaying it, but is no guarantee. A job is <i>live</i> until it ends.
 *   <li>A <i>preemptible</i> job may be <i>evicted</i>, or <i>told to stop</i>: suspended or cancelled by the scheduler to
 *       make room for another. {@link org.slotwise.job.Eviction} says when.
 *   <li>Jobs within their account's <i>quota</i> are <i>entitled</i>, and may evict those that <i>borrow</i> beyond theirs.
 *   <li>A <i>workflow</i> is a list of guaranteed jobs, its <i>members</i>, that {@link Scheduler#submitAll} accepts all
 *       or none of. A <i>refusal</i> says why a job or a workflow was rejected.
 *   <li>Costs count <i>searches</i>, each of which finds the earliest start at which one job fits, in about O(log n). After booked
 *       time is freed, the next submit or dispatch <i>compresses</i> the plan: it moves planned jobs earlier, at up to one
 *       search for each. A <i>repair</i> moves planned jobs out of the way of a change that collides with them, at the same cost.
 * </ul>
 *
 * <h2>After a restore</h2>
 *
 * <p>The clock is where it was at the snapshot, and the listener is not told again to start or stop any job. Rebuild
 * your tables with {@link Scheduler#jobs}, and {@code advanceTo} the present. Before the first {@code dispatch}, report
 * what has happened since: {@code markRunning} for each job that started, then {@code finish} or {@code cancel} for
 * each that ended, and {@code submit} or {@link Scheduler#adoptRunning} for each that came.
 */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("requires-automatic") // EJML and fastutil ship as automatic modules.
module org.slotwise {
    requires static org.jspecify;
    requires ejml.core;
    requires ejml.ddense;
    requires it.unimi.dsi.fastutil.core;

    exports org.slotwise;
    exports org.slotwise.ahp;
    exports org.slotwise.cloud;
    exports org.slotwise.job;
    exports org.slotwise.lottery;
    exports org.slotwise.profile;
}
