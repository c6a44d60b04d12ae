package org.slotwise;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.slotwise.Scheduler.NEVER;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slotwise.job.Guarantee;
import org.slotwise.job.Listener;

/**
 * Snapshots in format 1 must open, and lead to the same decisions, for ever: never rewrite the files in {@code format1}.
 *
 * <p>The jar of release 0.1.0 wrote each {@code .bin} at tick 400 of a seeded random load on 24 units and two further
 * pools, with leases, reservations, outages, and deferred and held jobs. The settings differ from one policy to the next.
 * The same jar then restored it and ran it to the end, which the {@code .txt} records in lines of "tick, event, tag":
 * first each live job with its handle, state and any promise, then the host's calls and the scheduler's orders. Units
 * are given as "first id:count". No guarantee breaks in any of them.
 */
class ReleasedSnapshotsTest {
    static Stream<String> policies() {
        return Stream.of(
                "fcfs",
                "first-fit",
                "easy",
                "conservative",
                "slack",
                "multi-queue",
                "sjf",
                "ljf",
                "saf",
                "iba",
                "ahp",
                "lottery",
                "host-order");
    }

    @ParameterizedTest
    @MethodSource("policies")
    void aReleasedSnapshotHasTheFutureThatTheReleaseGaveIt(String policy) throws IOException {
        byte[] stored = read(policy + ".bin");
        assertThat(stored[7]).as("format version").isEqualTo((byte) 1);
        new Rerun(stored, record(policy)).check();
    }

    @ParameterizedTest
    @MethodSource("policies")
    void itKeepsThatFutureWhenSavedAgain(String policy) throws IOException {
        byte[] again =
                Scheduler.restore(read(policy + ".bin"), (job, tag) -> {}).snapshot();
        new Rerun(again, record(policy)).check();
    }

    private static List<String> record(String policy) throws IOException {
        return new String(read(policy + ".txt"), UTF_8).lines().toList();
    }

    private static byte[] read(String name) throws IOException {
        try (InputStream in = ReleasedSnapshotsTest.class.getResourceAsStream("format1/" + name)) {
            return in.readAllBytes();
        }
    }

    /** Repeats the recorded calls of the host, and holds all that it hears to the record, line by line. */
    private static final class Rerun implements Listener {
        private final Map<Long, Long> handles = new HashMap<>();
        private final List<String> heard = new ArrayList<>();
        private final List<String> record;
        private final Scheduler scheduler;
        private final boolean unitIds;

        Rerun(byte[] snapshot, List<String> record) {
            this.record = record;
            scheduler = Scheduler.restore(snapshot, this);
            unitIds = record.stream().anyMatch(line -> line.contains(":"));
        }

        void check() {
            while (heard.size() < record.size()) {
                long due = Long.parseLong(record.get(heard.size()).split(" ", -1)[0]);
                int before = heard.size();
                scheduler.advanceTo(Math.min(due, scheduler.nextEvent()));
                boolean more = true;
                while (more && heard.size() < record.size()) {
                    more = call(record.get(heard.size()));
                }
                scheduler.dispatch();
                assertThat(heard).isEqualTo(record.subList(0, Math.min(heard.size(), record.size())));
                assertThat(scheduler.now() < due || heard.size() > before)
                        .as("order heard: %s", record.get(before))
                        .isTrue();
            }
            assertThat(scheduler.waiting() + scheduler.running()).isZero();
        }

        /** Makes the call on a line, unless that is an order or is not due yet. */
        private boolean call(String line) {
            String[] words = line.split(" ", -1);
            long now = scheduler.now();
            if (Long.parseLong(words[0]) != now) {
                return false;
            }
            long subject = Long.parseLong(words[2]);
            switch (words[1]) {
                case "has" -> {
                    handles.put(subject, Long.parseLong(words[3]));
                    describe(handles.get(subject));
                    return true;
                }
                case "finish" -> scheduler.finish(handles.get(subject));
                case "release" -> scheduler.release(handles.get(subject));
                case "bring-up" -> scheduler.bringUp(0, subject, now, NEVER);
                case "bring-up-unit" -> scheduler.bringUpUnit(subject);
                case "submit", "lease" -> submit(subject, words);
                default -> {
                    return false;
                }
            }
            heard.add(line);
            return true;
        }

        private void describe(long job) {
            long promise = scheduler.promisedStart(job);
            note(
                    "has",
                    scheduler.tag(job),
                    " " + job + " " + scheduler.state(job) + (promise == NEVER ? "" : " " + promise));
        }

        private void submit(long tag, String[] words) {
            long width = Long.parseLong(words[3]);
            long limit = Long.parseLong(words[4]);
            var request = words[1].equals("lease")
                    ? TestHost.lease(width, limit, -1, Long.parseLong(words[5]))
                    : TestHost.job(width, limit);
            handles.put(tag, scheduler.submit(request.tag(tag)));
        }

        @Override
        public void onStart(long job, long tag) {
            note("start", tag, units(job));
        }

        @Override
        public void onResume(long job, long tag) {
            note("resume", tag, units(job));
        }

        @Override
        public void onSuspend(long job, long tag) {
            note("suspend", tag, "");
        }

        @Override
        public void onCancel(long job, long tag) {
            note("cancel", tag, "");
        }

        @Override
        public void onBroken(long job, long tag, Guarantee guarantee, long expected) {
            note("broken", tag, " " + guarantee);
        }

        private String units(long job) {
            StringBuilder ranges = new StringBuilder();
            if (unitIds) {
                scheduler.units(job, (first, count) -> ranges.append(" " + first + ":" + count));
            }
            return ranges.toString();
        }

        private void note(String event, long tag, String rest) {
            heard.add(scheduler.now() + " " + event + " " + tag + rest);
        }
    }
}
