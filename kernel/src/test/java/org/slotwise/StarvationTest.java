package org.slotwise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slotwise.Scheduler.NEVER;
import static org.slotwise.TestHost.job;
import static org.slotwise.TestHost.lease;
import static org.slotwise.TestHost.suspendable;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slotwise.job.Explanation;
import org.slotwise.job.JobState;
import org.slotwise.job.Kind;
import org.slotwise.job.Node;
import org.slotwise.job.NodePlacement;
import org.slotwise.job.Request;

/** No job waits for ever behind later ones, or on an idle machine. */
class StarvationTest {
    @Test
    void aJobAtItsLimitIsPassedOverThoughItsOverdueLikeReserves() {
        TestHost host = new TestHost(3, Policy.easy().withDepth(9).withMaxWait(10));
        int limited = host.scheduler.accounts().add("limited");
        host.scheduler.accounts().limit(limited, 0, 2);
        host.submit('A', job(2, 100).account(limited));
        host.submit('B', job(2, 7).account(limited));
        host.submit('X', job(3, 1));
        long overdue = host.submit('C', job(2, 5).account(limited));
        long late = host.at(10).submit('D', job(2, 5).account(limited));
        host.submit('E', job(1, 5));
        host.scheduler.dispatch();

        assertThat(host.scheduler.plannedStart(overdue)).isEqualTo(108);
        assertThat(host.scheduler.plannedStart(late)).isEqualTo(Scheduler.NEVER);
    }

    @Test
    void inTheLastTickAnEarmarkPutsAJobAtItsLimitAndSoHoldsUpNoOther() {
        TestHost host = new TestHost(100, Policy.fcfs());
        int limited = host.scheduler.accounts().add("limited");
        host.scheduler.accounts().limit(limited, 0, 10);
        host.submit('A', job(5, Request.UNLIMITED).account(limited));
        host.scheduler.dispatch();
        host.scheduler.advanceTo(Scheduler.NEVER - 1);
        host.submit('B', job(6, Request.UNLIMITED).account(limited));
        host.submit('C', job(2, 1).account(limited));
        host.submit('D', job(2, 1));
        host.scheduler.dispatch();

        assertThat(host.log).containsExactly("start A 0", "start D " + (Scheduler.NEVER - 1));
    }

    @Test
    void anOverdueJobReservesOnceThoughItFollowsItsLikeInTheQueue() {
        TestHost host = new TestHost(2, Policy.multiQueue().withDepth(9).withMaxWait(0));
        host.submit('A', job(1, 10));
        long overdue = host.submit('B', job(2, 5).priority(1));
        host.submit('C', job(2, 7).priority(-1));
        host.submit('D', job(2, 5));
        host.submit('E', job(1, 3).priority(2));
        host.scheduler.dispatch();

        assertThat(host.log).containsExactly("start A 0", "start E 0");
        assertThat(host.scheduler.plannedStart(overdue)).isEqualTo(10);
    }

    private static Request unlimited(long width) {
        return new Request().width(width);
    }

    private static TestHost onNodes(String policy, int... units) {
        List<Node> nodes = new ArrayList<>();
        for (int amount : units) {
            nodes.add(Node.of("n" + nodes.size(), amount));
        }
        return new TestHost(0, Policy.parse(policy), builder -> builder.nodes(nodes));
    }

    /** Every 10 ticks a job of width 1 comes and runs for 20. W, of width 4, comes at 10 ahead of that tick's. */
    private static List<String> stream(TestHost host, long limit, int account) {
        for (int tick = 0; tick < 200; tick += 10) {
            host.at(tick);
            if (tick == 10) {
                host.submit('W', job(4, limit).account(account), 20);
            }
            host.submit((char) ('a' + tick / 10), job(1, limit).account(account), 20);
        }
        return host.runToEnd();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "easy",
                "easy max-wait=100",
                "easy depth=all",
                "first-fit max-wait=0",
                "conservative",
                "slack",
                "fair-share"
            })
    void unlimitedJobsDoNotStarveAWideOne(String policy) {
        assertThat(stream(new TestHost(4, Policy.parse(policy)), NEVER, -1)).contains("start W 20");
        assertThat(stream(onNodes(policy, 4), NEVER, -1)).contains("start W 20");
    }

    @ParameterizedTest
    @CsvSource({"fcfs,20", "easy,20", "fair-share,20", "fcfs,-1", "easy,-1", "conservative,-1"})
    void anAccountsSmallJobsDoNotStarveItsWideOne(String policy, long limit) {
        for (TestHost host : List.of(new TestHost(100, Policy.parse(policy)), onNodes(policy, 50, 50))) {
            int team = host.scheduler.accounts().add("team");
            host.scheduler.accounts().limit(team, 0, 4);

            assertThat(stream(host, limit < 0 ? NEVER : limit, team)).contains("start W 20");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"fcfs", "easy", "conservative"})
    void aJobThatLacksOnlyItsLimitKeepsNothingFromOtherAccounts(String policy) {
        TestHost host = new TestHost(8, Policy.parse(policy));
        int team = host.scheduler.accounts().add("team");
        host.scheduler.accounts().limit(team, 0, 4);
        host.submit('A', unlimited(1).account(team), 50);
        host.submit('W', unlimited(4).account(team), 5);
        host.submit('O', unlimited(7), 10);

        assertThat(host.runToEnd()).containsExactly("start A 0", "start O 0", "start W 50");
    }

    @Test
    void aJobAtItsLimitStartsWhenAJobThatStartedLaterEndsFirst() {
        TestHost host = new TestHost(4, Policy.parse("easy depth=2"));
        host.scheduler.accounts().limit(0, 0, 3);
        host.submit('A', job(2, 14));
        host.submit('B', job(1, 4), 1);
        host.submit('W', job(2, 50));
        host.submit('X', job(2, 5));
        host.submit('C', job(1, 5));
        host.submit('D', job(1, 13));
        for (int tick = 2; tick < 6; tick++) {
            host.scheduler.cancel(host.at(tick).submit('x', job(3, 5))); // Each forces a whole pass.
        }

        assertThat(host.runToEnd()).containsSubsequence("start C 1", "start D 6");
    }

    @Test
    void aJobWithNoFitLeavesTheReservationToTheNext() {
        TestHost host = new TestHost(8, Policy.easy());
        host.submit('S', unlimited(1), 10_000);
        host.submit('A', job(3, 100));
        long all = host.submit('N', job(8, 10));
        long wide = host.submit('W', job(7, 10));
        host.submit('B', job(3, 1000));
        host.at(1);

        assertThat(host.scheduler.plannedStart(all)).isEqualTo(NEVER);
        assertThat(host.scheduler.plannedStart(wide)).isEqualTo(100);
        assertThat(host.runToEnd()).containsSubsequence("start W 100", "start B 110", "start N 10000");
    }

    @ParameterizedTest
    @ValueSource(strings = {"easy", "conservative"})
    void onlyTheNearestRoomIsKeptAndOnlyFromUnlimitedJobs(String policy) {
        TestHost host = onNodes(policy, 4, 4, 4);
        Scheduler scheduler = host.scheduler;
        host.submit('A', unlimited(2).where("n0"), 900);
        host.submit('B', unlimited(1).where("n1"), 100);
        host.submit('C', unlimited(1).where("n2"), 900);
        long wide = host.submit('W', unlimited(4), 10);
        long kept = host.submit('K', unlimited(1).where("n1"), 10);
        host.submit('L', job(3, 10).where("n1"));
        host.submit('O', unlimited(3), 900);
        host.at(20).scheduler.dispatch();
        List<Long> forecast = new ArrayList<>();
        scheduler.forecast((job, tag, start) -> forecast.add(start));

        assertThat(scheduler.explain(kept)).isEqualTo(new Explanation(Explanation.Reason.RESERVED, 0, wide, NEVER, -1));
        assertThat(scheduler.quote(unlimited(1).where("n1")).start()).isEqualTo(NEVER);
        assertThat(scheduler.quote(unlimited(1).where("n0")).start()).isEqualTo(20);
        assertThat(scheduler.quote(job(1, 5000).where("n1")).start()).isEqualTo(20);
        assertThat(forecast).containsExactly(NEVER, NEVER);
        assertThat(host.runToEnd()).containsSubsequence("start L 0", "start O 0", "start W 100", "start K 110");
    }

    @Test
    void aChangeToAPrerequisiteLetsNoUnlimitedJobPastAnEarmark() {
        TestHost host = new TestHost(4, Policy.conservative());
        host.submit('A', unlimited(1), 100);
        host.submit('W', unlimited(4), 10);
        long first = host.submit('P', job(1, 10));
        host.submit('U', unlimited(1).after(first), 500);
        host.at(5).scheduler.changeLimit(first, 12, false);

        assertThat(host.runToEnd()).endsWith("start W 100", "start U 110");
    }

    @Test
    void theJobsThatAnEarmarkKeptOutStartOnceAnOlderJobTakesItOver() {
        TestHost host = new TestHost(4, Policy.conservative(), builder -> builder.pools(1));
        long older = host.submit('O', unlimited(1).need(1, 1), 10);
        host.scheduler.hold(older, false);
        host.submit('A', unlimited(1).need(1, 1), 100);
        host.submit('W', unlimited(4), 10);
        host.submit('B', unlimited(1), 10);
        host.at(5).scheduler.release(older);

        assertThat(host.runToEnd()).startsWith("start A 0", "start B 5");
    }

    @Test
    void theJobsThatAnEarmarkKeptOutStartOnceItsOwnerIsCancelled() {
        TestHost host = new TestHost(4, Policy.conservative());
        host.submit('A', unlimited(1), 100);
        long wide = host.submit('W', unlimited(4), 10);
        host.submit('B', unlimited(1), 10);
        host.at(5).scheduler.cancel(wide);

        assertThat(host.runToEnd()).containsExactly("start A 0", "start B 5");
    }

    @ParameterizedTest
    @ValueSource(strings = {"units", "node", "limit"})
    void theJobsThatAnEarmarkKeptOutStartOnceItsOwnerCanNoLongerRun(String loss) {
        List<Node> nodes = List.of(Node.of("n0", 2), Node.of("n1", 2));
        TestHost host = loss.equals("node")
                ? new TestHost(0, Policy.conservative(), builder -> builder.nodes(nodes))
                : new TestHost(4, Policy.conservative());
        int account = host.scheduler.accounts().add("team");
        host.submit('A', unlimited(1), 100);
        host.submit('W', unlimited(4).chunks(2).account(account), 10);
        host.submit('B', unlimited(1), 10);
        host.at(5);
        switch (loss) {
            case "units" -> host.scheduler.takeDown(0, 1, 5, NEVER);
            case "node" -> host.scheduler.nodes().drain(1);
            default -> host.scheduler.accounts().limit(account, 0, 3);
        }

        assertThat(host.runToEnd()).containsExactly("start A 0", "start B 5");
    }

    @ParameterizedTest
    @ValueSource(strings = {"conservative compress-first=1", "conservative compress-first=1 compression=rank"})
    void aBoundOnCompressionStrandsNoJobThatHasNoSlot(String policy) {
        TestHost host = new TestHost(2, Policy.parse(policy));
        host.scheduler.takeDown(0, 2, 0, NEVER);
        host.submit('A', job(2, 10));
        host.submit('B', job(2, 10));
        host.scheduler.bringUp(0, 2, 0, NEVER);

        assertThat(host.runToEnd()).containsExactly("start A 0", "start B 10");
    }

    @Test
    void norOneBehindAJobThatWaitsForADrainedNode() {
        TestHost host = onNodes("conservative compress-first=1", 1, 1);
        host.scheduler.nodes().takeDown(0, 0, NEVER);
        host.scheduler.nodes().takeDown(1, 0, NEVER);
        host.submit('A', job(1, 10).where("n0"));
        host.submit('B', job(1, 10));
        host.at(5).scheduler.nodes().bringUp(1, 5, NEVER);

        assertThat(host.runToEnd()).containsExactly("start B 5");
    }

    @Test
    void aJobAfterADisplacedOneIsBookedOnceThatHasItsNextSlot() {
        TestHost host = new TestHost(1, Policy.conservative());
        long first = host.submit('A', suspendable(1, 100));
        host.at(10).submit('I', job(1, 10).kind(Kind.IMMEDIATE));
        long next = host.submit('B', job(1, 10).after(first));

        assertThat(host.at(11).scheduler.promisedStart(next)).isEqualTo(110);
        assertThat(host.runToEnd()).endsWith("resume A 20", "start B 110");
    }

    @Test
    void aDeadlineIsRestoredInTheDispatchThatStartsItsPrerequisiteAgain() {
        TestHost host = new TestHost(1, Policy.easy());
        long first = host.submit('A', job(1, 10));
        host.at(1).submit('L', lease(1, 10, 1, 100).after(first));
        host.at(5).requeue('A', 10, 0);
        host.scheduler.dispatch();

        assertThat(host.log)
                .containsExactly("start A 0", "DEADLINE of L now never", "start A 5", "DEADLINE of L holds");
    }

    /** Node 1 is taken whole for ever, so its GPUs are no nearer to free than its units. The earmark goes on node 2. */
    @Test
    void anExclusiveJobHoldsAllOfItsNodeWhenTheNearestRoomIsSought() {
        List<Node> nodes = List.of(
                Node.of("n0", 4).withPool(1, 1),
                Node.of("n1", 4).withPool(1, 3),
                Node.of("n2", 4).withPool(1, 2),
                Node.of("n3", 2));
        Scheduler scheduler = Scheduler.builder()
                .nodes(nodes)
                .placement(NodePlacement.FIRST_FIT)
                .policy(Policy.conservative())
                .build();
        scheduler.submit(unlimited(1).need(1, 2).exclusive(true).earliest(13));
        scheduler.submit(unlimited(2).need(1, 2));
        scheduler.submit(unlimited(1).need(1, 2));
        long last = scheduler.submit(unlimited(4).chunks(2).spread(true));
        scheduler.dispatch();

        List<Integer> taken = new ArrayList<>();
        scheduler.nodes().of(last, (node, chunks) -> taken.add(node));
        assertThat(taken).containsExactly(0, 3);
    }

    /** Near the end of time, booking one job leaves a job ahead of it without a fit, which must then get its earmark. */
    @Test
    void aCompressionByRankEarmarksForAJobThatHasJustLostItsFit() {
        long base = NEVER - 807;
        Scheduler scheduler = Scheduler.builder()
                .capacity(8)
                .policy(Policy.parse("conservative compression=rank"))
                .build();
        scheduler.advanceTo(base + 768);
        long first = scheduler.submit(job(6, 14).earliest(base + 779));
        scheduler.dispatch();
        scheduler.advanceTo(base + 771);
        long cancelled = scheduler.submit(job(5, 11));
        long second = scheduler.submit(job(4, 3).earliest(base + 795));
        scheduler.submit(job(7, 13).afterAny(second));
        scheduler.submit(job(1, 9).earliest(base + 795).after(first));
        scheduler.dispatch();
        scheduler.advanceTo(base + 772);
        long running = scheduler.submit(job(7, 2));
        scheduler.submit(job(3, 6).earliest(base + 780));
        long third = scheduler.submit(job(7, 6).earliest(base + 783));
        scheduler.submit(job(2, 3).after(third).after(second));
        scheduler.dispatch();
        scheduler.advanceTo(base + 773);
        long last = scheduler.submit(job(6, 10).earliest(base + 785));
        scheduler.dispatch();
        scheduler.advanceTo(base + 774);
        scheduler.finish(running);
        scheduler.dispatch();
        scheduler.advanceTo(base + 775);

        scheduler.cancel(cancelled);
        scheduler.dispatch();

        assertThat(scheduler.plannedStart(last)).isEqualTo(NEVER);
    }

    /** The manual says so: the order may change with time alone, and that is no event. */
    @Test
    void aDispatchThatWasNotAskedForMayStartAJobThatHasBecomeOverdue() {
        TestHost host = new TestHost(4, Policy.parse("sjf max-wait=50"));
        host.submit('A', job(2, 100));
        host.at(1);
        long old = host.submit('L', job(2, 500));
        host.submit('S', job(4, 10));
        host.at(60);
        assertThat(host.scheduler.nextEvent()).isEqualTo(100);
        assertThat(host.scheduler.state(old)).isEqualTo(JobState.WAITING);

        host.scheduler.dispatch();

        assertThat(host.runToEnd()).containsExactly("start A 0", "start L 60", "start S 560");
    }

    /** While any job is unlimited, a pass books each reservation before it makes the next. */
    @Test
    void aBackfillSparesAReservationThatWasBookedJustBeforeAnotherStart() {
        TestHost host = new TestHost(10, Policy.easy().withDepth(3));
        host.submit('A', job(6, 100));
        host.submit('H', job(8, 50));
        host.submit('I', job(10, 50));
        host.submit('S', job(1, 10));
        host.submit('L', job(3, 120));
        host.submit('U', job(10, Request.UNLIMITED), 1);

        assertThat(host.runToEnd()).startsWith("start A 0", "start S 0", "start H 100", "start I 150");
    }
}
