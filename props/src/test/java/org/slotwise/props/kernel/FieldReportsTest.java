package org.slotwise.props.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.slotwise.Scheduler;
import org.slotwise.job.Listener;
import org.slotwise.job.Node;
import org.slotwise.job.Refusal;
import org.slotwise.job.Request;

/** Faults with nodes, accounts and prerequisites that users have reported against other schedulers. */
class FieldReportsTest implements Listener {
    private final Map<Long, String> names = new HashMap<>();
    private final Map<Long, Long> runtimes = new HashMap<>();
    private final Map<Long, Long> ends = new HashMap<>();
    private final List<String> heard = new ArrayList<>();
    private Scheduler scheduler;

    /** volcano#665. */
    @Test
    void aGangThatOnlyTheTotalsCouldHoldIsRejected() {
        open(Scheduler.builder().nodes(List.of(Node.of("n1", 6), Node.of("n2", 6))));

        assertThat(submit("G", job(12, 10).chunks(3))).isEqualTo(Scheduler.REJECTED);
        assertThat(scheduler.refusal().reason()).isEqualTo(Refusal.Reason.NO_NODES);
        runTo(1);
        submit("B", job(2, 10));

        assertThat(runToEnd()).containsExactly("B starts at 1");
    }

    /** flux-core#1400. */
    @Test
    void aNodeThatIsHeldExclusivelyIsNotGivenOutAgain() {
        open(Scheduler.builder().nodes(List.of(Node.of("n1", 4))));

        submit("A", job(1, 10).exclusive(true));
        submit("B", job(1, 10));

        assertThat(runToEnd()).containsExactly("A starts at 0", "B starts at 10");
    }

    @Override
    public void onStart(long job, long tag) {
        hear(job, "starts");
        ends.put(job, scheduler.now() + runtimes.get(job));
    }

    private void hear(long job, String what) {
        heard.add(names.get(job) + " " + what + " at " + scheduler.now());
    }

    private void open(Scheduler.Builder builder) {
        scheduler = builder.listener(this).build();
    }

    private static Request job(long width, long limit) {
        return new Request().width(width).limit(limit);
    }

    private long submit(String name, Request request) {
        long job = scheduler.submit(request);
        names.put(job, name);
        runtimes.put(job, request.limit());
        return job;
    }

    /** Plays every instant before the tick, and that tick's finishes. Returns the number of dispatches. */
    private int runTo(long tick) {
        int dispatches = 0;
        while (scheduler.now() < tick) {
            scheduler.dispatch();
            dispatches++;
            scheduler.advanceTo(ends.values().stream().reduce(Math.min(tick, scheduler.nextEvent()), Math::min));
            for (long job : List.copyOf(ends.keySet())) {
                if (ends.remove(job, scheduler.now())) {
                    scheduler.finish(job);
                }
            }
        }
        return dispatches;
    }

    private List<String> runToEnd() {
        runTo(scheduler.now() + 10_000);
        return heard;
    }
}
