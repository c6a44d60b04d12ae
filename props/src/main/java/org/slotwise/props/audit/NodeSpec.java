package org.slotwise.props.audit;

import java.util.Map;
import java.util.Set;

/**
 * One node of a machine.
 *
 * @param name the name under which violations list it
 * @param units its units, at least 0
 * @param pools what it has of each further pool, by name
 * @param labels what {@link JobSpec#where()} can ask for
 * @param domain its rack or switch; nodes with equal strings share one
 */
public record NodeSpec(String name, long units, Map<String, Long> pools, Set<String> labels, String domain) {
    /**
     * Copies the pools and the labels.
     *
     * @param name the name under which violations list it
     * @param units its units
     * @param pools what it has of each further pool
     * @param labels its labels
     * @param domain its rack or switch
     * @throws IllegalArgumentException if an amount is negative
     */
    public NodeSpec {
        JobSpec.atLeast(0, units, "units");
        pools = Map.copyOf(pools);
        pools.forEach((pool, amount) -> JobSpec.atLeast(0, amount, pool));
        labels = Set.copyOf(labels);
    }
}
