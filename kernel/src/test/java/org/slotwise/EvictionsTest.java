package org.slotwise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slotwise.TestHost.job;
import static org.slotwise.TestHost.lease;
import static org.slotwise.TestHost.reservation;
import static org.slotwise.TestHost.suspendable;

import org.junit.jupiter.api.Test;
import org.slotwise.job.Preemption;
import org.slotwise.job.Request;
import org.slotwise.job.Urgency;

/** A job is evicted when its units are needed, and only then. */
class EvictionsTest {
    private static final Policy BY_PRIORITY = Policy.easy().withPreemption(Urgency.PRIORITY);

    @Test
    void aJobThatMovedUpIntoTheGapMovesBackWhenTheReservationIsCancelled() {
        TestHost host = new TestHost(1, Policy.conservative());
        host.submit('A', cancellable(1, 1000));
        host.submit('B', job(1, 50));
        long reservation = host.at(1).submit('R', reservation(1, 100, 110));
        host.at(5).scheduler.cancel(reservation);
        assertThat(host.runToEnd()).containsExactly("start A 0", "start B 1000");
    }

    @Test
    void anEvictionFollowsTheReservationThatAnOutageMoved() {
        TestHost host = new TestHost(2, Policy.easy());
        host.submit('A', cancellable(2, 1000));
        host.at(1).submit('R', reservation(2, 100, 105));
        host.scheduler.takeDown(0, 1, 50, 200);
        assertThat(host.runToEnd())
                .containsExactly("start A 0", "RESERVATION of R now 200", "cancel A 200", "start R 200");
    }

    @Test
    void aLeaseWaitsATickRatherThanCancelAJobThatIsAboutToEnd() {
        TestHost host = new TestHost(4, Policy.easy());
        host.submit('A', cancellable(2, 10));
        host.submit('B', suspendable(2, 1000));
        host.at(9).submit('L', lease(4, 20, 0, 500).preemption(Preemption.NONE));
        assertThat(host.runToEnd())
                .containsExactly("start A 0", "start B 0", "suspend B 10", "start L 10", "resume B 30");
    }

    @Test
    void aLeaseRunsOnThroughACancelledReservationAlsoForALateHost() {
        TestHost host = new TestHost(1, Policy.easy(), builder -> builder.margin(100));
        long reservation = host.submit('R', reservation(1, 5000, 6000));
        host.submit('L', lease(1, 10_000, 0, 50_000));
        host.at(100).scheduler.cancel(reservation);
        host.at(200).scheduler.advanceTo(4901);
        assertThat(host.runToEnd()).containsExactly("start L 0");
    }

    @Test
    void anUrgentJobEvictsOneThatHasJustStartedAfterOneTick() {
        TestHost host = new TestHost(1, BY_PRIORITY);
        host.submit('L', cancellable(1, 1000).priority(5));
        host.scheduler.dispatch();
        host.submit('U', job(1, 10));
        assertThat(host.scheduler.quote(job(1, 10).priority(-1)).start()).isEqualTo(1);
        assertThat(host.runToEnd()).containsExactly("start L 0", "cancel L 1", "start U 1");
    }

    @Test
    void timeSpentRunningIsNotWaiting() {
        TestHost host = new TestHost(1, BY_PRIORITY.withMaxWait(100));
        host.submit('L', suspendable(1, 10_000).priority(9));
        host.at(200).submit('U', job(1, 10));
        host.submit('V', job(1, 10));
        assertThat(host.runToEnd())
                .containsExactly("start L 0", "suspend L 200", "start U 200", "start V 210", "resume L 220");
    }

    private static Request cancellable(long width, long limit) {
        return job(width, limit).preemption(Preemption.CANCELLABLE);
    }
}
