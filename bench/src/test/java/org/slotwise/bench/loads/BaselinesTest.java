package org.slotwise.bench.loads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slotwise.Policy;
import org.slotwise.bench.baseline.FlatNodes;
import org.slotwise.bench.baseline.NodePlanner;
import org.slotwise.bench.baseline.NodeTrace;
import org.slotwise.bench.baseline.Trace;
import org.slotwise.bench.loads.JobStream.Widths;

/** A ratio counts only if both sides give the same schedule, and a suite's check must be able to say that they do not. */
class BaselinesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"fcfs", "first-fit", "easy", "conservative", "sjf", "ljf", "saf", "multi-queue", "easy depth=all"
            })
    void theFlatSchedulerAgreesWithTheKernel(String policy) {
        for (String workload : new String[] {"batch", "fill"}) {
            Trace trace = Traces.named(workload, 2000);
            assertThat(Traces.replayFlat(trace, policy)).isNotZero().isEqualTo(Traces.replay(trace, policy));
        }
    }

    @Test
    void flatNodesAgreeWithTheKernel() {
        NodeTrace trace = NodeJobs.draw(1000);
        NodePlanner flat = new FlatNodes(trace);
        NodePlanner kernel = new KernelOnNodes(trace);
        flat.fill();
        kernel.fill();
        long[] filled = flat.starts().clone();
        assertThat(kernel.starts()).isEqualTo(filled);
        flat.compress(10);
        kernel.compress(10);
        assertThat(kernel.starts()).isEqualTo(flat.starts()).isNotEqualTo(filled);

        flat = new FlatNodes(trace);
        kernel = new KernelOnNodes(trace);
        flat.replayEasy();
        kernel.replayEasy();
        assertThat(kernel.starts()).isEqualTo(flat.starts()).isNotEqualTo(trace.jobs.submit);
    }

    @Test
    void flatPoolsAgreeWithTheKernel() {
        PoolJobs jobs = new PoolJobs(2000);
        jobs.fillFlat();
        long[] flat = jobs.start.clone();
        jobs.fillScheduler();
        assertThat(jobs.start).isEqualTo(flat);
    }

    @Test
    void theCheckOfAFillSeesALateStartAndAnOverbooking() {
        Bookings late = filled();
        late.start[late.size() - 1]++;
        assertThatIllegalStateException().isThrownBy(late::auditFill).withMessageContaining("a start is");

        Bookings overbooked = filled();
        IntStream.range(0, 200).forEach(job -> overbooked.start[job] = 0);
        assertThatIllegalStateException()
                .isThrownBy(() -> overbooked.audit(new TreeTimeline(JobStream.CAPACITY)))
                .withMessageContaining("overbooked");
    }

    @Test
    void theCheckOfChurnSeesATimelineThatLostItsBookings() {
        assertThatIllegalStateException()
                .isThrownBy(() -> filled().audit(new TreeTimeline(JobStream.CAPACITY)))
                .withMessageContaining("an earliest fit");
    }

    @Test
    void theCheckOfAReplaySeesALateStartAndAnOverbooking() {
        Trace trace = Traces.named("fill", 1000);
        long[] starts = Traces.starts(trace, Policy.easy());
        Traces.auditFill(trace, "easy", starts);
        assertThatIllegalStateException()
                .isThrownBy(() -> Traces.auditFill(trace, "conservative", starts))
                .withMessageContaining("the sum of starts");
        assertThatIllegalStateException()
                .isThrownBy(() -> Traces.auditFill(trace, "easy", new long[1000]))
                .withMessageContaining("overbooked");
        long[] late = starts.clone();
        late[999] = Long.MAX_VALUE / 2;
        assertThatIllegalStateException().isThrownBy(() -> Traces.auditFill(trace, "easy", late));
        assertThatIllegalStateException()
                .isThrownBy(() -> Checks.sameStarts(late, starts))
                .withMessageContaining("job 999");
    }

    private static Bookings filled() {
        Bookings bookings = new Bookings(new JobStream(Widths.ANY), 500);
        bookings.fill(new TreeTimeline(JobStream.CAPACITY));
        bookings.auditFill();
        return bookings;
    }
}
