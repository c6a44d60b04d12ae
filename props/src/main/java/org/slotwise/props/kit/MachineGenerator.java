package org.slotwise.props.kit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slotwise.props.audit.AccountLimit;
import org.slotwise.props.audit.MachineSpec;
import org.slotwise.props.audit.NodeSpec;
import org.slotwise.props.kit.Workload.Size;

/** Draws the machine of a workload. */
final class MachineGenerator {
    static final String TOTAL_POOL = "mem";
    static final String NODE_POOL = "gpu";
    static final List<String> LEAVES = List.of("lab/ann", "lab/bob", "ops", "default");

    private final Dice dice;
    private final Size size;
    private final Set<Feature> features;

    MachineGenerator(Dice dice, Size size, Set<Feature> features) {
        this.dice = dice;
        this.size = size;
        this.features = features;
    }

    MachineSpec machine() {
        List<NodeSpec> nodes = features.contains(Feature.NODES) ? nodes() : List.of();
        long capacity = nodes.isEmpty()
                ? capacity()
                : nodes.stream().mapToLong(NodeSpec::units).sum();
        Map<String, Long> pools = features.contains(Feature.POOLS)
                ? Map.of(TOTAL_POOL, (long) dice.between(capacity, 2 * capacity + 4))
                : Map.of();
        List<AccountLimit> limits = features.contains(Feature.ACCOUNT_LIMITS) ? limits(capacity, pools) : List.of();
        return new MachineSpec(capacity, pools, nodes, limits);
    }

    private long capacity() {
        return switch (size) {
            case SMALL -> dice.oneIn(8) ? dice.between(9, 300) : dice.between(1, 8);
            case MEDIUM -> dice.between(12, 140);
            case LARGE -> dice.between(65, 300);
        };
    }

    private List<NodeSpec> nodes() {
        int count = switch (size) {
            case SMALL -> dice.between(1, 4);
            case MEDIUM -> dice.oneIn(6) ? dice.between(65, 72) : dice.between(4, 12);
            case LARGE -> dice.between(10, 20);
        };
        List<NodeSpec> nodes = new ArrayList<>();
        while (nodes.size() < count) {
            long units = size == Size.SMALL || count > 64 ? dice.between(1, 4) : dice.between(4, 16);
            boolean hasPool = features.contains(Feature.POOLS) && !dice.oneIn(3);
            nodes.add(new NodeSpec(
                    "n" + (nodes.size() + 1),
                    units,
                    hasPool ? Map.of(NODE_POOL, (long) dice.between(1, units)) : Map.of(),
                    dice.oneOf(List.of(Set.of("fast"), Set.of("big"), Set.of("fast", "big"), Set.of())),
                    dice.oneOf(List.of("left", "right"))));
        }
        return nodes;
    }

    private List<AccountLimit> limits(long capacity, Map<String, Long> pools) {
        List<AccountLimit> limits = new ArrayList<>();
        long fewJobs = size == Size.SMALL ? 1 : 6;
        for (String account : List.of("lab", "lab/ann", "ops")) {
            if (dice.oneIn(2)) {
                limits.add(new AccountLimit(account, AccountLimit.UNITS, dice.between(1 + capacity / 4, capacity)));
            }
            if (dice.oneIn(2)) {
                limits.add(new AccountLimit(account, AccountLimit.JOBS, dice.between(fewJobs, 3 * fewJobs)));
            }
            if (pools.containsKey(TOTAL_POOL) && dice.oneIn(3)) {
                limits.add(new AccountLimit(account, TOTAL_POOL, dice.between(1 + capacity / 4, capacity)));
            }
        }
        return limits;
    }
}
