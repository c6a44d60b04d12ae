package org.slotwise.props.kit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.slotwise.props.audit.AccountLimit;
import org.slotwise.props.audit.JobSpec;
import org.slotwise.props.audit.JobSpec.Place;
import org.slotwise.props.audit.MachineSpec;
import org.slotwise.props.audit.NodeSpec;

/** First fit on nodes, with limits and prerequisites, as a container orchestrator might do it. It can carry a fault. */
final class ClusterFirstFit implements SchedulerAdapter {
    enum Fault {
        NONE,
        GIVES_OUT_AN_EXCLUSIVE_NODE,
        SPLITS_A_GANG_OVER_DOMAINS,
        IGNORES_THE_PARENTS_LIMIT,
        WAITS_FOR_ONE_PREREQUISITE,
        DROPS_AFTER_ANY_WITH_ITS_PREREQUISITE
    }

    private final MachineSpec machine;
    private final Fault fault;
    private final List<JobSpec> waiting = new ArrayList<>();
    private final Map<JobSpec, int[]> running = new HashMap<>();
    private final Set<String> live = new HashSet<>();

    ClusterFirstFit(MachineSpec machine, Fault fault) {
        this.machine = machine;
        this.fault = fault;
    }

    @Override
    public boolean submit(long now, JobSpec job) {
        return live.add(job.id()) && waiting.add(job);
    }

    @Override
    public void finish(long now, String id) {
        live.remove(id);
        running.keySet().removeIf(job -> job.id().equals(id));
    }

    @Override
    public void cancelledByHost(long now, String id) {
        finish(now, id);
        waiting.removeIf(job -> job.id().equals(id));
        for (JobSpec job : List.copyOf(waiting)) {
            boolean dropsAny = fault == Fault.DROPS_AFTER_ANY_WITH_ITS_PREREQUISITE;
            if (job.after().contains(id) || (dropsAny && job.afterAny().contains(id))) {
                cancelledByHost(now, job.id());
            }
        }
    }

    @Override
    public void dispatch(long now, Orders orders) {
        for (JobSpec job : List.copyOf(waiting)) {
            if (isReady(job) && machine.limits().stream().allMatch(limit -> allows(limit, job))) {
                tryStart(job, orders);
            }
        }
    }

    private boolean isReady(JobSpec job) {
        long counted = fault == Fault.WAITS_FOR_ONE_PREREQUISITE ? 1 : Long.MAX_VALUE;
        return job.after().stream().limit(counted).noneMatch(live::contains)
                && job.afterAny().stream().noneMatch(live::contains);
    }

    private boolean allows(AccountLimit limit, JobSpec job) {
        return (fault == Fault.IGNORES_THE_PARENTS_LIMIT && !limit.account().equals(job.account()))
                || limit.heldBy(job) + held(limit::heldBy) <= limit.most();
    }

    private void tryStart(JobSpec job, Orders orders) {
        int[] chunks = place(job);
        if (machine.nodes().isEmpty() && job.width() + held(JobSpec::width) <= machine.capacity()) {
            orders.start(job.id());
        } else if (IntStream.of(chunks).sum() == job.chunks()) {
            orders.startOnNodes(
                    job.id(),
                    IntStream.range(0, chunks.length)
                            .filter(node -> chunks[node] > 0)
                            .flatMap(node -> IntStream.of(node, chunks[node]))
                            .toArray());
        } else {
            return;
        }
        running.put(job, chunks);
        waiting.remove(job);
    }

    private int[] place(JobSpec job) {
        boolean together = job.place().contains(Place.TOGETHER) && fault != Fault.SPLITS_A_GANG_OVER_DOMAINS;
        int[] chunks = {};
        for (NodeSpec first : machine.nodes()) {
            chunks = new int[machine.nodes().size()];
            int left = job.chunks();
            for (int node = 0; node < chunks.length; node++) {
                if (!together || machine.nodes().get(node).domain().equals(first.domain())) {
                    chunks[node] = Math.min(left, room(job, node));
                    left -= chunks[node];
                }
            }
            if (left == 0 || !together) {
                break;
            }
        }
        return chunks;
    }

    private int room(JobSpec job, int index) {
        NodeSpec node = machine.nodes().get(index);
        long used = held(other -> running.get(other)[index] * other.width() / other.chunks());
        long owners = held(other -> other.place().contains(Place.EXCLUSIVE) ? running.get(other)[index] : 0);
        if ((owners > 0 && fault != Fault.GIVES_OUT_AN_EXCLUSIVE_NODE)
                || (used > 0 && job.place().contains(Place.EXCLUSIVE))
                || !job.where().stream().allMatch(words -> words.stream().anyMatch(node.labels()::contains))) {
            return 0;
        }
        long room = (node.units() - used) / (job.width() / job.chunks());
        return (int) (job.place().contains(Place.SPREAD) ? Math.min(1, room) : room);
    }

    private long held(ToLongFunction<JobSpec> amount) {
        return running.keySet().stream().mapToLong(amount).sum();
    }
}
