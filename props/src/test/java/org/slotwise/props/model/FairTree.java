package org.slotwise.props.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Fair Tree ranks, worked out from nothing each time. Accounts are paths, and the root is not among them. */
public final class FairTree {
    private final Map<String, Integer> shares;
    private final Map<String, Double> usageOfLeaves;
    private final Map<String, Integer> ranks = new HashMap<>();
    private int lastRank;

    public FairTree(Map<String, Integer> shares, Map<String, Double> usageOfLeaves) {
        this.shares = shares;
        this.usageOfLeaves = usageOfLeaves;
    }

    /** The rank of each leaf, where the best is their number. */
    public Map<String, Integer> ranks() {
        walk(childrenOf(""), false);
        return ranks;
    }

    private void walk(List<String> accounts, boolean firstIsTied) {
        List<String> order = accounts.stream()
                .sorted(Comparator.comparingDouble(this::level).reversed().thenComparing(account -> !isLeaf(account)))
                .toList();
        int next = 0;
        while (next < order.size()) {
            String account = order.get(next);
            boolean tied = next == 0 ? firstIsTied : level(account) == level(order.get(next - 1));
            if (isLeaf(account)) {
                lastRank = tied
                        ? lastRank
                        : (int) shares.keySet().stream().filter(this::isLeaf).count() - ranks.size();
                ranks.put(order.get(next++), lastRank);
            } else {
                List<String> children = new ArrayList<>();
                while (next < order.size() && level(order.get(next)) == level(account)) {
                    children.addAll(childrenOf(order.get(next++)));
                }
                walk(children, tied);
            }
        }
    }

    private double level(String account) {
        if (shares.get(account) == 0) {
            return 0;
        }
        List<String> siblings = childrenOf(parentOf(account));
        double shareOfShares = shares.get(account)
                / (double) siblings.stream().mapToInt(shares::get).sum();
        return usage(account) == 0
                ? Double.POSITIVE_INFINITY
                : shareOfShares
                        / (usage(account)
                                / siblings.stream().mapToDouble(this::usage).sum());
    }

    private double usage(String account) {
        return isLeaf(account)
                ? usageOfLeaves.getOrDefault(account, 0.0)
                : childrenOf(account).stream().mapToDouble(this::usage).sum();
    }

    private boolean isLeaf(String account) {
        return childrenOf(account).isEmpty();
    }

    private List<String> childrenOf(String parent) {
        return shares.keySet().stream()
                .filter(account -> parentOf(account).equals(parent))
                .toList();
    }

    private static String parentOf(String account) {
        return account.substring(0, Math.max(0, account.lastIndexOf('/')));
    }
}
