package org.slotwise.engine;

import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.graph.Dependencies.END;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.slotwise.engine.dispatch.Starter;
import org.slotwise.engine.dispatch.Wakeups;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.jobs.Stage;
import org.slotwise.engine.nodes.Shape;
import org.slotwise.engine.plan.Part;
import org.slotwise.engine.queue.LotteryOrder;
import org.slotwise.engine.queue.Queue;
import org.slotwise.job.JobState;
import org.slotwise.job.JobVisitor;
import org.slotwise.job.Kind;
import org.slotwise.job.Preemption;
import org.slotwise.job.Request;
import org.slotwise.job.UnitVisitor;
import org.slotwise.util.Require;

/** Answers the host's questions about jobs that it has submitted. */
public final class Inquiries extends Part {

    private final Starter starter;
    private final Wakeups wakeups;
    private final Queue queue;

    Inquiries(Part shared, Starter starter, Wakeups wakeups, Queue queue) {
        super(shared);
        this.starter = starter;
        this.wakeups = wakeups;
        this.queue = queue;
    }

    public int waiting() {
        return jobs.live() - runs.size() - graph.barriers.count();
    }

    public JobState state(long job) {
        if (!jobs.isLive(job)) {
            return JobState.GONE;
        }
        return switch (jobs.stage((int) job)) {
            case HELD -> plan.windows.isBarrier((int) job) ? JobState.WAITING : JobState.HELD;
            case RUNNING -> JobState.RUNNING;
            case LEAVING -> jobs.is((int) job, JobTable.CANCELLABLE) ? JobState.CANCELLING : JobState.SUSPENDING;
            default -> JobState.WAITING;
        };
    }

    public long tag(long job) {
        return jobs.tag(jobs.rowOf(job));
    }

    public long plannedStart(long job) {
        int row = jobs.rowOf(job);
        return switch (jobs.stage(row)) {
            case RUNNING -> runs.startedAt(row);
            case QUEUED -> wakeups.lastPassHolds() ? starter.estimates().startOf(row) : NEVER;
            default ->
                Math.max(plan.windows.isBarrier(row) ? plan.windows.expectedEnd(row) : plan.start(row), bookings.now());
        };
    }

    public long promisedStart(long job) {
        int row = jobs.rowOf(job);
        boolean owed = jobs.stage(row) == Stage.PLANNED && promises.isOwed(row);
        return owed ? promises.of(row, plan.start(row)) : NEVER;
    }

    public void units(long job, UnitVisitor visitor) {
        int row = jobs.rowOf(job);
        machine.requireUnitIds();
        Require.state(jobs.holdsUnits(row), "the job holds no units");
        unitIds.visit(row, visitor);
    }

    /** Shows the live jobs in order of rank. The visitor may change the scheduler: a job that has gone is left out. */
    public void visitJobs(JobVisitor visitor) {
        int[] rows = IntStream.range(0, jobs.rows())
                .filter(row -> jobs.stage(row) != Stage.FREE)
                .toArray();
        IntArrays.mergeSort(rows, jobs.byRank);
        for (long job : Arrays.stream(rows).mapToLong(jobs::handle).toArray()) {
            if (jobs.isLive(job)) {
                visitor.job(job, tag(job), plannedStart(job));
            }
        }
    }

    /** Turns a live job back into a request. */
    public Request terms(long job) {
        int row = jobs.rowOf(job);
        Request request = new Request().tag(jobs.tag(row));
        addPrerequisites(row, request);
        if (graph.barriers.depth(row) > 0) {
            return request.kind(Kind.BARRIER);
        }
        Kind guaranteed = jobs.is(row, JobTable.DEADLINE) ? Kind.DEADLINE : Kind.RESERVATION;
        request.width(jobs.width(row))
                .limit(jobs.limit(row))
                .earliest(jobs.earliest(row))
                .deadline(jobs.deadline(row))
                .submitted(jobs.waitingSince(row))
                .priority(jobs.priority(row))
                .kind(jobs.isBestEffort(row) ? Kind.BEST_EFFORT : guaranteed)
                .account(bookings.hasLedger() ? bookings.ledger().tree.of(row) : -1);
        if (jobs.is(row, JobTable.SUSPENDABLE | JobTable.CANCELLABLE)) {
            request.preemption(jobs.is(row, JobTable.SUSPENDABLE) ? Preemption.SUSPENDABLE : Preemption.CANCELLABLE);
        }
        for (int pool = 1; pool < bookings.pools(); pool++) {
            request.need(pool, jobs.amount(row, pool));
        }
        if (queue.order.takesHostKeys()) {
            request.key(queue.order.value(row));
        } else if (queue.order instanceof LotteryOrder) {
            request.tickets(Math.min(Integer.MAX_VALUE, queue.order.value(row)));
        }
        if (bookings.hasNodes()) {
            Shape shape = bookings.nodes().shapes.of(row);
            request.chunks(shape.chunks()).where(shape.where());
            request.spread(shape.spread()).exclusive(shape.exclusive()).together(shape.together());
        }
        return request;
    }

    private void addPrerequisites(int row, Request request) {
        IntArrayList edges = new IntArrayList();
        for (int edge = graph.firstIn(row); edge != END; edge = graph.nextIn(edge)) {
            edges.add(edge);
        }
        edges.sort((int a, int b) -> Long.compare(jobs.rank(graph.prerequisite(a)), jobs.rank(graph.prerequisite(b))));
        for (int edge : edges.toIntArray()) {
            if (graph.isAnyEnd(edge)) {
                request.afterAny(jobs.handle(graph.prerequisite(edge)));
            } else {
                request.after(jobs.handle(graph.prerequisite(edge)));
            }
        }
    }
}
