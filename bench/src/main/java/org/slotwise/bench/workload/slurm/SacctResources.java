package org.slotwise.bench.workload.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slotwise.bench.input.Column;
import org.slotwise.bench.input.CsvTable;
import org.slotwise.bench.input.InputException;
import org.slotwise.bench.input.Row;
import org.slotwise.bench.workload.NodeList;
import org.slotwise.bench.workload.NodeTerms;

/** What a row of an export held: its CPUs, its part of the machine's pools and, on nodes, its chunks. */
public final class SacctResources {
    /**
     * One row's resources.
     *
     * @param needs by the place of each of {@link #pools}
     */
    public record Held(long cpus, List<Long> needs, NodeTerms terms) {}

    private final Column cpus;
    private final Column nodeCount;
    private final Column allocated;
    private final Column requested;
    private final Column memory;
    private final Column partition;
    private final List<String> pools;
    private final @Nullable NodeList nodes;
    private final BiConsumer<Row, String> warn;

    /** Reads only the pools that the machine has. */
    public SacctResources(
            CsvTable table, List<String> poolsOfMachine, @Nullable NodeList nodes, BiConsumer<Row, String> warn) {
        this.nodes = nodes;
        this.warn = warn;
        cpus = table.column("NCPUS", "AllocCPUS", "ReqCPUS");
        nodeCount = table.column("NNodes", "AllocNodes", "ReqNodes");
        allocated = table.column("AllocTRES", "ReqTRES");
        requested = table.column("ReqTRES");
        memory = table.column("ReqMem");
        partition = table.column("Partition");
        pools = poolsOfMachine.stream()
                .filter(pool -> allocated.isPresent() || (pool.equals(Tres.MEMORY) && memory.isPresent()))
                .toList();
        if (nodes != null && !allocated.isPresent()) {
            warn.accept(table.names(), "the header lacks AllocTRES, so no job holds GPUs; add it to sacct's --format");
        }
        if (nodes != null && !allocated.isPresent() && !nodeCount.isPresent()) {
            warn.accept(table.names(), "the header lacks NNodes, so each CPU of a job may lie on any node");
        }
    }

    public boolean namesCpus() {
        return cpus.isPresent() || allocated.isPresent();
    }

    /** The machine's pools that the export tells of. */
    public List<String> pools() {
        return pools;
    }

    public long cpus(Row row) {
        if (!cpus.isPresent()) {
            return amount(row, tres(row, allocated), Tres.CPU);
        }
        if (row.text(cpus).endsWith("K")) {
            throw row.error(cpus, "is rounded; export with --noconvert");
        }
        return row.atLeast(cpus, 0);
    }

    /**
     * Reads a row that has CPUs.
     *
     * @param inGang whether it starts with other rows, and so must have chunks of the same size as theirs
     */
    public Held read(Row row, boolean inGang) {
        long width = cpus(row);
        if (nodes == null && pools.isEmpty()) {
            return new Held(width, List.of(), NodeTerms.ANY);
        }
        Tres tres = tres(row, allocated);
        long count = row.has(nodeCount) ? row.parse(nodeCount, Tres::count) : amount(row, tres, Tres.NODE);
        List<Long> needs = new ArrayList<>(pools.size());
        for (String pool : pools) {
            boolean askedOnly = pool.equals(Tres.MEMORY) && !tres.has(pool) && row.has(memory);
            needs.add(askedOnly ? requestedMemory(row, width, count) : amount(row, tres, pool));
        }
        return nodes == null ? new Held(width, needs, NodeTerms.ANY) : onNodes(row, nodes, width, needs, count, inGang);
    }

    /** Chunks are equal, and Slurm's shares of nodes need not be. What does not divide is rounded down. */
    private Held onNodes(Row row, NodeList machine, long width, List<Long> needs, long count, boolean inGang) {
        if (width > Integer.MAX_VALUE) {
            throw row.error("a job on nodes may have at most " + Integer.MAX_VALUE + " CPUs");
        }
        boolean hasGpus = pools.contains(Tres.GPU) && needs.get(pools.indexOf(Tres.GPU)) > 0;
        boolean byNode = count > 0 && count <= width && (hasGpus || (!inGang && width % count == 0));
        int chunks = (int) (byNode ? count : hasGpus ? 1 : width);
        boolean changed = width % chunks != 0;
        for (int pool = 0; pool < pools.size(); pool++) {
            if (machine.pools().contains(pools.get(pool))) {
                long odd = needs.get(pool) % chunks;
                changed |= odd != 0 && !pools.get(pool).equals(Tres.MEMORY);
                needs.set(pool, needs.get(pool) - odd);
            }
        }
        if (changed) {
            warn.accept(row, "a job whose GPUs or CPUs differ from node to node gets the mean on each, rounded down");
        }
        NodeTerms terms = new NodeTerms(chunks, byNode && chunks > 1, false, false, where(row, machine));
        return new Held(width - width % chunks, needs, terms);
    }

    private String where(Row row, NodeList machine) {
        List<String> terms = new ArrayList<>(2);
        if (row.has(partition)) {
            List<String> known = List.of(row.text(partition).split(",", -1)).stream()
                    .filter(machine::knows)
                    .toList();
            if (known.isEmpty()) {
                throw row.error("no node of " + machine.file() + " is in partition "
                        + InputException.quote(row.text(partition)) + "; name the others with --partition");
            }
            terms.add(String.join("|", known));
        }
        if (row.text(requested).contains("gpu:")) {
            List<String> types = tres(row, requested).typesOf(Tres.GPU).stream()
                    .filter(machine::knows)
                    .toList();
            if (!types.isEmpty()) {
                terms.add(String.join("|", types));
            }
        }
        return String.join(" ", terms);
    }

    /** Before Slurm 21.08 it ends in c, for each CPU, or n, for each node. A question mark stands for no request. */
    private long requestedMemory(Row row, long width, long count) {
        return row.parse(memory, text -> {
            char last = text.charAt(text.length() - 1);
            if (last != 'c' && last != 'n' && last != '?') {
                return Tres.megabytes(text);
            }
            if (last == 'n' && count == 0) {
                throw new NumberFormatException("is for each node; add NNodes to sacct's --format");
            }
            long each = Tres.megabytes(text.substring(0, text.length() - 1));
            long times = last == 'n' ? count : width;
            if (each > Long.MAX_VALUE / times) {
                throw new NumberFormatException("is too large");
            }
            return each * times;
        });
    }

    private long amount(Row row, Tres tres, String name) {
        return tres.names().isEmpty() ? 0 : row.parse(allocated, text -> tres.amount(name));
    }

    private static Tres tres(Row row, Column column) {
        return row.has(column) ? row.parse(column, Tres::parse) : Tres.NONE;
    }
}
