package org.slotwise.props.kernel;

import static org.slotwise.props.kernel.Host.check;

import java.util.List;

/** No start takes an account past a limit. */
final class LimitWatcher implements Watcher {
    private final Host host;

    LimitWatcher(Host host) {
        this.host = host;
    }

    @Override
    public void gotUnits(Job job) {
        check(!host.accountChanges.leaveNoRoomFor(job), () -> job + " exceeds one of " + host.accountChanges.limits());
    }

    @Override
    public void dispatched(List<Job> started) {
        if (!host.reached.contains(Reached.AT_LIMIT)) {
            host.reach(
                    Reached.AT_LIMIT,
                    host.liveJobs().stream()
                            .anyMatch(job -> !job.started() && host.accountChanges.leaveNoRoomFor(job)));
        }
    }
}
