package org.slotwise.props.kernel;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.slotwise.job.Node;
import org.slotwise.job.NodePlacement;
import org.slotwise.props.audit.NodeSpec;

/** The nodes that a site begins with. The first further pool lies on them, and the second stays a total. */
record Cluster(List<Box> boxes, NodePlacement placement) {
    static final Cluster NONE = new Cluster(List.of(), NodePlacement.FIRST_FIT);
    static final String POOL = "pool 1";
    static final List<String> WHERE = List.of("", "fast", "big|n1", "fast big");

    record Box(int units, int amount, boolean fast, boolean big, int domain) {}

    boolean exists() {
        return !boxes.isEmpty();
    }

    long capacity() {
        return boxes.stream().mapToLong(Box::units).sum();
    }

    long largestNode() {
        return boxes.stream().mapToLong(Box::units).max().orElse(0);
    }

    /** The first node has every label and some of the pool, so that a job can always ask for them. */
    List<NodeSpec> nodes(boolean withPool) {
        return IntStream.range(0, boxes.size())
                .mapToObj(index -> node(index, withPool))
                .toList();
    }

    static Node forKernel(NodeSpec spec) {
        Node node = Node.of(spec.name(), spec.units())
                .withLabels(spec.labels().stream().sorted().toArray(String[]::new))
                .withDomain(spec.domain());
        return spec.pools().isEmpty() ? node : node.withPool(1, spec.pools().get(POOL));
    }

    private NodeSpec node(int index, boolean withPool) {
        Box box = boxes.get(index);
        long amount = Math.max(box.amount, index == 0 ? 1 : 0);
        Set<String> labels = index == 0 || (box.fast && box.big)
                ? Set.of("fast", "big")
                : box.fast ? Set.of("fast") : box.big ? Set.of("big") : Set.of();
        Map<String, Long> pools = withPool && amount > 0 ? Map.of(POOL, amount) : Map.of();
        return new NodeSpec("n" + index, box.units, pools, labels, "d" + box.domain);
    }
}
