package org.slotwise.props.audit;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slotwise.props.audit.JobSpec.Place;
import org.slotwise.props.audit.Violation.Kind;

/** Finds pieces whose nodes do not meet their job's terms, and each start that overbooks a node. */
final class NodeSweep {
    private final Cluster cluster;
    private final List<Violation> found;
    private final List<Load> loads;
    private final BitSet named = new BitSet();

    NodeSweep(Cluster cluster, List<Violation> found) {
        this.cluster = cluster;
        this.found = found;
        loads = cluster.nodes.stream().map(Load::new).toList();
    }

    void check(List<Piece> byStart) {
        for (Piece piece : byStart) {
            Optional<String> malformed = malformed(piece);
            malformed.or(() -> brokenTerm(piece)).ifPresent(detail -> wrong(piece, detail));
            for (int i = 0; malformed.isEmpty() && i < piece.nodes.length; i += 2) {
                loads.get(piece.nodes[i]).take(piece, piece.nodes[i + 1]);
            }
        }
    }

    private Optional<String> malformed(Piece piece) {
        named.clear();
        long chunks = 0;
        for (int i = 0; i < piece.nodes.length; i += 2) {
            int node = piece.nodes[i];
            if (node < 0 || node >= loads.size()) {
                return Optional.of("is on node " + node + " of a machine of 0-" + (loads.size() - 1));
            }
            if (named.get(node) || piece.nodes[i + 1] < 1) {
                String name = cluster.nodes.get(node).name();
                return Optional.of(named.get(node) ? "names node " + name + " twice" : "has no chunk on node " + name);
            }
            named.set(node);
            chunks += piece.nodes[i + 1];
        }
        return chunks == piece.job.chunks()
                ? Optional.empty()
                : Optional.of("has " + chunks + " of its " + piece.job.chunks() + " chunks on nodes");
    }

    private Optional<String> brokenTerm(Piece piece) {
        JobSpec job = piece.job;
        NodeSpec first = cluster.nodes.get(piece.nodes[0]);
        for (int i = 0; i < piece.nodes.length; i += 2) {
            NodeSpec node = cluster.nodes.get(piece.nodes[i]);
            if (!Cluster.allows(job, node)) {
                return Optional.of("is on node " + node.name() + ", which lacks its labels");
            }
            if (job.place().contains(Place.SPREAD) && piece.nodes[i + 1] > 1) {
                return Optional.of("is spread but has " + piece.nodes[i + 1] + " chunks on node " + node.name());
            }
            if (job.place().contains(Place.TOGETHER) && !node.domain().equals(first.domain())) {
                return Optional.of("must be together but is on nodes " + first.name() + " and " + node.name());
            }
        }
        return Optional.empty();
    }

    private void wrong(Piece piece, String detail) {
        found.add(new Violation(Kind.WRONG_NODES, piece.start, List.of(piece.job.id()), detail));
    }

    /** What is held of one node. An exclusive job holds all its units, and every other job needs at least one. */
    private final class Load {
        private final NodeSpec node;
        private final Ledger units;
        private final Map<String, Ledger> pools = new HashMap<>();

        Load(NodeSpec node) {
            this.node = node;
            units = ledger("units", node.units());
        }

        void take(Piece piece, int chunks) {
            JobSpec job = piece.job;
            long width = job.width() / job.chunks() * chunks;
            units.take(piece, job.place().contains(Place.EXCLUSIVE) ? Math.max(width, node.units()) : width, found);
            job.demands().forEach((pool, total) -> {
                if (cluster.has(pool)) {
                    pools.computeIfAbsent(
                                    pool, name -> ledger(name, node.pools().getOrDefault(name, 0L)))
                            .take(piece, total / job.chunks() * chunks, found);
                }
            });
        }

        private Ledger ledger(String resource, long amount) {
            return new Ledger(Kind.NODE_OVERBOOKED, resource + " of node " + node.name(), amount);
        }
    }
}
