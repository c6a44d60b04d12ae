package org.slotwise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slotwise.Scheduler.NEVER;
import static org.slotwise.Scheduler.REJECTED;
import static org.slotwise.TestHost.job;
import static org.slotwise.TestHost.reservation;
import static org.slotwise.TestHost.suspendable;

import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slotwise.job.Refusal;
import org.slotwise.job.Request;
import org.slotwise.job.Urgency;

/** Faults that users of other schedulers have reported, each reduced to a few jobs. */
class FieldReportsTest {
    @ParameterizedTest(name = "flux-sched#1383 under {0}")
    @MethodSource("org.slotwise.Policy#names")
    void jobsWiderThanTheMachineAreAllRefusedAndBlockNothing(String policy) {
        TestHost host = new TestHost(2, Policy.named(policy));
        for (int i = 0; i < 10; i++) {
            assertThat(host.submit('W', job(5, 10))).isEqualTo(REJECTED);
            assertThat(host.scheduler.refusal()).hasToString("needs 5 units, and the machine has 2");
        }
        host.at(1).submit('B', job(1, 10));
        assertThat(host.runToEnd()).containsExactly("start B 1");
    }

    @ParameterizedTest(name = "flux-sched#1210 under {0}")
    @MethodSource("org.slotwise.Policy#names")
    void jobsThatWaitForADrainedNodeHideNoOthers(String policy) {
        TestHost host = new TestHost(4, Policy.named(policy));
        host.scheduler.takeDown(0, 1, 0, NEVER);
        for (int i = 0; i < 1000; i++) {
            assertThat(host.submit('W', job(4, 10))).isNotEqualTo(REJECTED);
        }
        host.at(1).submit('B', job(1, 10));
        host.submit('C', job(1, 10));
        assertThat(host.runToEnd()).containsExactlyInAnyOrder("start B 1", "start C 1");
        assertThat(host.scheduler.waiting()).isEqualTo(1000);
    }

    @ParameterizedTest(name = "flux-sched#1043 under {0}")
    @MethodSource("org.slotwise.Policy#names")
    void unitsStayHeldPastTheLimitUntilTheFinish(String policy) {
        TestHost host = new TestHost(1, Policy.named(policy));
        host.submit('A', job(1, 60), 70);
        host.at(1).submit('B', job(1, 10));
        assertThat(host.runToEnd())
                .filteredOn(line -> line.startsWith("start"))
                .containsExactly("start A 0", "start B 70");
    }

    @ParameterizedTest(name = "flux-core#6358 under {0}")
    @MethodSource("backfilling")
    void anUnlimitedJobOverflowsNothing(String policy) {
        TestHost host = new TestHost(2, Policy.named(policy));
        host.at(5).submit('A', job(1, Request.UNLIMITED), 100);
        host.at(6).submit('B', job(2, 10));
        host.at(7).submit('C', job(1, 10));
        assertThat(host.runToEnd()).containsExactly("start A 5", "start C 7", "start B 105");
    }

    @ParameterizedTest(name = "oar3#61 under {0}")
    @MethodSource("backfilling")
    void twoJobsDoNotShareOneHole(String policy) {
        TestHost host = new TestHost(4, Policy.named(policy));
        host.submit('A', job(2, 100));
        host.at(1).submit('B', job(4, 100));
        host.at(2).submit('C', job(2, 50));
        host.submit('D', job(2, 50));
        assertThat(host.runToEnd()).containsExactly("start A 0", "start C 2", "start B 100", "start D 200");
    }

    @ParameterizedTest(name = "volcano#748 under {0}")
    @MethodSource("backfilling")
    void aWideJobIsNotSkipped(String policy) {
        TestHost host = new TestHost(2, Policy.named(policy));
        host.submit('A', job(1, 10));
        host.at(1).submit('W', job(2, 10));
        host.at(5).submit('C', job(1, 10));
        host.at(10).submit('D', job(1, 10));
        host.at(15).submit('E', job(1, 10));
        assertThat(host.runToEnd())
                .containsExactly("start A 0", "start W 10", "start C 20", "start D 20", "start E 30");
    }

    @ParameterizedTest(name = "oar#109 under {0}")
    @MethodSource("org.slotwise.Policy#names")
    void aJobVacatesInTimeForAReservation(String policy) {
        TestHost host = new TestHost(4, Policy.named(policy), builder -> builder.suspendTime(10));
        host.submit('A', suspendable(4, 200));
        host.at(20).submit('R', reservation(4, 100, 150));
        assertThat(host.runToEnd()).containsExactly("start A 0", "suspend A 90", "start R 100", "resume A 150");
    }

    @Test
    @DisplayName("openpbs PR 791")
    void cancellingAFutureReservationFreesOnlyItsOwnTime() {
        TestHost host = new TestHost(4, Policy.easy());
        host.submit('A', job(4, 100));
        long first = host.submit('1', reservation(4, 200, 300));
        host.at(10).scheduler.cancel(first);
        assertThat(host.submit('2', reservation(4, 50, 80))).isEqualTo(REJECTED);
        assertThat(host.scheduler.refusal().reason()).isEqualTo(Refusal.Reason.UNITS_TAKEN);
        assertThat(host.scheduler.refusal().earliestFinish()).isEqualTo(130);
        assertThat(host.submit('3', reservation(4, 200, 300))).isNotEqualTo(REJECTED);
        assertThat(host.runToEnd()).containsExactly("start A 0", "start 3 200");
    }

    @Test
    @DisplayName("kueue#6947")
    void aVictimIsNotReadmittedAheadOfTheJobThatEvictedIt() {
        TestHost host = new TestHost(3, Policy.easy().withPreemption(Urgency.PRIORITY));
        host.submit('L', suspendable(1, 100).priority(1));
        assertThat(host.at(1).submit('X', job(4, 10))).isEqualTo(REJECTED);
        host.at(2).submit('H', job(3, 10));
        assertThat(host.runToEnd()).containsExactly("start L 0", "suspend L 2", "start H 2", "resume L 12");
    }

    @Test
    @DisplayName("flux-sched#1424")
    void anOvertakenHeadLosesItsEstimate() {
        TestHost host = new TestHost(2, Policy.multiQueue());
        host.submit('A', job(2, 100).priority(1));
        long b = host.at(1).submit('B', job(2, 50).priority(1));
        host.scheduler.dispatch();
        assertThat(host.scheduler.plannedStart(b)).isEqualTo(100);
        host.at(2).submit('C', job(2, 30));
        assertThat(host.scheduler.plannedStart(b)).isIn(130L, NEVER);
        host.scheduler.dispatch();
        assertThat(host.scheduler.plannedStart(b)).isIn(130L, NEVER);
        assertThat(host.runToEnd()).containsExactly("start A 0", "start C 100", "start B 130");
    }

    @ParameterizedTest(name = "flux-sched#1079 under {0}")
    @MethodSource("backfilling")
    void aLongerLimitMovesThePlan(String policy) {
        TestHost host = new TestHost(2, Policy.named(policy));
        long a = host.submit('A', job(2, 100), 150);
        long b = host.at(1).submit('B', job(2, 50));
        assertThat(host.at(50).scheduler.plannedStart(b)).isEqualTo(100);
        assertThat(host.scheduler.changeLimit(a, 150, true)).isTrue();
        host.scheduler.dispatch();
        assertThat(host.scheduler.plannedStart(b)).isEqualTo(150);
        assertThat(host.runToEnd())
                .filteredOn(line -> line.startsWith("start"))
                .containsExactly("start A 0", "start B 150");
    }

    static String[] backfilling() {
        return new String[] {"easy", "conservative"};
    }
}
