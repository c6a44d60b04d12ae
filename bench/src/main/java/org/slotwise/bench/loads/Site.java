package org.slotwise.bench.loads;

import org.slotwise.Scheduler;
import org.slotwise.job.Request;

/** What a {@link SteadyLoad} has beyond a machine of totals and independent jobs. One site serves one load. */
public interface Site {
    /** Adds nothing. */
    Site PLAIN = (request, stream, host) -> {};

    /** Gives the builder a machine of this many units. */
    default Scheduler.Builder machine(Scheduler.Builder builder, int units) {
        return builder.capacity(units);
    }

    /** Called before the first job is drawn. */
    default void open(CountingHost host) {}

    /** Completes a job that has been drawn, and allocates nothing. */
    void addTerms(Request request, JobStream stream, CountingHost host);

    /** Throws if the site's rules are broken, or never came into play. */
    default void check(SteadyLoad load) {}
}
