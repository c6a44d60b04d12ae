package org.slotwise.props.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.slotwise.props.audit.AccountLimit;
import org.slotwise.props.audit.JobSpec;
import org.slotwise.props.audit.JobSpec.Place;
import org.slotwise.props.audit.MachineSpec;
import org.slotwise.props.audit.NodeSpec;

/** Lays out all that a machine bounds as one row of amounts, and places a job in such a row by first fit. */
final class Resources {
    /* A row is: each account limit, the units, each pool that is a total, and for each node its units and pools. */
    private final MachineSpec machine;
    private final List<String> nodePools;
    private final int firstNodeColumn;

    Resources(MachineSpec machine) {
        this.machine = machine;
        nodePools = machine.nodes().stream()
                .flatMap(node -> node.pools().keySet().stream())
                .distinct()
                .toList();
        firstNodeColumn = machine.limits().size() + 1 + machine.pools().size();
    }

    long[] ofEmptyMachine() {
        List<Long> row = new ArrayList<>();
        machine.limits().forEach(limit -> row.add(limit.most()));
        row.add(machine.capacity());
        row.addAll(machine.pools().values());
        for (NodeSpec node : machine.nodes()) {
            row.add(node.units());
            nodePools.forEach(pool -> row.add(node.pools().getOrDefault(pool, 0L)));
        }
        return row.stream().mapToLong(Long::longValue).toArray();
    }

    /** The columns before the nodes, which are the same wherever the job lies. */
    long[] totalsOf(JobSpec job) {
        long[] row = new long[firstNodeColumn];
        int column = 0;
        for (AccountLimit limit : machine.limits()) {
            row[column++] = limit.heldBy(job);
        }
        row[column++] = job.width();
        for (String pool : machine.pools().keySet()) {
            row[column++] = job.demands().getOrDefault(pool, 0L);
        }
        return row;
    }

    long[] heldBy(Slot slot) {
        JobSpec job = slot.job();
        long[] row = new long[columnOf(machine.nodes().size())];
        System.arraycopy(totalsOf(job), 0, row, 0, firstNodeColumn);
        for (int node = 0; node < slot.chunks().size(); node++) {
            int chunks = slot.chunks().get(node);
            for (int i = 0; i <= nodePools.size(); i++) {
                row[columnOf(node) + i] = chunks * needOfChunk(job, i);
            }
            if (chunks > 0 && job.place().contains(Place.EXCLUSIVE)) {
                row[columnOf(node)] = machine.nodes().get(node).units();
            }
        }
        return row;
    }

    boolean withinLimits(JobSpec job, long[] free) {
        long[] totals = totalsOf(job);
        return IntStream.range(0, machine.limits().size()).allMatch(limit -> totals[limit] <= free[limit]);
    }

    /** Whether the job needs only pools that the machine has. */
    boolean knowsPoolsOf(JobSpec job) {
        for (Map.Entry<String, Long> demand : job.demands().entrySet()) {
            String pool = demand.getKey();
            if (demand.getValue() > 0 && !machine.pools().containsKey(pool) && !nodePools.contains(pool)) {
                return false;
            }
        }
        return true;
    }

    /** The chunks on each node, if the nodes have room. A machine of totals always has, in an empty list. */
    Optional<List<Integer>> place(JobSpec job, long[] free) {
        if (machine.nodes().isEmpty()) {
            return Optional.of(List.of());
        }
        List<String> domains =
                machine.nodes().stream().map(NodeSpec::domain).distinct().toList();
        if (!job.place().contains(Place.TOGETHER)) {
            return fill(job, free, domains);
        }
        return domains.stream()
                .flatMap(domain -> fill(job, free, List.of(domain)).stream())
                .findFirst();
    }

    private Optional<List<Integer>> fill(JobSpec job, long[] free, List<String> domains) {
        List<Integer> chunks = new ArrayList<>();
        int left = job.chunks();
        for (int node = 0; node < machine.nodes().size(); node++) {
            boolean inDomain = domains.contains(machine.nodes().get(node).domain());
            chunks.add(inDomain ? (int) Math.min(left, room(job, node, free)) : 0);
            left -= chunks.get(node);
        }
        return left == 0 ? Optional.of(chunks) : Optional.empty();
    }

    private long room(JobSpec job, int index, long[] free) {
        NodeSpec node = machine.nodes().get(index);
        boolean allowed = job.where().stream()
                .allMatch(words -> words.contains(node.name()) || !Collections.disjoint(words, node.labels()));
        if (!allowed || (job.place().contains(Place.EXCLUSIVE) && free[columnOf(index)] < node.units())) {
            return 0;
        }
        long room = job.place().contains(Place.SPREAD) ? 1 : job.chunks();
        for (int i = 0; i <= nodePools.size(); i++) {
            long need = needOfChunk(job, i);
            room = need == 0 ? room : Math.min(room, Math.max(0, free[columnOf(index) + i]) / need);
        }
        return room;
    }

    /** Of a node's units for 0, else of one of its pools. */
    private long needOfChunk(JobSpec job, int resource) {
        return (resource == 0 ? job.width() : job.demands().getOrDefault(nodePools.get(resource - 1), 0L))
                / job.chunks();
    }

    private int columnOf(int node) {
        return firstNodeColumn + node * (1 + nodePools.size());
    }
}
