package org.slotwise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slotwise.Scheduler.NEVER;
import static org.slotwise.TestHost.job;
import static org.slotwise.TestHost.lease;
import static org.slotwise.TestHost.reservation;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slotwise.job.Explanation;
import org.slotwise.job.Explanation.Reason;
import org.slotwise.job.JobState;
import org.slotwise.job.Kind;
import org.slotwise.job.Node;
import org.slotwise.job.Preemption;
import org.slotwise.job.Request;

/** Corners that a live host reaches and a replay does not. */
class LiveCornersTest {
    static Stream<Throwable> failures() {
        return Stream.of(new IOException("as Kotlin can"), new AssertionError("in a test"));
    }

    @ParameterizedTest
    @MethodSource("failures")
    void aListenerHearsEveryOrderWhateverItThrows(Throwable failure) {
        List<Long> heard = new ArrayList<>();
        Scheduler scheduler = Scheduler.builder()
                .capacity(3)
                .listener((job, tag) -> {
                    heard.add(tag);
                    sneak(failure);
                })
                .build();
        LongStream.range(0, 3).forEach(tag -> scheduler.submit(job(1, 10).tag(tag)));

        assertThatThrownBy(scheduler::dispatch).isSameAs(failure);
        assertThat(heard).containsExactly(0L, 1L, 2L);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aJobWiderThanTheMachineBlocksNobodyAlsoAfterARestore(boolean hadOutage) {
        Scheduler original =
                Scheduler.builder().capacity(4).policy(Policy.fcfs()).build();
        original.takeDown(0, hadOutage ? 1 : 0, 0, 5);
        original.advanceTo(10);
        original.requeue(original.adoptRunning(job(6, 100), 10), 100);
        long small = original.submit(job(1, 10));

        for (Scheduler scheduler : List.of(Scheduler.restore(original.snapshot(), (job, tag) -> {}), original)) {
            scheduler.dispatch();
            assertThat(scheduler.state(small)).isEqualTo(JobState.RUNNING);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"easy", "iba"})
    void aLeaseIsNotBroughtForwardAtTheCostOfTheHead(String policy) {
        TestHost host = new TestHost(4, Policy.named(policy));
        host.submit('A', job(2, 1000));
        host.submit('B', job(2, 20));
        long first = host.at(1).submit('R', reservation(2, 20, 1000));
        long second = host.submit('S', reservation(4, 1000, 2000));
        host.submit('L', job(2, 5000).kind(Kind.DEADLINE).deadline(100_000));
        long head = host.submit('H', job(4, 100));
        assertThat(host.at(2).scheduler.plannedStart(head)).isEqualTo(7000);

        host.at(20).scheduler.cancel(first);
        host.scheduler.cancel(second);
        assertThat(host.runToEnd()).contains("start H 1000");
    }

    @Test
    void aNewcomerInTheRowOfACancelledHeadIsNotBlamed() {
        TestHost host = new TestHost(4, Policy.easy());
        long running = host.submit('A', job(2, 100));
        long head = host.submit('H', job(4, 100));
        long second = host.submit('S', job(2, 200));
        long third = host.submit('T', job(3, 200));
        host.at(1).scheduler.cancel(head);
        host.submit('N', job(4, 100));

        assertThat(host.scheduler.explain(second).reason()).isEqualTo(Reason.NOT_WAITING);
        assertThat(host.scheduler.explain(third)).isEqualTo(new Explanation(Reason.RUNNING_JOB, 0, running, 100, -1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"fcfs", "easy", "conservative"})
    void aJobAtItsLimitIsBlamedBeforeTheDispatchToo(String policy) {
        TestHost host = new TestHost(1, Policy.named(policy), builder -> builder.grace(7));
        long late = host.submit('A', job(1, 10), 50);
        long waiting = host.submit('B', job(1, 10));

        assertThat(host.at(10).scheduler.explain(waiting))
                .isEqualTo(new Explanation(Reason.RUNNING_JOB, 0, late, 17, -1));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFailureAndMaintenanceOfTheWholeMachineBothHold(boolean failureFirst) {
        Scheduler original =
                Scheduler.builder().capacity(4096).policy(Policy.conservative()).build();
        List<Runnable> outages =
                List.of(() -> original.takeDown(0, 4096, 1000, 2000), () -> original.takeDown(0, 64, 0, NEVER));
        outages.get(failureFirst ? 1 : 0).run();
        outages.get(failureFirst ? 0 : 1).run();

        for (Scheduler scheduler : List.of(Scheduler.restore(original.snapshot(), (job, tag) -> {}), original)) {
            assertThat(scheduler.quote(job(4032, 1001)).start()).isEqualTo(2000);
            assertThat(scheduler.quote(job(4033, 1)).start()).isEqualTo(NEVER);
            scheduler.bringUp(0, 64, 0, NEVER);
            assertThat(scheduler.quote(job(1, 1001)).start()).isEqualTo(2000);
            scheduler.bringUp(0, 4096, 1000, 2000);
            assertThat(scheduler.quote(job(4096, 5000)).start()).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"fcfs", "easy", "conservative"})
    void aFailedLaunchCanBePutOffAndBroughtBack(String policy) {
        TestHost host = new TestHost(1, Policy.named(policy));
        long failing = host.submit('A', job(1, 10));
        host.submit('B', job(1, 5));
        host.scheduler.dispatch();
        host.requeue('A', 10, 60);
        assertThat(host.at(20).scheduler.changeEarliest(failing, 30, false)).isTrue();

        assertThat(host.runToEnd()).containsExactly("start A 0", "start B 0", "start A 30");
    }

    @Test
    void aReservationMovesOnlyToWhereItCanBeKept() {
        TestHost host = new TestHost(1, Policy.easy());
        long first = host.submit('R', reservation(1, 10, 20));
        host.submit('S', reservation(1, 30, 40));

        assertThat(host.scheduler.changeEarliest(first, 25, false)).isFalse();
        assertThat(host.scheduler.plannedStart(first)).isEqualTo(10);
        assertThat(host.scheduler.changeEarliest(first, 40, false)).isTrue();
        assertThat(host.runToEnd()).containsExactly("start S 30", "start R 40");
    }

    @Test
    void aRequeuedJobIsBookedAroundThePromisesOfOthers() {
        TestHost host = new TestHost(8, Policy.conservative());
        "ABCDE".chars().forEach(name -> host.submit((char) name, job(8, 100)));
        host.at(1).requeue('A', 100, 0);

        assertThat(host.runToEnd())
                .containsExactly("start A 0", "start B 1", "start C 101", "start D 201", "start E 301", "start A 401");
    }

    @Test
    void aChangeToTheSameValueChangesNothing() {
        TestHost host = new TestHost(1, Policy.hostOrder());
        host.submit('A', job(1, 10));
        long head = host.submit(
                'H', job(1, 10).key(5).priority(2).kind(Kind.BEST_EFFORT).deadline(99));
        Scheduler scheduler = host.at(1).scheduler;
        byte[] before = scheduler.snapshot();

        scheduler.changeKey(head, 5);
        scheduler.changePriority(head, 2);
        scheduler.changeDeadline(head, 99, false);
        scheduler.changeEarliest(head, 0, false);
        assertThat(scheduler.plannedStart(head)).isEqualTo(10);
        assertThat(scheduler.snapshot()).isEqualTo(before);
    }

    @Test
    void aPromiseIsJudgedAsItStoodWhenARepairMovesItsJobTwice() {
        TestHost host =
                new TestHost(0, Policy.slack().withSlack(10), builder -> builder.nodes(List.of(Node.of("n", 4))));
        host.submit('D', job(4, 13).kind(Kind.DEADLINE).earliest(10).deadline(48));
        long waiting = host.submit('W', job(2, 13).earliest(26).priority(5));
        host.scheduler.changePriority(waiting, 1);
        assertThat(host.scheduler.promisedStart(waiting)).isEqualTo(46);

        host.at(5).scheduler.nodes().takeDown(0, 14, 34);
        assertThat(host.runToEnd()).containsExactly("PROMISE of W now 47", "start D 34", "start W 47");
    }

    @Test
    void aNegativePoolGetsAMessage() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Request().need(-1))
                .withMessageContaining("pool");
    }

    @Test
    void theHostHearsThatADeadlineAndAReservationHoldAgain() {
        TestHost host = new TestHost(2, Policy.easy());
        host.submit('L', lease(2, 10, 50, 1000));
        host.submit('R', reservation(2, 70, 80));
        host.scheduler.takeDown(0, 1, 0, NEVER);
        host.at(5).scheduler.bringUp(0, 1, 5, NEVER);

        assertThat(host.runToEnd())
                .containsExactlyInAnyOrder(
                        "DEADLINE of L now never",
                        "RESERVATION of R now never",
                        "DEADLINE of L holds",
                        "RESERVATION of R holds",
                        "start L 50",
                        "start R 70");
    }

    @SuppressWarnings("unchecked")
    private static <T extends Throwable> void sneak(Throwable failure) throws T {
        throw (T) failure;
    }

    @Test
    void aBrokenLeaseThatIsMadeReadySoonerForgetsItsOldWakeUp() {
        Scheduler scheduler = Scheduler.builder().capacity(4).build();
        long job = scheduler.submit(TestHost.lease(4, 10, 100, 200));
        scheduler.changeDeadline(job, 5, true);
        scheduler.changeEarliest(job, 0, true);
        scheduler.dispatch();

        assertThat(Scheduler.restore(scheduler.snapshot(), (started, tag) -> {}).state(job))
                .isEqualTo(JobState.RUNNING);
    }

    /** L was to be suspended at 27. Letting it run on to 31 would make room for N, but R has one of its units from 30. */
    @Test
    void admissionDoesNotLetARunThatMissedItsStopGoOnOverAReservation() {
        TestHost host = new TestHost(
                4, Policy.fcfs(), builder -> builder.suspendTime(1).margin(2).grace(2));
        host.submit('L', lease(4, 8, 21, 43));
        host.submit('R', reservation(1, 30, 37));
        host.at(22).scheduler.advanceTo(30);

        assertThat(host.submit('N', lease(4, 1, 30, 44))).isEqualTo(Scheduler.REJECTED);
        host.scheduler.dispatch();

        assertThat(host.log).containsExactly("start L 21", "RESERVATION of R now 32");
    }

    @Test
    void onlyConservativeMovesAJobBackToItsFirstPlanToSpareADisplacedRun() {
        assertThat(afterACancelledReservation(Policy.conservative())).containsExactly("start V 0", "start J 100");
        assertThat(afterACancelledReservation(Policy.slack().withSlack(0)))
                .containsExactly("start V 0", "cancel V 30", "start J 30");
    }

    /** R displaces V, J moves up behind R, and then R is cancelled. */
    private static List<String> afterACancelledReservation(Policy policy) {
        TestHost host = new TestHost(2, policy);
        host.submit('V', job(1, 100).preemption(Preemption.CANCELLABLE));
        host.submit('J', job(2, 10));
        long reservation = host.at(1).submit('R', reservation(2, 20, 30));
        host.scheduler.dispatch();
        host.at(5).scheduler.cancel(reservation);
        host.scheduler.dispatch();
        return host.runToEnd();
    }

    @Test
    void aPieceIsSuspendedEvenIfALateOrderFindsItAtItsLimit() {
        Scheduler scheduler = Scheduler.builder().capacity(1).margin(3).build();
        long reserved = scheduler.submit(reservation(1, 4, 5));
        long inPieces = scheduler.submit(lease(1, 2, 0, 100));
        for (long tick : new long[] {1, 3, 4}) { // The start and the order to suspend each come a tick late.
            scheduler.advanceTo(tick);
            scheduler.dispatch();
        }

        assertThat(scheduler.state(inPieces)).isEqualTo(JobState.WAITING);
        assertThat(scheduler.state(reserved)).isEqualTo(JobState.RUNNING);
    }
}
