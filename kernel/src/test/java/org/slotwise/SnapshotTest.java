package org.slotwise;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.slotwise.Scheduler.NEVER;
import static org.slotwise.TestHost.job;
import static org.slotwise.TestHost.lease;
import static org.slotwise.TestHost.reservation;
import static org.slotwise.TestHost.suspendable;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slotwise.job.JobState;
import org.slotwise.job.Listener;

/**
 * The fixtures are {@link #busyScheduler} as format version 1 stored it, each with the {@link #future} that the jar of
 * release 0.1.0 gave it. They must open for ever: never rewrite them.
 */
class SnapshotTest {
    static Stream<Policy> policies() {
        return Stream.of(
                Policy.slack().withSlack(30), Policy.lottery().withMaxWait(500).withDepth(2));
    }

    /** At tick 12: runs, one of them displaced, a lease in pieces, a reservation, outages, and jobs that wait. */
    static Scheduler busyScheduler(Policy policy) {
        TestHost host = new TestHost(
                4,
                policy,
                builder -> builder.pools(100)
                        .unitIds(true)
                        .margin(1)
                        .suspendTime(2)
                        .resumeTime(1)
                        .seed(7));
        Scheduler scheduler = host.scheduler;
        host.submit('A', suspendable(2, 100).need(1, 40));
        host.submit('B', job(1, 30));
        host.submit('C', job(1, 20), 3);
        host.at(5).scheduler.takeDownUnit(3);
        scheduler.takeDown(1, 50, 200, 220);
        host.submit('R', reservation(3, 40, 50));
        host.submit('L', lease(1, 20, 30, 70));
        host.submit('D', job(3, 10).tickets(5).priority(1));
        host.submit('E', job(2, 10).tickets(9).need(1, 70));
        host.submit('F', job(4, 10));
        host.submit('G', job(1, 10).earliest(300));
        scheduler.hold(host.submit('H', job(1, 10)), false);
        host.at(12).scheduler.dispatch();
        return scheduler;
    }

    @ParameterizedTest
    @MethodSource("policies")
    void aVersionOneSnapshotOpensWhole(Policy policy) throws IOException {
        byte[] stored = fixture(policy + ".bin");
        assertThat(stored[7]).isEqualTo((byte) 1);
        Scheduler restored = Scheduler.restore(stored, (job, tag) -> {});
        assertThat(restored.now()).isEqualTo(12);
        assertThat(restored.running()).isEqualTo(2);
        assertThat(restored.waiting()).isEqualTo(7);
        assertThat(restored.tag(1L << 32)).isEqualTo('A');
        assertThat(restored.state(1L << 32 | 2)).isEqualTo(JobState.GONE);
        List<String> starts =
                new String(fixture(policy + ".txt"), UTF_8).lines().toList();
        assertThat(future(stored)).isEqualTo(starts).contains("R 40", "G 300");
        assertThat(future(busyScheduler(policy).snapshot())).isEqualTo(starts);
    }

    @Test
    void everyTruncationAndEveryFlippedByteIsRefused() {
        byte[] whole = busyScheduler(Policy.easy()).snapshot();
        for (int i = 0; i < whole.length; i++) {
            byte[] cut = Arrays.copyOf(whole, i);
            byte[] flipped = whole.clone();
            flipped[i] ^= 0x10;
            assertThatIllegalArgumentException().isThrownBy(() -> future(cut)).withMessageContaining("truncated");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> future(flipped))
                    .withMessageContaining("snapshot");
        }
    }

    private static byte[] fixture(String name) throws IOException {
        try (InputStream in = SnapshotTest.class.getResourceAsStream("snapshot-v1-" + name)) {
            return in.readAllBytes();
        }
    }

    /** Restores a scheduler and lists its starts, with each job ending at the first event five ticks into its run. */
    private static List<String> future(byte[] snapshot) {
        List<Long> running = new ArrayList<>(List.of(1L << 32, 1L << 32 | 1));
        List<Long> started = new ArrayList<>();
        Listener listener = (job, tag) -> started.add(job);
        Scheduler scheduler = Scheduler.restore(snapshot, listener);
        List<String> starts = new ArrayList<>();
        for (long next = scheduler.nextEvent(); next != NEVER; next = scheduler.nextEvent()) {
            scheduler.advanceTo(next);
            for (long job : running) {
                if (scheduler.state(job) == JobState.RUNNING && scheduler.plannedStart(job) + 5 <= next) {
                    scheduler.finish(job);
                }
            }
            scheduler.dispatch();
            started.forEach(job -> starts.add((char) scheduler.tag(job) + " " + scheduler.now()));
            running.addAll(started);
            started.clear();
        }
        return starts;
    }
}
