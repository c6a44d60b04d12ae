package org.slotwise.props.kit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slotwise.props.audit.MachineSpec;
import org.slotwise.props.protocol.Codec;
import org.slotwise.props.protocol.Message;

/** A program as the subject of a contract. One process plays all workloads, until it fails and another is started. */
final class Program implements SchedulerContract, AutoCloseable {
    /** What the reply to {@code open} says of the scheduler. */
    record Claims(List<String> contracts, Set<Feature> features, long suspendTime, long resumeTime, long longestWait) {
        private static final long LONGEST_TIME = 1_000_000;

        /** A feature of a later release is not asked for. */
        static Claims of(Message reply) {
            List<String> words = reply.texts("features");
            return new Claims(
                    reply.texts("contracts"),
                    Arrays.stream(Feature.values())
                            .filter(feature -> words.contains(feature.word()))
                            .collect(Collectors.toSet()),
                    ticks(reply, "suspend_time", 0),
                    ticks(reply, "resume_time", 0),
                    ticks(reply, "longest_wait", StarvationRule.USUAL_WAIT));
        }

        private static long ticks(Message reply, String name, long otherwise) {
            return reply.has(name) ? reply.number(name, 0, LONGEST_TIME) : otherwise;
        }
    }

    private final List<String> command;
    private final Duration timeout;
    private volatile @Nullable Child child;
    private String policy = "";
    private Claims claims = Claims.of(new Message());

    Program(List<String> command, Duration timeout) {
        this.command = List.copyOf(command);
        this.timeout = timeout;
    }

    /**
     * Opens a scheduler to hear its claims, which hold from then on.
     *
     * @throws AssertionError if the program does not answer as it must
     */
    Claims introduce(String wantedPolicy) throws IOException {
        policy = wantedPolicy;
        try {
            claims = new Watchdog(timeout).run(() -> Claims.of(open(machineOf(1))));
            return claims;
        } catch (ExecutionException e) {
            if (e.getCause() instanceof UncheckedIOException notStarted) {
                throw notStarted.getCause();
            }
            throw new AssertionError(e.getCause() == null ? null : e.getCause().getMessage(), e);
        } catch (Watchdog.Hang e) {
            throw new AssertionError(e.getMessage() + ". Does the program flush each reply?", e);
        }
    }

    @Override
    public SchedulerAdapter newScheduler(long capacity) {
        return newScheduler(machineOf(capacity));
    }

    @Override
    public SchedulerAdapter newScheduler(MachineSpec machine) {
        open(machine);
        return new ProcessAdapter(running(), machine);
    }

    @Override
    public Set<Feature> supportedFeatures() {
        return claims.features;
    }

    @Override
    public Duration callTimeout() {
        return timeout;
    }

    @Override
    public long suspendTime() {
        return claims.suspendTime;
    }

    @Override
    public long resumeTime() {
        return claims.resumeTime;
    }

    @Override
    public void close() {
        Child last = child;
        child = null;
        if (last != null) {
            last.close();
        }
    }

    private Message open(MachineSpec machine) {
        Child last = child;
        boolean goesOn = last != null && last.isInStep();
        if (goesOn) {
            running().ask(ProcessAdapter.op("close"));
        } else {
            close();
        }
        Message request =
                ProcessAdapter.op("open").with("protocol", Codec.VERSION).with("policy", policy);
        Message reply = running()
                .ask(Codec.writeMachine(machine, request)
                        .withUnless("placement", machine.nodes().isEmpty() ? "" : "first-fit", ""));
        if (!goesOn) {
            running().noteDescendants();
        }
        if (reply.number("protocol", 0) != Codec.VERSION) {
            throw new Child.Failure("the reply to open must say \"protocol\":" + Codec.VERSION + ", but is " + reply);
        }
        return reply;
    }

    private Child running() {
        Child current = child;
        if (current == null) {
            try {
                current = new Child(command);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            child = current;
        }
        return current;
    }

    private static MachineSpec machineOf(long capacity) {
        return new MachineSpec(capacity, Map.of(), List.of(), List.of());
    }
}
