package org.slotwise.bench.workload.format;

import java.util.List;
import org.slotwise.bench.input.InputException;
import org.slotwise.bench.input.MatrixFile;
import org.slotwise.bench.input.Source;
import org.slotwise.bench.workload.AccountTree;
import org.slotwise.bench.workload.NodeList;
import org.slotwise.bench.workload.slurm.HostList;

/** What {@code scripts/fuzz} gives to Jazzer. Any exception but a refusal is a finding. */
public final class FuzzTarget {
    private static final List<String> POOLS = List.of("gpu", "mem");
    private static final NodeList NODES =
            NodesFile.read(Source.ofText("nodes.txt", Samples.text("nodes.txt")), List.of(), warning -> {});

    private FuzzTarget() {}

    public static void fuzzerTestOneInput(byte[] bytes) {
        String reader = System.getProperty("slotwise.reader");
        try {
            read(reader, Source.ofBytes("input." + reader, bytes), bytes.length % 2 == 0);
        } catch (InputException refusal) {
            if (refusal.getMessage().lines().count() != 1) {
                throw new AssertionError("a refusal of several lines", refusal);
            }
        }
    }

    static void read(String reader, Source source, boolean onNodes) {
        switch (reader) {
            case "schedule" -> ScheduleFile.read(source);
            case "matrix" -> MatrixFile.read(source);
            case "nodes" -> NodesFile.read(source, List.of(), warning -> {});
            case "accounts" -> {
                AccountTree tree = AccountsFile.read(source, POOLS, warning -> {});
                tree.entries().forEach(entry -> tree.pathOf(entry.path()));
            }
            default ->
                Format.read(source, new ReadOptions(null, null, false, null, POOLS, onNodes ? NODES : null, true))
                        .jobs()
                        .forEach(job -> HostList.names(job.recordedNodes()));
        }
    }
}
