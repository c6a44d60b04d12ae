package org.slotwise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.slotwise.Scheduler.NEVER;
import static org.slotwise.Scheduler.REJECTED;
import static org.slotwise.TestHost.job;
import static org.slotwise.TestHost.reservation;
import static org.slotwise.TestHost.suspendable;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slotwise.job.Accounts;
import org.slotwise.job.Eviction;
import org.slotwise.job.Explanation;
import org.slotwise.job.Quote;
import org.slotwise.job.Refusal;

/** Every account is sure of its quota, and what it leaves idle is lent. */
class QuotasTest {
    private TestHost host;
    private Accounts accounts;

    static Stream<String> queueingPolicies() {
        return Policy.names().stream().filter(name -> !name.equals("conservative") && !name.equals("slack"));
    }

    private void open(long capacity, String policy) {
        host = new TestHost(capacity, Policy.parse(policy));
        accounts = host.scheduler.accounts();
    }

    private int withQuota(String path, long units) {
        int account = accounts.add(path);
        accounts.setQuota(account, 0, units);
        return account;
    }

    @ParameterizedTest
    @MethodSource("queueingPolicies")
    void anEntitledJobTakesBackWhatAMoreUrgentJobHasBorrowed(String policy) {
        open(4, policy);
        int a = withQuota("a", 2);
        int b = withQuota("b", 2);
        host.submit('A', suspendable(2, 100).account(a));
        host.submit('B', suspendable(2, 100).account(a));
        host.at(90);
        assertThat(List.of(
                        accounts.held(a, 0),
                        accounts.borrowed(a, 0),
                        accounts.quotaLeft(a, 0),
                        accounts.quotaLeft(b, 0)))
                .containsExactly(4L, 2L, 0L, 2L);

        host.submit('C', job(2, 5).account(b).priority(9));

        assertThat(host.runToEnd())
                .containsExactly("start A 0", "start B 0", "suspend B 90", "start C 90", "resume B 95");
        assertThat(host.causes).containsExactly(Eviction.QUOTA);
    }

    @Test
    void aRunThatHasLostItsQuotaToAMoreUrgentOneUsesUpWhatNoQuotaCovers() {
        open(16, "easy");
        withQuota("a", 7);
        int q = withQuota("q", 6);
        host.submit('A', job(6, 100).account(q).priority(2));
        host.at(1).submit('B', job(3, 200).account(q));
        host.at(2).submit('C', job(2, 10).account(accounts.add("other")));

        assertThat(host.runToEnd()).containsExactly("start A 0", "start B 1", "start C 100");
    }

    @ParameterizedTest
    @MethodSource("queueingPolicies")
    void aJobThatCannotBeEvictedWaitsForItsQuotaAndBlocksNobody(String policy) {
        open(4, policy);
        int a = withQuota("a", 2);
        withQuota("b", 2);
        host.submit('A', job(2, 100).account(a));
        long over = host.submit('B', job(1, 10).account(a));
        host.submit('C', suspendable(2, 20).account(a));
        Explanation waits = new Explanation(Explanation.Reason.QUOTA, 0, -1, NEVER, a);
        assertThat(host.scheduler.explain(over)).isEqualTo(waits);
        host.at(1);
        assertThat(host.scheduler.explain(over)).isEqualTo(waits);
        assertThat(host.scheduler.quote(job(2, 7).account(a))).isEqualTo(new Quote(true, 110, 117));
        List<Long> forecast = new ArrayList<>();
        host.scheduler.forecast((job, tag, start) -> forecast.add(start));

        assertThat(forecast).containsExactly(100L);
        assertThat(host.runToEnd()).containsExactly("start A 0", "start C 0", "start B 100");
    }

    @Test
    void anyJobMayUseWhatNoQuotaCovers() {
        open(10, "easy");
        int a = withQuota("a", 4);
        withQuota("b", 4);
        host.submit('A', job(4, 100).account(a));
        host.submit('B', job(2, 10).account(a));
        host.submit('C', job(1, 10));

        assertThat(host.runToEnd()).containsExactly("start A 0", "start B 0", "start C 10");
    }

    @Test
    void aJobThatCannotBeEvictedAndCouldNeverHaveItsRoomIsRejected() {
        open(10, "easy");
        int a = withQuota("a", 4);
        withQuota("b", 4);

        assertThat(host.scheduler.submit(job(5, 10).account(a))).isEqualTo(REJECTED);
        Refusal refusal = host.scheduler.refusal();
        assertThat(List.of(refusal.reason(), refusal.account(), refusal.needed(), refusal.available()))
                .containsExactly(Refusal.Reason.OVER_QUOTA, a, 5L, 4L);
        assertThat(refusal)
                .hasToString("cannot be evicted, needs 5 units, and may have 4 under the quota of account 'a'");
        assertThat(host.scheduler.submit(job(3, 10))).isEqualTo(REJECTED);
        assertThat(host.scheduler.submit(suspendable(10, 10).account(a))).isNotEqualTo(REJECTED);
    }

    @Test
    void whatAnAccountLeavesGoesToItsSiblingsFirst() {
        open(6, "easy");
        withQuota("lab", 4);
        int ann = withQuota("lab/ann", 2);
        int bob = withQuota("lab/bob", 2);
        int other = withQuota("other", 2);
        host.submit('O', suspendable(2, 100).account(other));
        host.submit('P', suspendable(2, 100).account(other));
        host.submit('A', suspendable(2, 100).account(ann));
        host.at(10).submit('B', suspendable(2, 50).account(ann));
        host.at(20).submit('C', suspendable(2, 5).account(bob));

        assertThat(host.at(30).log)
                .containsExactly(
                        "start O 0",
                        "start A 0",
                        "start P 0",
                        "suspend P 10",
                        "start B 10",
                        "suspend B 20",
                        "start C 20",
                        "resume B 25");
    }

    @Test
    void theLeastUrgentBorrowerGoesFirstAndThenOneOfTheAccountFurthestOverItsQuota() {
        open(7, "easy");
        int a = withQuota("a", 1);
        int b = withQuota("b", 1);
        int c = withQuota("c", 5);
        for (char name : "ABCD".toCharArray()) {
            host.submit(name, suspendable(1, 100).account(a));
        }
        host.submit('E', suspendable(1, 100).account(b));
        host.submit('F', suspendable(1, 100).account(b));
        host.submit('G', suspendable(1, 100).account(b).priority(1));
        host.at(10).log.clear();
        host.submit('X', job(1, 50).account(c));
        host.at(11).submit('Y', job(1, 50).account(c));

        assertThat(host.at(12).log).containsExactly("suspend G 10", "start X 10", "suspend D 11", "start Y 11");
    }

    @Test
    void anEntitledRunGivesWayOnlyToAMoreUrgentJobOfItsOwnAccount() {
        open(4, "easy preempt=priority");
        int a = withQuota("a", 4);
        int b = withQuota("b", 0);
        host.submit('A', suspendable(4, 100).account(a).priority(9));
        host.at(10).submit('B', suspendable(1, 10).account(b));
        host.at(20).submit('C', suspendable(4, 10).account(a).priority(1));

        assertThat(host.at(25).log).containsExactly("start A 0", "suspend A 20", "start C 20");
    }

    @Test
    void entitledJobsGoBeforeOverdueOnes() {
        open(2, "easy max-wait=5");
        int a = withQuota("a", 2);
        host.submit('R', reservation(2, 0, 10));
        host.submit('O', suspendable(2, 10));
        host.at(9).submit('E', job(2, 10).account(a));

        assertThat(host.runToEnd()).containsExactly("start R 0", "start E 10", "start O 20");
    }

    @Test
    void aBorrowerIsSafeForItsMinRunWhoseEndIsAnEvent() {
        open(2, "easy min-run=30");
        int a = withQuota("a", 2);
        host.submit('B', suspendable(2, 100));
        host.at(10).submit('E', job(1, 10).account(a));
        host.scheduler.dispatch();

        assertThat(host.scheduler.nextEvent()).isEqualTo(30);
        assertThat(Scheduler.restore(host.scheduler.snapshot(), host).nextEvent())
                .isEqualTo(30);
        assertThat(host.runToEnd()).containsExactly("start B 0", "suspend B 30", "start E 30", "resume B 40");
    }

    @Test
    void aQuoteCountsOnReclaimingAndEvictsNobody() {
        open(2, "easy");
        int a = withQuota("a", 2);
        host.submit('B', suspendable(2, 100));
        host.at(10);

        assertThat(host.scheduler.quote(job(2, 10).account(a))).isEqualTo(new Quote(true, 10, 20));
        assertThat(host.scheduler.quote(suspendable(2, 10))).isEqualTo(new Quote(true, 100, 110));
        assertThat(host.runToEnd()).containsExactly("start B 0");
    }

    @Test
    void loweringAQuotaStopsNoJobAndRemovingTheLastLetsAllStart() {
        open(4, "easy");
        int a = withQuota("a", 2);
        int b = withQuota("b", 2);
        host.submit('A', suspendable(2, 100).account(a));
        host.submit('B', job(2, 100).account(a));
        host.at(10);
        accounts.setQuota(a, 0, 1);
        host.at(20);
        assertThat(accounts.borrowed(a, 0)).isEqualTo(2);
        accounts.setQuota(a, 0, Accounts.NO_QUOTA);
        accounts.setQuota(b, 0, Accounts.NO_QUOTA);

        assertThat(Scheduler.restore(host.scheduler.snapshot(), host).waiting()).isOne();
        assertThat(host.runToEnd()).containsExactly("start A 0", "start B 20");
    }

    @Test
    void quotasMustFitTheirParentsAndTheirLimits() {
        open(10, "easy");
        int lab = withQuota("lab", 4);
        int ann = withQuota("lab/group/ann", 3);
        int bob = accounts.add("lab/bob");
        accounts.limit(ann, 0, 3);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> accounts.setQuota(bob, 0, 2))
                .withMessage("the quotas beneath account 'lab' would add up to 5 of pool 0, more than its own 4");
        assertThatIllegalArgumentException().isThrownBy(() -> accounts.setQuota(lab, 0, 2));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> accounts.setQuota(ann, 0, 4))
                .withMessageContaining("above its limit of 3");
        assertThatIllegalArgumentException().isThrownBy(() -> accounts.limit(ann, 0, 2));
        assertThat(List.of(accounts.quota(lab, 0), accounts.quota(ann, 0), accounts.quota(bob, 0)))
                .containsExactly(4L, 3L, Accounts.NO_QUOTA);
    }

    @ParameterizedTest
    @ValueSource(strings = {"conservative", "slack"})
    void aPolicyThatPromisesStartsTakesNoQuotas(String policy) {
        open(4, policy);

        assertThatIllegalStateException()
                .isThrownBy(() -> withQuota("a", 2))
                .withMessageContaining("conservative and slack");
    }

    @Test
    void anAdoptedJobThatCannotStartKeepsTheQuotaFromNobody() {
        open(4, "easy");
        int a = withQuota("a", 4);
        host.scheduler.takeDown(0, 1, 0, Scheduler.NEVER);
        host.scheduler.adoptPlanned(job(4, 10).account(a), 0);
        host.submit('B', job(2, 10).account(a));

        assertThat(host.runToEnd()).containsExactly("start B 0");
    }
}
