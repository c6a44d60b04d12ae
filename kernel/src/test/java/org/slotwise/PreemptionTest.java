package org.slotwise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slotwise.TestHost.job;
import static org.slotwise.TestHost.reservation;
import static org.slotwise.TestHost.suspendable;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slotwise.job.Explanation;
import org.slotwise.job.JobState;
import org.slotwise.job.Kind;
import org.slotwise.job.Node;
import org.slotwise.job.NodePlacement;
import org.slotwise.job.Preemption;
import org.slotwise.job.Request;

/** Who evicts whom, and when. Most cases run on totals and on one node of the same size. */
class PreemptionTest {
    private static final Policy BY_PRIORITY = Policy.parse("easy preempt=priority");

    private static Request cancellable(long width, long limit) {
        return job(width, limit).preemption(Preemption.CANCELLABLE);
    }

    private static List<TestHost> hosts(long units, Policy policy, long suspendTime) {
        return List.of(
                new TestHost(units, policy, builder -> builder.suspendTime(suspendTime)),
                new TestHost(
                        0,
                        policy,
                        builder -> builder.nodes(List.of(Node.of("a", units))).suspendTime(suspendTime)));
    }

    private static TestHost twoNodes(Policy policy, long units, long suspendTime) {
        List<Node> nodes = Stream.of("a", "b").map(name -> Node.of(name, units)).toList();
        return new TestHost(
                0,
                policy,
                builder ->
                        builder.nodes(nodes).placement(NodePlacement.FIRST_FIT).suspendTime(suspendTime));
    }

    @Test
    void theLeastUrgentGoesFirst() {
        for (TestHost host : hosts(8, BY_PRIORITY, 0)) {
            host.submit('L', suspendable(4, 1000).priority(9));
            host.at(10).submit('M', cancellable(4, 1000).priority(1));
            host.at(20).submit('U', job(4, 10));

            assertThat(host.runToEnd()).endsWith("suspend L 20", "start U 20", "resume L 30");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"fcfs", "first-fit", "easy", "multi-queue"})
    void aJobAtItsLimitEvictsItsOwnAccountsJobAndNoOther(String policy) {
        for (TestHost host : hosts(16, Policy.parse(policy + " preempt=priority"), 0)) {
            int team = host.scheduler.accounts().add("team");
            host.scheduler.accounts().limit(team, 0, 8);
            host.submit('S', cancellable(8, 10_000).priority(5).account(team));
            host.submit('O', cancellable(4, 10_000).priority(9));
            host.at(100).submit('H', job(8, 10).account(team));

            assertThat(host.scheduler
                            .quote(job(1, 5).priority(-1).account(team))
                            .start())
                    .isEqualTo(100);
            assertThat(host.runToEnd()).endsWith("start O 0", "cancel S 100", "start H 100");
        }
    }

    @ParameterizedTest
    @CsvSource({"easy,10,20", "easy depth=all,10,20", "first-fit,5000,20", "easy,5000,1010", "fcfs,10,1010"})
    void aJobBehindABlockedOneEvictsIfItFitsBesideTheReservations(String policy, long limit, long start) {
        for (TestHost host : hosts(8, Policy.parse(policy + " preempt=priority"), 0)) {
            host.submit('F', job(4, 1000));
            host.submit('S', cancellable(4, 1000).priority(9));
            host.at(10).submit('H', job(8, 10));
            Request urgent = job(4, limit).priority(1);

            assertThat(host.at(20).scheduler.quote(urgent).start()).isEqualTo(start);
            host.submit('U', urgent);
            assertThat(host.runToEnd()).contains("start U " + start);
        }
    }

    @ParameterizedTest
    @CsvSource({"3,130,160,170", "3,160,160,170", "4,130,5000,160"})
    void theRoomOfAnEvictionGoesToAMoreUrgentJobThatFitsIt(long width, long arrival, long top, long mid) {
        for (TestHost host : hosts(4, BY_PRIORITY, 60)) {
            host.submit('F', job(1, 5000));
            host.submit('L', suspendable(3, 100_000).priority(9));
            host.at(100).submit('M', job(3, 100).priority(5));
            host.at(arrival).submit('T', job(width, 10).priority(1));

            assertThat(host.runToEnd()).contains("start T " + top, "start M " + mid);
        }
    }

    @Test
    void beingPastItsLimitProtectsNoJob() {
        for (TestHost host : hosts(8, BY_PRIORITY, 0)) {
            host.submit('O', cancellable(8, 60).priority(100), 5000);
            host.at(1000).submit('U', job(8, 10));

            assertThat(host.runToEnd()).endsWith("cancel O 1000", "start U 1000");
        }
        for (TestHost host : hosts(8, BY_PRIORITY, 30)) {
            host.submit('Y', cancellable(4, 5000).priority(100));
            host.submit('O', suspendable(4, 60).priority(100), 5000);
            host.at(62).submit('U', job(4, 10));

            assertThat(host.runToEnd()).endsWith("suspend O 62", "start U 92", "resume O 102");
        }
    }

    @ParameterizedTest
    @CsvSource({"easy,0,0,100,100", "conservative,0,0,100,100", "easy,0,3,103,103", "easy,5,0,120,115"})
    void anOverrunIsSuspendedBeforeItBreaksAGuarantee(
            String policy, long suspendTime, long margin, long start, long suspended) {
        for (Kind kind : List.of(Kind.RESERVATION, Kind.DEADLINE)) {
            TestHost host = new TestHost(
                    8,
                    Policy.parse(policy),
                    builder -> builder.suspendTime(suspendTime).margin(margin));
            host.submit('O', suspendable(8, 100), 500);
            host.at(1).submit('G', reservation(8, start, start + 10).kind(kind).deadline(start + 10 + margin));

            assertThat(host.runToEnd()).startsWith("start O 0", "suspend O " + suspended, "start G " + start);
        }
    }

    @Test
    void anOverrunThatCannotLeaveInTimeLeavesAtOnce() {
        for (TestHost host : hosts(8, Policy.easy(), 5)) {
            host.submit('O', suspendable(8, 100), 500);
            host.at(1).submit('R', reservation(8, 100, 110));

            assertThat(host.runToEnd())
                    .containsExactly(
                            "start O 0", "RESERVATION of R now 105", "suspend O 100", "start R 105", "resume O 115");
        }
    }

    @Test
    void anExplanationCountsTheTimeThatAnOverrunNeedsToLeave() {
        for (TestHost host : hosts(8, Policy.easy(), 5)) {
            long overrun = host.submit('O', suspendable(8, 100), 500);
            long waiting = host.submit('W', job(8, 10).earliest(101));
            host.at(101);

            assertThat(host.scheduler.explain(waiting))
                    .isEqualTo(new Explanation(Explanation.Reason.RUNNING_JOB, 0, overrun, 101 + 2 + 5, -1));
        }
    }

    @Test
    void aVictimIsSparedIfAnotherNodeIsFreeByThen() {
        TestHost host = twoNodes(BY_PRIORITY, 1, 5);
        host.submit('L', suspendable(1, 1000).priority(9));
        host.submit('B', job(1, 10).priority(9));
        host.at(7).submit('U', job(1, 10));

        assertThat(host.runToEnd()).containsExactly("start L 0", "start B 0", "start U 10");
    }

    @Test
    void soIsOneThatAReservationDisplaced() {
        TestHost host = twoNodes(Policy.easy(), 1, 0);
        host.submit('L', cancellable(1, 1000));
        host.submit('B', job(1, 1000), 10);
        host.at(5).submit('R', reservation(1, 50, 60));

        assertThat(host.runToEnd()).containsExactly("start L 0", "start B 0", "start R 50");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPromiseInTheRoomOfADisplacedRunIsKeptWithOrWithoutARestart(boolean restarts) {
        Scheduler scheduler =
                Scheduler.builder().capacity(4).policy(Policy.conservative()).build();
        long run = scheduler.adoptRunning(cancellable(4, 1000), 0);
        long planned;
        if (restarts) {
            planned = scheduler.adoptPlanned(job(4, 10).earliest(60), 60);
        } else {
            long reserved = scheduler.submit(reservation(4, 50, 60));
            planned = scheduler.submit(job(4, 10).earliest(60));
            scheduler.cancel(reserved);
        }
        scheduler.dispatch();

        assertThat(scheduler.promisedStart(planned)).isEqualTo(60);
        scheduler.advanceTo(scheduler.nextEvent());
        scheduler.dispatch();
        assertThat(scheduler.state(run)).isEqualTo(JobState.GONE);
        assertThat(scheduler.state(planned)).isEqualTo(JobState.RUNNING);
        assertThat(scheduler.now()).isEqualTo(60);
    }

    @Test
    void anAdoptedSlotThatIsOwedToNobodyEvictsNobody() {
        TestHost host = new TestHost(4, Policy.easy());
        host.scheduler.adoptRunning(cancellable(4, 1000).tag('O'), 0);
        long planned = host.scheduler.adoptPlanned(job(4, 10).tag('P'), 60);
        host.scheduler.dispatch();

        assertThat(host.scheduler.plannedStart(planned)).isEqualTo(1000);
        assertThat(host.scheduler.nextEvent()).isEqualTo(1000);
    }
}
