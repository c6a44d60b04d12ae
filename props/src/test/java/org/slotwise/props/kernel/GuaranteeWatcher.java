package org.slotwise.props.kernel;

import static org.slotwise.Scheduler.NEVER;
import static org.slotwise.props.kernel.Host.check;
import static org.slotwise.props.model.TickTable.end;

import java.util.List;
import org.slotwise.job.JobState;
import org.slotwise.job.Kind;

/** Every guarantee is kept, or was reported broken by the end of the first dispatch at which it could not be. */
final class GuaranteeWatcher implements Watcher {
    private final Host host;

    /** A start may be late by the margin, if the host is ever late. */
    private final long tolerance;

    GuaranteeWatcher(Host host) {
        this.host = host;
        tolerance = host.site.timing().lateness() > 0 ? host.site.timing().margin() : 0;
    }

    @Override
    public void afterCall() {
        for (Job job : host.jobs) {
            if (job.live() && !job.started() && job.is(Kind.BEST_EFFORT)) {
                job.promise = Math.min(job.promise, host.scheduler.promisedStart(job.handle));
            }
        }
    }

    @Override
    public void dispatched(List<Job> started) {
        for (Job job : host.liveJobs()) {
            if (job.is(Kind.DEADLINE)) {
                checkDeadline(job);
            } else if (!job.started()) {
                checkStart(job, host.scheduler.plannedStart(job.handle));
            } else if (job.pieces.size() == 1 && started.contains(job)) {
                checkStart(job, host.now);
            }
        }
    }

    private void checkDeadline(Job job) {
        boolean waits = host.scheduler.state(job.handle) == JobState.WAITING || job.held;
        long finish = job.soonestEndOfLimit(waits ? host.scheduler.plannedStart(job.handle) : host.now);
        check(
                finish <= job.terms.deadline() || job.reportedBroken,
                () -> job + " cannot end before " + finish + ", is due by " + job.terms.deadline() + ", and no word");
    }

    private void checkStart(Job job, long start) {
        long due = job.is(Kind.BEST_EFFORT) ? job.promise : job.reportedBroken ? NEVER : job.terms.earliest();
        host.reach(Reached.LATE_START, start > due && job.started());
        check(start <= end(due, tolerance), () -> job + " starts at " + start + ", is due by " + due + ", and no word");
    }
}
