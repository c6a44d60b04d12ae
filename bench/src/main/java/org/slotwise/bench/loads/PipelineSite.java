package org.slotwise.bench.loads;

import org.slotwise.Scheduler;
import org.slotwise.job.Request;

/** Each job runs after up to two live jobs. The load must cancel jobs too, so that dependents go with them. */
final class PipelineSite implements Site {
    @Override
    public void addTerms(Request request, JobStream stream, CountingHost host) {
        for (int edges = stream.next(3); edges > 0; edges--) {
            long job = host.anyJob(stream.next(Integer.MAX_VALUE));
            if (job == Scheduler.REJECTED) {
                continue;
            }
            if (stream.next(2) == 0) {
                request.after(job);
            } else {
                request.afterAny(job);
            }
        }
    }

    @Override
    public void check(SteadyLoad load) {
        Checks.that(load.host.cancelledDependents > 0, "no job was cancelled with its prerequisite");
    }
}
