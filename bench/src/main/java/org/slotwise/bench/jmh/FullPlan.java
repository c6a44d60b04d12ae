package org.slotwise.bench.jmh;

import org.slotwise.Policy;
import org.slotwise.Scheduler;
import org.slotwise.job.Request;

/** A conservative scheduler at tick 0 that has planned a set of fill jobs. */
final class FullPlan {
    final Scheduler scheduler;
    final long[] handles;

    FullPlan(Bookings jobs) {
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
