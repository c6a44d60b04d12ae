package org.slotwise.props.kernel;

import static org.slotwise.props.kernel.Host.check;

import java.util.List;
import java.util.Map;
import org.slotwise.job.Preemption;
import org.slotwise.props.audit.JobSpec;
import org.slotwise.props.audit.NodeSpec;

/** Every start names nodes that are up, have room and meet the job's terms, and a job stays on its nodes. */
final class NodeWatcher implements Watcher {
    private final Host host;
    private final NodeOutages machine;

    NodeWatcher(Host host) {
        this.host = host;
        machine = host.nodeOutages;
    }

    @Override
    public void gotUnits(Job job) {
        Map<Integer, Integer> chunks = job.lastPiece().nodes;
        int placed = chunks.values().stream().mapToInt(Integer::intValue).sum();
        check(placed == job.terms.chunks(), () -> job + " has " + placed + " chunks on nodes");
        long domains = chunks.keySet().stream()
                .map(node -> machine.nodes.get(node).domain())
                .distinct()
                .count();
        check(domains == 1 || !job.terms.together(), () -> job + " is not together");
        chunks.forEach((node, count) -> {
            checkTerms(job, node, count);
            checkUp(job, node);
            checkRoom(job, node);
        });
        host.reach(Reached.SEVERAL_NODES, chunks.size() > 1);
    }

    @Override
    public void dispatched(List<Job> started) {
        for (Job job : host.liveJobs()) {
            if (job.working) {
                Map<Integer, Integer> told = host.orders.nodesOf(job.handle);
                check(told.equals(job.lastPiece().nodes), () -> job + " is now said to be on " + told);
            }
        }
    }

    private void checkTerms(Job job, int index, int count) {
        NodeSpec node = machine.nodes.get(index);
        JobSpec spec = job.holdings();
        check(count == 1 || (count > 1 && !job.terms.spread()), () -> job + " has " + count + " chunks on " + node);
        check(
                spec.where().stream()
                        .allMatch(words ->
                                words.contains(node.name()) || words.stream().anyMatch(node.labels()::contains)),
                () -> job + " may not run on " + node);
        host.reach(
                Reached.START_ON_ADDED_NODE,
                index >= host.site.cluster().boxes().size());
    }

    /** Only a job that can be suspended in time may start ahead of an outage that it would run into. */
    private void checkUp(Job job, int node) {
        boolean whole = job.terms.preemption() == Preemption.NONE;
        long until = whole ? job.soonestEndOfLimit(host.now) : host.now + 1;
        check(
                !machine.isDown(node, host.now, until),
                () -> job + " starts on node " + node + ", which is or goes down");
        host.reach(
                Reached.START_DURING_OUTAGE,
                machine.present().stream().anyMatch(any -> machine.isDown(any, host.now, host.now + 1)));
    }

    private void checkRoom(Job job, int index) {
        NodeSpec node = machine.nodes.get(index);
        List<Job> holders = host.jobs.stream()
                .filter(any -> any.holdsUnits(host.now) && any.lastPiece().nodes.containsKey(index))
                .toList();
        check(
                holders.size() == 1 || holders.stream().noneMatch(any -> any.terms.exclusive()),
                () -> holders + " share node " + index + ", though one is exclusive");
        check(held(holders, index, 0) <= node.units(), () -> holders + " overbook the units of node " + index);
        check(
                job.terms.need(1) == 0
                        || held(holders, index, 1) <= node.pools().getOrDefault(Cluster.POOL, 0L),
                () -> holders + " overbook the pool of node " + index);
        host.reach(Reached.SHARED_NODE, holders.size() > 1);
    }

    private static long held(List<Job> holders, int node, int pool) {
        return holders.stream()
                .mapToLong(job -> job.terms.need(pool)
                        / job.terms.chunks()
                        * job.lastPiece().nodes.get(node))
                .sum();
    }
}
