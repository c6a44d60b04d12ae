package org.slotwise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slotwise.TestHost.job;
import static org.slotwise.TestHost.lease;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.slotwise.job.Admission;
import org.slotwise.job.Node;
import org.slotwise.job.Request;

class PackTest {
    @Test
    void aReservationLeavesTheNodeThatIsFreeNow() {
        TestHost host =
                new TestHost(0, Policy.easy(), builder -> builder.nodes(List.of(Node.of("n0", 4), Node.of("n1", 4))));
        host.submit('A', job(2, 100).where("n0"));
        host.submit('B', job(4, 100).where("n1"));
        host.submit('C', job(4, 100));
        host.submit('D', job(2, 500));
        assertThat(host.runToEnd()).containsExactly("start A 0", "start B 0", "start D 0", "start C 100");
    }

    /**
     * The pass places the head, and starts a job that makes other nodes cheaper for it. The second head was blocked by the
     * first choice.
     */
    @Test
    void estimatesKeepTheNodesThatThePassChose() {
        TestHost host = new TestHost(
                0,
                Policy.multiQueue().withDepth(2).withMaxWait(4).withAdmission(Admission.SWAP),
                builder -> builder.pools(0, 6)
                        .margin(1)
                        .suspendTime(1)
                        .nodes(List.of(
                                node(0, 6, 2, "d0"),
                                node(1, 2, 0, "d0"),
                                node(2, 1, 2, "d1"),
                                node(3, 2, 3, "d0"),
                                node(4, 4, 2, "d0"),
                                node(5, 4, 0, "d0"))));
        host.at(4)
                .submit(
                        'A',
                        job(6, 9).chunks(2).need(1, 2).need(2, 3).earliest(16).priority(2));
        long blocked = host.at(6)
                .submit(
                        'B',
                        job(8, Request.UNLIMITED)
                                .chunks(4)
                                .together(true)
                                .need(2, 2)
                                .earliest(16),
                        5);
        long first = host.at(9)
                .submit(
                        'C',
                        lease(2, 6, 9, 33).chunks(2).need(1, 2).spread(true).exclusive(true));
        host.submit(
                'D', job(2, 14).chunks(2).need(1, 4).need(2, 5).exclusive(true).after(first), 9);
        host.at(16)
                .submit('E', lease(6, 2, 16, 41).chunks(3).need(1, 3).need(2, 1).spread(true));
        host.at(22).submit('F', job(4, 1).need(1, 1).need(2, 4).earliest(23).priority(-1));
        host.at(24).scheduler.dispatch();

        assertThat(host.log).endsWith("start F 24");
        assertThat(host.scheduler.plannedStart(blocked)).isGreaterThan(24);
    }

    @Test
    void everyHeadHasAnEstimateAfterAJobHasBackfilled() {
        TestHost host = new TestHost(
                0, Policy.easy().withDepth(2), builder -> builder.nodes(List.of(Node.of("n0", 4), Node.of("n1", 4))));
        host.submit('A', job(4, 100));
        long first = host.submit('B', job(8, 100).chunks(2));
        long second = host.submit('C', job(8, 100).chunks(2));
        host.submit('D', job(4, 50));
        host.scheduler.dispatch();

        assertThat(host.log).containsExactly("start A 0", "start D 0");
        assertThat(host.scheduler.plannedStart(first)).isEqualTo(100);
        assertThat(host.scheduler.plannedStart(second)).isEqualTo(200);
    }

    @Test
    void aLargeMachineKeepsItsGpuNodesForLastHoweverFarTheOthersAre() {
        TestHost host = new TestHost(
                0,
                Policy.easy(),
                builder -> builder.nodes(IntStream.range(0, 400)
                        .mapToObj(number -> node(number, 4, number == 398 ? 0 : 1, ""))
                        .toList()));
        long first = host.submit('A', job(4, 100));
        long second = host.submit('B', job(4, 100));
        host.scheduler.dispatch();

        assertThat(nodesOf(host, first)).containsExactly(398);
        assertThat(nodesOf(host, second)).containsExactly(0);
    }

    @Test
    void aWideJobLeavesOutTheDearestNodesOfAllItsBlocks() {
        TestHost host = new TestHost(
                0,
                Policy.easy(),
                builder -> builder.nodes(IntStream.range(0, 200)
                        .mapToObj(number -> node(number, 4 + number * 37 % 200, 0, ""))
                        .toList()));
        long wide = host.submit('A', job(150, 100).chunks(150).spread(true));
        host.scheduler.dispatch();

        assertThat(nodesOf(host, wide)).hasSize(150).allMatch(number -> number * 37 % 200 < 150);
    }

    private static List<Integer> nodesOf(TestHost host, long job) {
        List<Integer> nodes = new ArrayList<>();
        host.scheduler.nodes().of(job, (node, chunks) -> nodes.add(node));
        return nodes;
    }

    private static Node node(int number, long units, long gpus, String domain) {
        return Node.of("n" + number, units).withPool(1, gpus).withDomain(domain);
    }
}
