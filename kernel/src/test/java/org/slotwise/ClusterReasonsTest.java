package org.slotwise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slotwise.Scheduler.NEVER;
import static org.slotwise.Scheduler.REJECTED;
import static org.slotwise.TestHost.job;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slotwise.job.Explanation;
import org.slotwise.job.JobState;
import org.slotwise.job.Kind;
import org.slotwise.job.Node;
import org.slotwise.job.Preemption;
import org.slotwise.job.Refusal;
import org.slotwise.job.Request;

/** The refusals and explanations that nodes, accounts and prerequisites give, with their numbers. */
class ClusterReasonsTest {
    private static final int GPUS = 1;
    private static final int JOBS = -1;

    @Test
    void aJobThatIdleNodesCouldNotHoldIsRefusedInChunks() {
        Scheduler scheduler = twoNodes("easy");
        assertRefusal(scheduler, job(9, 10), Refusal.Reason.NO_NODES, 0, 1, 0);
        assertRefusal(scheduler, job(3, 10).chunks(3).spread(true), Refusal.Reason.NO_NODES, 0, 3, 2);
        assertRefusal(scheduler, job(12, 10).chunks(3).where("a"), Refusal.Reason.NO_NODES, 0, 3, 2);
        assertRefusal(scheduler, job(10, 10).chunks(10).together(true), Refusal.Reason.NO_NODES, 0, 10, 8);
        assertRefusal(scheduler, job(1, 10).where("nowhere"), Refusal.Reason.NO_NODES, 0, 1, 0);
        assertThat(scheduler.refusal().earliestFinish()).isEqualTo(NEVER);
    }

    @ParameterizedTest
    @ValueSource(strings = {"easy", "conservative"})
    void aJobWaitsForNodesThoughTheTotalsSuffice(String policy) {
        Scheduler scheduler = twoNodes(policy);
        scheduler.submit(job(1, 1000).need(GPUS, 2).where("a"));
        long sooner = scheduler.submit(job(1, 900).need(GPUS, 2).where("b"));
        long waiting = scheduler.submit(job(1, 10).need(GPUS, 4));
        scheduler.dispatch();
        assertThat(scheduler.explain(waiting))
                .isEqualTo(new Explanation(Explanation.Reason.NO_NODES, GPUS, sooner, 900, -1));
    }

    @Test
    void aJobWaitsUntilAllOfItsLimitsHaveRoomAtOnce() {
        Scheduler scheduler = twoNodes("easy");
        int ann = scheduler.accounts().add("physics/ann");
        int bob = scheduler.accounts().add("physics/bob");
        scheduler.accounts().limitJobs(ann, 1);
        scheduler.accounts().limit(scheduler.accounts().indexOf("physics"), 0, 4);
        scheduler.submit(job(1, 10).account(ann));
        scheduler.submit(TestHost.reservation(4, 10, 20).account(bob));
        scheduler.submit(TestHost.reservation(1, 20, 30).account(ann));
        long waiting = scheduler.submit(job(1, 5).account(ann));
        scheduler.dispatch();

        assertThat(scheduler.explain(waiting))
                .isEqualTo(new Explanation(Explanation.Reason.ACCOUNT_LIMIT, JOBS, -1, 30, ann));
    }

    @Test
    void aJobOverALimitByItselfIsRefusedWithTheAccount() {
        Scheduler scheduler = twoNodes("easy");
        int ann = scheduler.accounts().add("physics/ann");
        int physics = scheduler.accounts().indexOf("physics");
        scheduler.accounts().limit(physics, GPUS, 3);
        assertRefusal(scheduler, job(1, 10).need(GPUS, 4).account(ann), Refusal.Reason.OVER_LIMIT, GPUS, 4, 3);
        assertThat(scheduler.refusal().account()).isEqualTo(physics);
        assertThat(scheduler.refusal().toString()).contains("'physics'");
        scheduler.accounts().limitJobs(ann, 0);
        assertRefusal(scheduler, job(1, 10).account(ann), Refusal.Reason.OVER_LIMIT, JOBS, 1, 0);
        assertThat(scheduler.refusal().account()).isEqualTo(ann);
    }

    @ParameterizedTest
    @ValueSource(strings = {"fcfs", "easy", "fair-share", "conservative"})
    void aJobAtItsLimitNamesItAndBlocksNobody(String policy) {
        Scheduler scheduler = twoNodes(policy);
        int ann = scheduler.accounts().add("physics/ann");
        int bo = scheduler.accounts().add("physics/bo");
        int physics = scheduler.accounts().indexOf("physics");
        scheduler.accounts().limitJobs(ann, 1);
        scheduler.accounts().limit(physics, GPUS, 3);
        scheduler.submit(job(1, 100).need(GPUS, 2).account(ann));
        long second = scheduler.submit(job(1, 10).account(ann));
        long hungry = scheduler.submit(job(1, 10).need(GPUS, 2).account(bo));
        long other = scheduler.submit(job(1, 500));
        scheduler.dispatch();
        assertThat(scheduler.explain(second))
                .extracting(Explanation::reason, Explanation::account, Explanation::pool, Explanation::until)
                .containsExactly(Explanation.Reason.ACCOUNT_LIMIT, ann, JOBS, 100L);
        assertThat(scheduler.explain(hungry))
                .extracting(Explanation::reason, Explanation::account, Explanation::pool, Explanation::until)
                .containsExactly(Explanation.Reason.ACCOUNT_LIMIT, physics, GPUS, 100L);
        assertThat(scheduler.state(other)).isEqualTo(JobState.RUNNING);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aJobAtItsLimitHoldsAReservationIfItIsFirstOrOverdue(boolean overdue) {
        Scheduler scheduler = twoNodes(overdue ? "easy max-wait=0" : "easy");
        int ann = scheduler.accounts().add("ann");
        scheduler.accounts().limitJobs(ann, 1);
        scheduler.submit(job(1, 100).account(ann));
        long second = scheduler.submit(job(16, 10).chunks(2).account(ann));
        long other = scheduler.submit(job(1, 500));
        scheduler.dispatch();
        assertThat(scheduler.plannedStart(second)).isEqualTo(100);
        assertThat(scheduler.state(other)).isEqualTo(JobState.WAITING);
    }

    @Test
    void aDeadlineThatALimitRulesOutNamesTheAccountAndAFinish() {
        Scheduler scheduler = twoNodes("easy");
        int ann = scheduler.accounts().add("ann");
        scheduler.accounts().limit(ann, 0, 4);
        scheduler.submit(job(3, 100).account(ann));
        scheduler.dispatch();
        assertRefusal(scheduler, due(2, 50, 120).account(ann), Refusal.Reason.TIME_TAKEN, 0, 50, 20);
        assertThat(scheduler.refusal().account()).isEqualTo(ann);
        assertThat(scheduler.refusal().earliestFinish()).isEqualTo(150);
    }

    @ParameterizedTest
    @ValueSource(strings = {"easy", "conservative"})
    void aDependentNamesThePrerequisiteThatEndsLast(String policy) {
        Scheduler scheduler = twoNodes(policy);
        long longer = scheduler.submit(job(1, 300));
        long shorter = scheduler.submit(job(1, 100));
        long dependent = scheduler.submit(job(1, 10).after(longer).afterAny(shorter));
        scheduler.dispatch();
        assertThat(scheduler.explain(dependent))
                .isEqualTo(new Explanation(Explanation.Reason.PREREQUISITE, -1, longer, 300, -1));
    }

    @Test
    void aDeadlineCannotWaitForAQueuedJobButCanOnceThatRuns() {
        Scheduler scheduler = twoNodes("easy");
        Request request = due(1, 10, 1000).after(scheduler.submit(job(1, 100)));
        assertRefusal(scheduler, request, Refusal.Reason.PREREQUISITE_UNPLANNED, 0, 0, 0);
        scheduler.dispatch();
        assertThat(scheduler.plannedStart(scheduler.submit(request))).isEqualTo(100);
    }

    @ParameterizedTest
    @ValueSource(strings = {"conservative", "slack"})
    void aBestEffortJobAfterAnUnknownEndIsAcceptedWithNoStart(String policy) {
        Scheduler scheduler = twoNodes(policy);
        long held = scheduler.submit(job(1, 100));
        scheduler.hold(held, false);
        long dependent = scheduler.submit(job(1, 10).after(held));
        assertThat(scheduler.plannedStart(dependent)).isEqualTo(NEVER);
        scheduler.release(held);
        scheduler.dispatch();
        assertThat(scheduler.plannedStart(dependent)).isEqualTo(100);
    }

    @Test
    void aJobThatAPlannedJobWaitsForIsPutOffOnlyByForce() {
        Scheduler scheduler = twoNodes("conservative");
        long first = scheduler.submit(job(1, 100).earliest(10));
        long second = scheduler.submit(job(1, 10).after(first));
        assertThat(scheduler.hold(first, false)).isFalse();
        assertThat(scheduler.changeEarliest(first, 50, false)).isFalse();
        assertThat(scheduler.plannedStart(second)).isEqualTo(110);
        assertThat(scheduler.changeEarliest(first, 50, true)).isTrue();
        assertThat(scheduler.plannedStart(second)).isEqualTo(150);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRunThatAPlannedJobWaitsForIsNotEvicted(boolean awaited) {
        Scheduler scheduler = twoNodes("easy");
        long run = scheduler.submit(job(16, 100).chunks(2).preemption(Preemption.CANCELLABLE));
        scheduler.dispatch();
        if (awaited) {
            scheduler.submit(due(1, 10, 1000).after(run));
        }
        scheduler.advanceTo(5);
        assertThat(scheduler.submit(due(1, 10, 50)) == REJECTED).isEqualTo(awaited);
    }

    private static void assertRefusal(
            Scheduler scheduler, Request request, Refusal.Reason reason, int pool, long needed, long available) {
        assertThat(scheduler.submit(request)).isEqualTo(REJECTED);
        assertThat(scheduler.refusal())
                .extracting(Refusal::reason, Refusal::pool, Refusal::needed, Refusal::available)
                .containsExactly(reason, pool, needed, available);
    }

    private static Request due(long width, long limit, long deadline) {
        return job(width, limit).kind(Kind.DEADLINE).deadline(deadline);
    }

    private static Scheduler twoNodes(String policy) {
        List<Node> nodes = List.of(
                Node.of("a", 8).withPool(GPUS, 4).withDomain("left"),
                Node.of("b", 8).withPool(GPUS, 4).withDomain("right"));
        return Scheduler.builder().nodes(nodes).policy(Policy.parse(policy)).build();
    }
}
