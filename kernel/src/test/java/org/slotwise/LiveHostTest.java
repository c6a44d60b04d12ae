package org.slotwise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.slotwise.Scheduler.NEVER;
import static org.slotwise.TestHost.job;
import static org.slotwise.TestHost.lease;
import static org.slotwise.TestHost.reservation;
import static org.slotwise.TestHost.suspendable;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.slotwise.job.JobState;
import org.slotwise.job.Preemption;

class LiveHostTest {
    @Test
    void anOverrunShiftsThePlanInOrderWithADoublingGrace() {
        TestHost host = new TestHost(1, Policy.conservative(), builder -> builder.grace(4));
        host.submit('A', job(1, 10), 15);
        host.submit('B', job(1, 10));
        assertThat(host.runToEnd())
                .containsExactly("start A 0", "PROMISE of B now 14", "PROMISE of B now 22", "start B 15");
    }

    @Test
    void anOverrunMovesALeaseThatHasSlackAndBreaksNothing() {
        TestHost host = new TestHost(1, Policy.easy());
        host.submit('A', job(1, 10), 15);
        host.scheduler.dispatch();
        host.submit('L', lease(1, 10, 0, 40));
        assertThat(host.runToEnd()).containsExactly("start A 0", "start L 15");
    }

    @Test
    void aMarginAbsorbsALateStartAndALateFinish() {
        TestHost host = new TestHost(1, Policy.conservative(), builder -> builder.margin(5));
        host.submit('A', job(1, 10), 12);
        host.submit('R', reservation(1, 15, 20));
        host.scheduler.advanceTo(3);
        assertThat(host.runToEnd()).containsExactly("start A 3", "start R 15");
    }

    @Test
    void startsThatWereSleptThroughHappenOneAfterTheOther() {
        TestHost host = new TestHost(1, Policy.conservative());
        host.submit('A', job(1, 10));
        host.submit('B', job(1, 10));
        host.scheduler.advanceTo(25);
        assertThat(host.runToEnd())
                .containsExactly("PROMISE of A now 25", "PROMISE of B now 35", "start A 25", "start B 35");
    }

    @Test
    void aLeaseThatRanToItsEndWhileTheHostSleptGivesUpItsLaterSlot() {
        TestHost host = new TestHost(1, Policy.easy());
        host.submit('R', reservation(1, 4, 30));
        host.submit('A', lease(1, 10, 0, 100));
        host.scheduler.dispatch();
        host.scheduler.advanceTo(20);
        long lease = host.submit('B', lease(1, 6, 30, 36));
        assertThat(host.scheduler.plannedStart(lease)).isEqualTo(30);
    }

    @Test
    void aRunThatAnAdmissionFindsPastItsEndFreesNobodyElsesUnits() {
        TestHost host = new TestHost(1, Policy.easy());
        host.submit('R', reservation(1, 4, 30));
        long overdue = host.submit('A', lease(1, 10, 0, 100));
        host.scheduler.dispatch();
        host.scheduler.advanceTo(20);
        host.submit('B', lease(1, 6, 30, 36));
        host.scheduler.finish(overdue);
        assertThat(host.scheduler.quote(job(1, 1)).start()).isEqualTo(36);
    }

    @Test
    void theEndOfAnOutageStaysDueUntilItIsDispatched() {
        TestHost host = new TestHost(1, Policy.easy());
        host.scheduler.takeDown(0, 1, 0, 10);
        host.submit('A', job(1, 5));
        host.scheduler.dispatch();
        host.scheduler.advanceTo(10);
        assertThat(host.scheduler.nextEvent()).isEqualTo(10);
    }

    @Test
    void aPieceThatHasBecomeTooLongIsCutWhenItStarts() {
        TestHost host = new TestHost(1, Policy.easy());
        host.submit('R', reservation(1, 8, 10));
        long shortened = host.submit('A', lease(1, 12, 0, 100));
        host.scheduler.changeLimit(shortened, 2, false);
        host.scheduler.dispatch();
        assertThat(host.scheduler.nextEvent()).isEqualTo(2);
        assertThat(host.scheduler.quote(job(1, 6)).start()).isEqualTo(2);
    }

    @Test
    void aLongerLimitThatWouldBreakAPromiseIsRefusedUnlessForced() {
        TestHost host = new TestHost(2, Policy.conservative());
        long a = host.submit('A', job(2, 100));
        long b = host.submit('B', job(2, 50));
        byte[] before = host.at(50).scheduler.snapshot();
        assertThat(host.scheduler.changeLimit(a, 150, false)).isFalse();
        assertThat(host.scheduler.snapshot()).isEqualTo(before);
        assertThat(host.scheduler.changeLimit(a, 150, true)).isTrue();
        assertThat(host.log).containsExactly("start A 0", "PROMISE of B now 150");
        assertThat(host.scheduler.promisedStart(b)).isEqualTo(150);
    }

    @Test
    void anEarlierDeadlineMovesOtherLeasesOrIsRefused() {
        TestHost host = new TestHost(1, Policy.easy());
        host.submit('A', lease(1, 10, 0, 100));
        long b = host.submit('B', lease(1, 10, 0, 100));
        assertThat(host.scheduler.changeDeadline(b, 9, false)).isFalse();
        assertThat(host.scheduler.changeDeadline(b, 10, false)).isTrue();
        assertThat(host.runToEnd()).containsExactly("start B 0", "start A 10");
    }

    @Test
    void aBrokenDeadlineIsGuaranteedAgainOnlyByOneThatCanBeMet() {
        TestHost host = new TestHost(1, Policy.easy());
        long job = host.submit('L', lease(1, 10, 0, 10));
        host.scheduler.takeDown(0, 1, 0, 5);
        assertThat(host.scheduler.changeDeadline(job, 14, false)).isFalse();
        assertThat(host.scheduler.changeDeadline(job, 15, false)).isTrue();
        assertThat(host.scheduler.hold(job, false)).isFalse();
        assertThat(host.runToEnd()).containsExactly("DEADLINE of L now 15", "start L 5");
    }

    @Test
    void aReservationThatWasSleptThroughIsReportedEvenAmongLeases() {
        TestHost host = new TestHost(2, Policy.easy());
        host.submit('R', reservation(1, 10, 20));
        host.submit('L', lease(1, 5, 12, 30));
        host.scheduler.advanceTo(12);
        assertThat(host.runToEnd()).containsExactly("RESERVATION of R now 12", "start R 12", "start L 12");
    }

    @Test
    void nothingIsGuaranteedUnitsThatAnOverrunningJobHolds() {
        TestHost host = new TestHost(1, Policy.easy());
        host.submit('A', job(1, 10), 100);
        host.at(1).scheduler.advanceTo(15);
        assertThat(host.scheduler.quote(reservation(1, 15, 20)).accepted()).isFalse();
        assertThat(host.submit('R', reservation(1, 15, 20))).isEqualTo(Scheduler.REJECTED);
    }

    @Test
    void oneWideReservationYieldsRatherThanManyNarrowOnes() {
        TestHost host = new TestHost(10, Policy.easy());
        host.submit('W', reservation(6, 100, 110));
        for (char name : "abcd".toCharArray()) {
            host.submit(name, reservation(1, 100, 110));
        }
        host.scheduler.takeDown(0, 4, 0, NEVER);
        assertThat(host.log).containsExactly("RESERVATION of W now 110");
    }

    @Test
    void aJobThatWaitsForTheEndOfMaintenanceBlocksNoOther() {
        TestHost host = new TestHost(10, Policy.easy());
        host.scheduler.takeDown(0, 5, 0, 1000);
        host.submit('W', job(10, 10));
        host.submit('N', job(1, 2000));
        assertThat(host.runToEnd()).containsExactly("start N 0", "start W 2000");
    }

    @Test
    void aHeldJobKeepsItsRank() {
        TestHost host = new TestHost(1, Policy.fcfs());
        long a = host.submit('A', job(1, 10));
        host.submit('B', job(1, 10));
        host.submit('C', job(1, 10));
        host.scheduler.hold(a, false);
        assertThat(host.at(5).scheduler.state(a)).isEqualTo(JobState.HELD);
        host.scheduler.release(a);
        assertThat(host.runToEnd()).containsExactly("start B 0", "start A 10", "start C 20");
    }

    @Test
    void aRequeuedJobKeepsItsRank() {
        TestHost host = new TestHost(1, Policy.fcfs());
        long a = host.submit('A', job(1, 10));
        host.submit('B', job(1, 10));
        host.at(2).scheduler.requeue(a, 10);
        assertThat(host.runToEnd()).containsExactly("start A 0", "start A 2", "start B 12");
    }

    @Test
    void aMaintenanceWindowBreaksOnlyThePromiseThatItMust() {
        TestHost host = new TestHost(1, Policy.conservative());
        for (char name : "ABCD".toCharArray()) {
            host.submit(name, job(1, 10));
        }
        host.at(1).scheduler.takeDown(0, 1, 12, 15);
        assertThat(host.runToEnd())
                .containsExactly("start A 0", "PROMISE of B now 40", "start C 15", "start D 25", "start B 35");
    }

    @Test
    void lostCapacityBreaksTheNewestReservationAtOnceAndItRunsWhenThatReturns() {
        TestHost host = new TestHost(2, Policy.easy());
        host.submit('A', reservation(1, 10, 20));
        host.submit('B', reservation(1, 10, 20));
        host.scheduler.takeDown(0, 1, 0, NEVER);
        assertThat(host.log).containsExactly("RESERVATION of B now 20");
        host.at(12).scheduler.bringUp(0, 1, 12, NEVER);
        assertThat(host.runToEnd()).endsWith("start A 10", "start B 12");
        assertThatIllegalArgumentException().isThrownBy(() -> host.scheduler.bringUp(0, 1, 50, NEVER));
    }

    @Test
    void aUnitThatGoesDownUnderAJobCostsNoOtherUnitMeanwhile() {
        TestHost host = new TestHost(2, Policy.easy(), builder -> builder.unitIds(true));
        host.submit('A', job(1, 10));
        host.at(1).scheduler.takeDownUnit(0);
        host.submit('B', job(1, 20));
        long c = host.submit('C', job(1, 20));
        host.at(22);
        assertThat(host.log).containsExactly("start A 0", "start B 1", "start C 21");
        assertThat(units(host.scheduler, c)).containsExactly(1L);
    }

    @Test
    void anAdoptedJobKeepsItsUnitsEvenPastTheCapacity() {
        TestHost host = new TestHost(3, Policy.easy(), builder -> builder.unitIds(true));
        host.scheduler.advanceTo(100);
        long first = host.scheduler.adoptRunning(job(2, 50), 90, 2, 0);
        long second = host.scheduler.adoptRunning(job(2, 50), 95);
        long waiting = host.submit('W', job(1, 5));
        host.scheduler.dispatch();
        assertThat(units(host.scheduler, first)).containsExactly(0L, 2L);
        assertThat(units(host.scheduler, second)).containsExactly(1L);
        assertThat(host.scheduler.plannedStart(waiting)).isEqualTo(140);
    }

    @Test
    void aDisplacedJobIsSparedWhenItsUnitsAreNoLongerNeeded() {
        TestHost host = new TestHost(2, Policy.conservative());
        host.submit('A', job(2, 100).preemption(Preemption.CANCELLABLE));
        long reservation = host.at(1).submit('R', reservation(1, 50, 60));
        host.at(49).scheduler.cancel(reservation);
        assertThat(host.runToEnd()).containsExactly("start A 0");
    }

    @Test
    void aReservationTakesOnlyTheVictimsThatItNeeds() {
        TestHost host = new TestHost(3, Policy.easy(), builder -> builder.resumeTime(2)).resumingIn(2);
        host.submit('S', suspendable(2, 100));
        host.submit('C', job(1, 100).preemption(Preemption.CANCELLABLE));
        host.at(1).submit('R', reservation(2, 50, 60));
        assertThat(host.runToEnd())
                .containsExactly("start S 0", "start C 0", "suspend S 50", "start R 50", "resume S 60");
    }

    private static List<Long> units(Scheduler scheduler, long job) {
        List<Long> ids = new ArrayList<>();
        scheduler.units(job, (first, count) -> {
            for (long id = first; id < first + count; id++) {
                ids.add(id);
            }
        });
        return ids;
    }
}
