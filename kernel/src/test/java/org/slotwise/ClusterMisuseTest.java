package org.slotwise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.slotwise.TestHost.job;

import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.slotwise.job.Kind;
import org.slotwise.job.Node;
import org.slotwise.job.Request;

/** Misuse of nodes, accounts and prerequisites gets a message with its cause, and changes nothing. */
class ClusterMisuseTest {
    private static final int GPUS = 1;
    private static final List<Node> NODES = List.of(Node.of("a", 4).withPool(GPUS, 2), Node.of("b", 4));

    private final Scheduler scheduler =
            Scheduler.builder().nodes(NODES).policy(Policy.conservative()).build();
    private long running;

    @BeforeEach
    void startOneJobAndPlanAnother() {
        int ann = scheduler.accounts().add("physics/ann");
        running = scheduler.submit(job(8, 100).chunks(2).account(ann));
        scheduler.submit(job(4, 100).after(running));
        scheduler.dispatch();
    }

    @Test
    void chunksMustDivideTheWidthAndEachNeed() {
        assertRefused(() -> scheduler.submit(job(5, 10).chunks(2)), "divide");
        assertRefused(() -> scheduler.submit(job(4, 10).need(GPUS, 1).chunks(2)), "divide");
        assertRefused(() -> scheduler.quote(job(5, 10).chunks(2)), "divide");
        assertRefused(() -> submitAll(member(1), member(2).width(3).chunks(2)), "divide");
    }

    @Test
    void aNodeIsNamedOnce() {
        assertRefused(
                () -> scheduler.nodes().add(Node.of("b", 8).withLabels("new").withDomain("new")), "'b'");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Scheduler.builder()
                        .nodes(List.of(Node.of("a", 1), Node.of("a", 2)))
                        .build())
                .withMessageContaining("'a'");
    }

    @Test
    void whatLiesOnNodesIsNotCountedAsATotal() {
        assertRefused(() -> scheduler.takeDown(0, 1, 0, 10), "nodes");
        assertRefused(() -> scheduler.takeDown(GPUS, 1, 0, 10), "nodes");
        assertRefused(() -> scheduler.bringUp(GPUS, 1, 0, 10), "nodes");
        assertRefused(() -> scheduler.nodes().add(Node.of("c", 1).withPool(2, 1)), "pool 2");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Scheduler.builder().nodes(NODES).unitIds(true).build())
                .withMessageContaining("unit ids");
    }

    @Test
    void onlyALeafHasJobsAndUsage() {
        int physics = scheduler.accounts().indexOf("physics");
        assertRefused(() -> scheduler.submit(job(1, 10).account(physics)), "physics");
        assertRefused(() -> submitAll(member(1), member(2).account(physics)), "physics");
        assertRefused(() -> scheduler.accounts().setUsage(physics, 1), "physics");
        assertRefused(() -> scheduler.accounts().add("physics/ann/thesis/draft"), "physics/ann");
    }

    @Test
    void aPathHasFromOneTo64Names() {
        assertRefused(() -> scheduler.accounts().add("arts//bo"), "name");
        assertRefused(() -> scheduler.accounts().add("x/".repeat(64) + "x"), "64");
        assertThat(scheduler.accounts().add("x/".repeat(63) + "x")).isPositive();
    }

    @Test
    void aCycleIsNamedByItsMembersAlone() {
        Request[] members = {
            member(700),
            member(701).afterMember(0).afterMember(2),
            member(702).afterMember(1),
            member(703).afterMember(2)
        };
        assertRefused(() -> submitAll(members), "cycle", "member 1", "701", "member 2", "702");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> submitAll(members))
                .withMessageNotContainingAny("700", "703");
        assertRefused(() -> submitAll(member(700).afterMember(0)), "cycle", "700");
    }

    @Test
    void aPrerequisiteMustHaveBeenSubmitted() {
        assertRefused(() -> scheduler.submit(job(1, 10).tag(700).after(running).after(12_345)), "700", "12345");
        assertRefused(() -> scheduler.submit(job(1, 10).tag(700).afterMember(0)), "700", "member 0");
        assertRefused(() -> submitAll(member(700), member(701).afterMember(2)), "701", "member 2");
    }

    @Test
    void aWorkflowIsGuaranteedThroughout() {
        assertRefused(() -> submitAll(member(1), job(1, 10)), "guaranteed");
    }

    private void assertRefused(ThrowingCallable misuse, String... words) {
        byte[] before = scheduler.snapshot();
        assertThatIllegalArgumentException().isThrownBy(misuse).withMessageContainingAll(words);
        assertThat(scheduler.snapshot()).isEqualTo(before);
    }

    private void submitAll(Request... members) {
        scheduler.submitAll(List.of(members), new long[members.length]);
    }

    private static Request member(long tag) {
        return job(1, 10).kind(Kind.DEADLINE).deadline(1000).tag(tag);
    }
}
