package org.slotwise.bench.loads;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slotwise.Policy;
import org.slotwise.Scheduler;
import org.slotwise.bench.harness.Jmh;
import org.slotwise.bench.harness.Programs;
import org.slotwise.bench.loads.SteadyLoad.Mix;

class MemoryTest {
    @ParameterizedTest
    @MethodSource("org.slotwise.bench.loads.Memory#scenarios")
    void nothingIsAllocatedInSteadyState(Memory.Scenario scenario) {
        assertThat(scenario.steadyBytes()).as("%s", scenario).isZero();
    }

    @Test
    void tenMillionJobsPassThroughOneSchedulerInASmallHeap() throws IOException {
        assertThat(inOwnJvm("-Xmx64m", TenMillionJobs.class)).isGreaterThanOrEqualTo(10_000_000);
    }

    @Test
    void aMillionPlannedJobsFitInTwoHundredMegabytes() throws IOException {
        assertThat(inOwnJvm("-Xmx1g", MillionPlanned.class)).isBetween(10_000_000L, 200_000_000L);
    }

    private static long inOwnJvm(String heap, Class<?> main) throws IOException {
        Programs.Exit exit = Programs.run(
                Path.of("."),
                List.of(Programs.JAVA, heap, "-XX:+UseSerialGC", "-cp", Jmh.ownClassPath(), main.getName()));
        assertThat(exit.status()).as(exit.output()).isZero();
        return Long.parseLong(exit.lineWith("result ").substring("result ".length()));
    }

    /** At seven bytes kept for each job that has gone, this would not fit. */
    static final class TenMillionJobs {
        public static void main(String[] args) {
            SteadyLoad load = new SteadyLoad(Scheduler.builder().policy(Policy.easy()), Mix.EARLY, 20);
            load.turnOver(10_000_000);
            load.host.check();
            System.out.println("result " + load.host.finished);
        }
    }

    static final class MillionPlanned {
        public static void main(String[] args) {
            System.out.println("result " + Memory.heapForPlanned(1_000_000));
        }
    }
}
