package org.slotwise.props.kernel;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.slotwise.Scheduler;

/** Replaces the scheduler by its restored snapshot now and then, also in the middle of a tick. */
final class Restarter implements Watcher {
    private final Host host;
    private final SplittableRandom random;
    private final int callsApart;

    Restarter(Host host) {
        this(host, 3);
    }

    Restarter(Host host, int callsApart) {
        this.host = host;
        this.callsApart = callsApart;
        random = new SplittableRandom(host.history.jobs().size());
    }

    @Override
    public void afterCall() {
        if (random.nextInt(callsApart) == 0) {
            host.transcript.note("restore(snapshot())");
            byte[] snapshot = host.scheduler.snapshot();
            host.scheduler = Scheduler.restore(snapshot, host.orders);
            Host.check(Arrays.equals(snapshot, host.scheduler.snapshot()), () -> "the restored snapshot differs");
        }
    }
}
