package org.slotwise.props.kit;

import static org.slotwise.props.audit.JobSpec.NEVER;

import java.util.Collection;
import java.util.Set;
import java.util.TreeSet;
import org.slotwise.props.audit.JobSpec;
import org.slotwise.props.audit.MachineSpec;
import org.slotwise.props.trial.Trial;

/** The features and situations that one trial really reached. */
final class Exercised {
    static final String PROMISE = "a waiting job has a promise";
    static final String DEADLINE = "a deadline job is accepted";

    final Set<String> names = new TreeSet<>();

    private final MachineSpec machine;
    private long lastDispatch;

    Exercised(Trial trial) {
        machine = trial.machine();
        lastDispatch = trial.origin();
        addIf(machine.capacity() > 64, "over 64 units");
    }

    void accepted(JobSpec job, boolean waitsForAnother) {
        addIf(job.kind() == JobSpec.Kind.DEADLINE, DEADLINE);
        addIf(job.kind() == JobSpec.Kind.RESERVATION, Feature.RESERVATIONS.word());
        addIf(job.limit() == NEVER, "unlimited jobs");
        addIf(job.priority() != 0, Feature.PRIORITIES.word());
        addIf(!job.demands().isEmpty(), Feature.POOLS.word());
        addIf(!machine.nodes().isEmpty(), Feature.NODES.word());
        addIf(machine.limits().stream().anyMatch(limit -> limit.heldBy(job) > 0), Feature.ACCOUNT_LIMITS.word());
        addIf(waitsForAnother, Feature.PREREQUISITES.word());
    }

    void finished(int jobs) {
        addIf(jobs > 32, "over 32 ends in a tick");
    }

    void beforeDispatch(long now, Collection<Run> live) {
        long waiting = live.stream().filter(run -> !run.running).count();
        addIf(waiting > 64, "over 64 jobs waiting");
        addIf(waiting > 256, "over 256 jobs waiting");
        addIf(now > Integer.MAX_VALUE, "times past 2^31");
        addIf(now > lastDispatch + 1, Feature.IDLE_SKIPPING.word());
        addIf(live.stream().anyMatch(run -> run.isOverdue(now)), Feature.OVERRUNS.word());
        lastDispatch = now;
    }

    void add(Feature feature) {
        names.add(feature.word());
    }

    void addIf(boolean reached, String name) {
        if (reached) {
            names.add(name);
        }
    }
}
