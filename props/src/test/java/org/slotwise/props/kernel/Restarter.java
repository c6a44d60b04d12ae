package org.slotwise.props.kernel;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.slotwise.Scheduler;

/** Replaces the scheduler by its restored snapshot after about every third call, also in the middle of a tick. */
final class Restarter implements Watcher {
    private final Host host;
    private final SplittableRandom random = new SplittableRandom(3);

    Restarter(Host host) {
        this.host = host;
    }

    @Override
    public void afterCall() {
        if (random.nextInt(3) == 0) {
            host.transcript.note("restore(snapshot())");
            byte[] snapshot = host.scheduler.snapshot();
            host.scheduler = Scheduler.restore(snapshot, host.orders);
            Host.check(Arrays.equals(snapshot, host.scheduler.snapshot()), () -> "the restored snapshot differs");
        }
    }
}
