package org.slotwise.bench.loads;

import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.util.function.ObjIntConsumer;
import org.slotwise.Policy;
import org.slotwise.Scheduler;
import org.slotwise.bench.baseline.Trace;
import org.slotwise.job.Listener;
import org.slotwise.job.Request;

/**
 * Replays a trace through the kernel with the duties that the flat scheduler has, done in the same way: it notes each
 * start, and keeps the running jobs in a heap by their ends. A job's tag is its index.
 */
final class TraceHost implements Listener {
    private final Trace trace;
    private final ObjIntConsumer<Request> furtherTerms;
    private final Scheduler scheduler;
    private final long[] start;
    private final long[] end;
    private final long[] handle;
    private final IntHeapPriorityQueue running;

    private TraceHost(Trace trace, Scheduler.Builder machine, ObjIntConsumer<Request> furtherTerms) {
        this.furtherTerms = furtherTerms;
        long[] ends = new long[trace.size()];
        this.trace = trace;
        start = new long[trace.size()];
        end = ends;
        handle = new long[trace.size()];
        running = new IntHeapPriorityQueue((IntComparator) (a, b) -> Long.compare(ends[a], ends[b]));
        scheduler = machine.listener(this).build();
    }

    /** Returns the start of each job. */
    static long[] replay(Trace trace, Policy policy) {
        return replay(trace, Scheduler.builder().capacity(trace.capacity).policy(policy), (request, job) -> {});
    }

    /** The same on any machine, with further terms for each job. */
    static long[] replay(Trace trace, Scheduler.Builder machine, ObjIntConsumer<Request> furtherTerms) {
        TraceHost host = new TraceHost(trace, machine, furtherTerms);
        host.run();
        Checks.same("the number of jobs left", (long) host.scheduler.waiting() + host.scheduler.running(), 0);
        return host.start;
    }

    @Override
    public void onStart(long job, long tag) {
        int index = (int) tag;
        handle[index] = job;
        start[index] = scheduler.now();
        end[index] = scheduler.now() + trace.runtime[index];
        running.enqueue(index);
    }

    private void run() {
        Request request = new Request();
        int next = 0;
        while (true) {
            long arrival = next < trace.size() ? trace.submit[next] : Scheduler.NEVER;
            long now = Math.min(Math.min(arrival, nextEnd()), scheduler.nextEvent());
            if (now == Scheduler.NEVER) {
                return;
            }
            scheduler.advanceTo(now);
            while (nextEnd() == now) {
                scheduler.finish(handle[running.dequeueInt()]);
            }
            for (; next < trace.size() && trace.submit[next] == now; next++) {
                request.width(trace.width[next]).limit(trace.limit[next]).priority(trace.priority[next]);
                furtherTerms.accept(request, next);
                scheduler.submit(request.tag(next));
            }
            scheduler.dispatch();
        }
    }

    private long nextEnd() {
        return running.isEmpty() ? Scheduler.NEVER : end[running.firstInt()];
    }
}
