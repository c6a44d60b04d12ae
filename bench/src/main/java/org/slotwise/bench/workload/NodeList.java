package org.slotwise.bench.workload;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A machine as the nodes that a file lists, in its order. */
public final class NodeList {
    /**
     * One node.
     *
     * @param pools its amount of each further pool of which it has any
     * @param domain its rack or switch; empty if the file names none
     */
    public record Entry(String name, long units, Map<String, Long> pools, List<String> labels, String domain) {}

    private final String file;
    private final List<Entry> entries;
    private final List<String> pools;
    private final Map<String, Integer> indexOfName = new HashMap<>();
    private final Set<String> labels = new HashSet<>();

    /** The names of the entries must differ. */
    public NodeList(String file, List<Entry> entries) {
        this.file = file;
        this.entries = List.copyOf(entries);
        pools = entries.stream()
                .flatMap(node -> node.pools().keySet().stream())
                .distinct()
                .sorted()
                .toList();
        for (Entry node : entries) {
            indexOfName.put(node.name(), indexOfName.size());
            labels.addAll(node.labels());
        }
    }

    public String file() {
        return file;
    }

    public List<Entry> entries() {
        return entries;
    }

    public int size() {
        return entries.size();
    }

    /** The further pools of which some node has any. */
    public List<String> pools() {
        return pools;
    }

    public long units() {
        return entries.stream().mapToLong(Entry::units).sum();
    }

    public long total(String pool) {
        return entries.stream()
                .mapToLong(node -> node.pools().getOrDefault(pool, 0L))
                .sum();
    }

    /** The place of the node of that name, or -1. */
    public int indexOf(String name) {
        return indexOfName.getOrDefault(name, -1);
    }

    /** Whether some node has this label or this name. */
    public boolean knows(String word) {
        return labels.contains(word) || indexOfName.containsKey(word);
    }
}
