package org.slotwise.props.audit;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A machine, and the limits of the accounts that share it.
 *
 * @param capacity its units, at least 1; with nodes, their sum
 * @param pools the totals of the further pools that lie on no node, in order of name
 * @param nodes its nodes, or none for a machine that is planned in totals
 * @param limits what accounts may hold
 */
public record MachineSpec(long capacity, Map<String, Long> pools, List<NodeSpec> nodes, List<AccountLimit> limits) {
    /**
     * Copies the collections.
     *
     * @param capacity its units
     * @param pools the pools that lie on no node
     * @param nodes its nodes
     * @param limits what accounts may hold
     * @throws IllegalArgumentException if the capacity is below 1, or is not the sum over the nodes
     */
    public MachineSpec {
        JobSpec.atLeast(1, capacity, "capacity");
        pools = Collections.unmodifiableMap(new TreeMap<>(pools));
        nodes = List.copyOf(nodes);
        limits = List.copyOf(limits);
        long onNodes = nodes.stream().mapToLong(NodeSpec::units).sum();
        if (!nodes.isEmpty() && onNodes != capacity) {
            throw new IllegalArgumentException("the nodes have " + onNodes + " units, not " + capacity);
        }
    }

    /** {@return a new auditor of this machine} O(nodes and limits). */
    public Auditor auditor() {
        Auditor auditor = nodes.isEmpty() ? new Auditor(capacity) : new Auditor(nodes);
        pools.forEach(auditor::pool);
        limits.forEach(auditor::limit);
        return auditor;
    }
}
