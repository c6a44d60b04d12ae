package org.slotwise.bench.replay;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.slotwise.bench.workload.AccountTree;
import org.slotwise.bench.workload.Job;

/**
 * The leaf of the accounts' tree that each job is charged to. For a job that names no account, or one with others below
 * it, that is a leaf {@code default} there.
 */
final class Charges {
    private static final String DEFAULT = "default";

    private final List<String> leaves = new ArrayList<>();
    private final int[] leafOfRank;
    private final boolean anyNamed;

    Charges(List<Job> jobs, AccountTree tree) {
        Map<String, String> pathOfName = new HashMap<>();
        jobs.forEach(job -> pathOfName.computeIfAbsent(job.chargedTo(), tree::pathOf));
        anyNamed = pathOfName.keySet().stream().anyMatch(name -> !name.isEmpty());
        Set<String> inner = new HashSet<>(Set.of(""));
        pathOfName.values().forEach(path -> lineOf(path).skip(1).forEach(inner::add));
        tree.entries().forEach(entry -> lineOf(entry.path()).skip(1).forEach(inner::add));
        pathOfName.replaceAll((name, path) -> leafAt(path, inner));
        Map<String, Integer> leafOfPath = new HashMap<>();
        leafOfRank = jobs.stream()
                .mapToInt(job -> leafOfPath.computeIfAbsent(pathOfName.get(job.chargedTo()), path -> {
                    leaves.add(path);
                    return leaves.size() - 1;
                }))
                .toArray();
    }

    /** The paths of the leaves that have jobs. */
    List<String> leaves() {
        return leaves;
    }

    /** A job's place in {@link #leaves}. */
    int leafOf(int rank) {
        return leafOfRank[rank];
    }

    /** Whether any job has an account or a user. */
    boolean anyNamed() {
        return anyNamed;
    }

    /** An account and all those above it. */
    static Stream<String> lineOf(String path) {
        return Stream.iterate(
                path, above -> !above.isEmpty(), below -> below.substring(0, Math.max(0, below.lastIndexOf('/'))));
    }

    private static String leafAt(String path, Set<String> inner) {
        String leaf = path;
        while (inner.contains(leaf)) {
            leaf = leaf.isEmpty() ? DEFAULT : leaf + "/" + DEFAULT;
        }
        return leaf;
    }
}
