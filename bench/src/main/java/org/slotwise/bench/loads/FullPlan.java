package org.slotwise.bench.loads;

import org.slotwise.Policy;
import org.slotwise.Scheduler;
import org.slotwise.job.Request;

/** A conservative scheduler at tick 0 that has planned a set of fill jobs. */
public final class FullPlan {
    public final Scheduler scheduler;
    public final long[] handles;

    public FullPlan(Bookings jobs) {
        scheduler = Scheduler.builder()
                .capacity(jobs.capacity)
                .policy(Policy.conservative())
                .build();
        handles = new long[jobs.size()];
        Request request = new Request();
        for (int job = 0; job < handles.length; job++) {
            handles[job] = scheduler.submit(request.width(jobs.width[job]).limit(jobs.duration[job]));
        }
    }
}
