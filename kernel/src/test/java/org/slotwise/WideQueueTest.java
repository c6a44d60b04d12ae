package org.slotwise;

import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.slotwise.TestHost.job;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slotwise.job.JobState;
import org.slotwise.job.Node;
import org.slotwise.job.NodePlacement;
import org.slotwise.job.Request;
import org.slotwise.job.Urgency;

/**
 * Jobs of hundreds of chunks and arrays of like jobs on several blocks of nodes, which the model's machines are too small
 * for. A policy that may preempt books each reservation on all its nodes and keeps none between passes. Here it has no
 * victims, so it must decide alike.
 */
class WideQueueTest {
    private static final int HISTORIES = Boolean.getBoolean("slotwise.long") ? 3000 : 40;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 30})
    void reservationsThatAreKeptOrMaskedDecideAsThoseThatAreBookedAfresh(int depth) {
        Policy policy = Policy.easy().withDepth(depth);
        long first = Long.getLong("slotwise.seed", 1) * HISTORIES;
        for (long seed = first; seed < first + HISTORIES; seed++) {
            assertIterableEquals(
                    play(policy.withPreemption(Urgency.PRIORITY), seed), play(policy, seed), "seed " + seed);
        }
    }

    private static List<String> play(Policy policy, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Node> nodes = IntStream.range(0, 70 + random.nextInt(200))
                .mapToObj(node -> Node.of("n" + node, random.nextInt(4) == 0 ? 6 : 4))
                .toList();
        TestHost host = new TestHost(0, policy, builder -> builder.nodes(nodes).placement(NodePlacement.FIRST_FIT));
        Scheduler scheduler = host.scheduler;
        List<Long> jobs = new ArrayList<>();
        while (jobs.size() < 150) {
            Request request = request(random, nodes.size());
            for (int left = random.nextInt(6) == 0 ? 2 + random.nextInt(20) : 1; left > 0; left--) {
                long runTime = random.nextBoolean() ? request.limit() : 1 + random.nextLong(request.limit());
                jobs.add(host.submit((char) ('A' + jobs.size()), request, runTime));
            }
            host.at(scheduler.now() + random.nextInt(4));
            scheduler.dispatch();
            if (random.nextInt(4) == 0) {
                jobs.stream()
                        .filter(job -> scheduler.state(job) == JobState.WAITING)
                        .limit(1)
                        .forEach(scheduler::cancel);
                scheduler.dispatch();
            }
            long job = jobs.get(random.nextInt(jobs.size()));
            if (scheduler.state(job) == JobState.RUNNING) {
                scheduler.nodes().of(job, (node, chunks) -> host.log.add(chunks + " on " + node));
            } else if (random.nextInt(8) == 0) {
                host.log.add(scheduler.quote(request(random, nodes.size())).toString());
            }
        }
        return host.runToEnd();
    }

    private static Request request(SplittableRandom random, int nodes) {
        int chunks = 1 + random.nextInt(random.nextInt(3) == 0 ? nodes : 12);
        return job(chunks * (1L + random.nextInt(4)), 1 + random.nextInt(40))
                .chunks(chunks)
                .spread(random.nextInt(3) == 0)
                .exclusive(random.nextInt(6) == 0);
    }
}
