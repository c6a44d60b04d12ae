package org.slotwise.props.kit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.slotwise.Scheduler;
import org.slotwise.job.Accounts;
import org.slotwise.job.Kind;
import org.slotwise.job.Listener;
import org.slotwise.job.Node;
import org.slotwise.job.NodePlacement;
import org.slotwise.job.Preemption;
import org.slotwise.job.Request;
import org.slotwise.props.audit.AccountLimit;
import org.slotwise.props.audit.JobSpec;
import org.slotwise.props.audit.JobSpec.Place;
import org.slotwise.props.audit.MachineSpec;
import org.slotwise.props.audit.NodeSpec;

/** Slotwise as the kit sees any scheduler. */
class KernelAdapter implements SchedulerAdapter, Listener {
    final Scheduler scheduler;
    final Map<String, Long> handles = new HashMap<>();

    private final List<String> pools;
    private final boolean hasNodes;
    private Orders orders;

    KernelAdapter(Scheduler.Builder builder, MachineSpec machine) {
        hasNodes = !machine.nodes().isEmpty();
        pools = List.of(MachineGenerator.TOTAL_POOL, MachineGenerator.NODE_POOL);
        if (hasNodes) {
            builder.nodes(machine.nodes().stream().map(this::nodeOf).toList()).placement(NodePlacement.FIRST_FIT);
        } else {
            builder.capacity(machine.capacity()).unitIds(true);
        }
        scheduler = builder.pools(machine.pools().values().stream()
                        .mapToLong(Long::longValue)
                        .toArray())
                .listener(this)
                .build();
        machine.limits().forEach(this::limit);
    }

    private void limit(AccountLimit limit) {
        Accounts accounts = scheduler.accounts();
        if (limit.resource().equals(AccountLimit.JOBS)) {
            accounts.limitJobs(accounts.add(limit.account()), limit.most());
        } else {
            accounts.limit(accounts.add(limit.account()), 1 + pools.indexOf(limit.resource()), limit.most());
        }
    }

    private Node nodeOf(NodeSpec spec) {
        Node node = Node.of(spec.name(), spec.units())
                .withLabels(spec.labels().toArray(String[]::new))
                .withDomain(spec.domain());
        for (Map.Entry<String, Long> pool : spec.pools().entrySet()) {
            node = node.withPool(1 + pools.indexOf(pool.getKey()), pool.getValue());
        }
        return node;
    }

    @Override
    public boolean submit(long now, JobSpec job) {
        scheduler.advanceTo(now);
        Request request = new Request()
                .tag(Long.parseLong(job.id()))
                .width(job.width())
                .limit(job.limit())
                .earliest(job.earliest())
                .deadline(job.deadline())
                .priority(job.priority())
                .chunks(job.chunks())
                .spread(job.place().contains(Place.SPREAD))
                .exclusive(job.place().contains(Place.EXCLUSIVE))
                .together(job.place().contains(Place.TOGETHER))
                .where(job.where().stream()
                        .map(words -> String.join("|", words))
                        .collect(Collectors.joining(" ")))
                .kind(Kind.valueOf(job.kind().name()))
                .preemption(Preemption.valueOf(job.preemption().name()));
        job.demands().forEach((pool, amount) -> request.need(1 + pools.indexOf(pool), amount));
        if (!job.account().equals("default")) {
            request.account(scheduler.accounts().add(job.account()));
        }
        job.after().forEach(id -> request.after(handles.get(id)));
        job.afterAny().forEach(id -> request.afterAny(handles.get(id)));
        long handle = scheduler.submit(request);
        handles.put(job.id(), handle);
        return handle != Scheduler.REJECTED;
    }

    @Override
    public void finish(long now, String id) {
        scheduler.advanceTo(now);
        scheduler.finish(handles.get(id));
    }

    @Override
    public void cancelledByHost(long now, String id) {
        scheduler.advanceTo(now);
        scheduler.cancel(handles.get(id));
    }

    @Override
    public void dispatch(long now, Orders taker) {
        orders = taker;
        scheduler.advanceTo(now);
        scheduler.dispatch();
    }

    @Override
    public long nextDispatch(long now) {
        return scheduler.nextEvent();
    }

    @Override
    public long promisedStart(String id) {
        return scheduler.promisedStart(handles.get(id));
    }

    @Override
    public void onStart(long job, long tag) {
        IntStream.Builder pairs = IntStream.builder();
        if (hasNodes) {
            scheduler.nodes().of(job, (node, chunks) -> pairs.add(node).add(chunks));
            orders.startOnNodes(Long.toString(tag), pairs.build().toArray());
        } else {
            scheduler.units(job, (first, count) -> pairs.add((int) first).add((int) (first + count - 1)));
            orders.start(Long.toString(tag), pairs.build().toArray());
        }
    }

    @Override
    public void onResume(long job, long tag) {
        onStart(job, tag);
    }

    @Override
    public void onSuspend(long job, long tag) {
        orders.suspend(Long.toString(tag));
    }

    @Override
    public void onCancel(long job, long tag) {
        orders.cancel(Long.toString(tag));
    }
}
