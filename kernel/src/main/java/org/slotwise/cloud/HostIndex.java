package org.slotwise.cloud;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Arrays;
import java.util.Comparator;

/** The hosts in order of preference, searchable for the first that has room. */
final class HostIndex {
    /*
     * A treap in arrays, one node for each host, ordered by datacenter, then by cores in use or free, then by position
     * in the list. Each node knows the most free cores in its subtree, so one descent finds the first host with room
     * and taking cores is O(log n) expected. A sorted set would do for best fit in one datacenter, but the least used
     * host need not have room when hosts differ in size, and full datacenters would have to be stepped over.
     */
    static final int NONE = -1;

    private final boolean leastUsedFirst;
    private final long[] key;
    private final int[] free;
    private final int[] mostFree;
    private final int[] left;
    private final int[] right;
    private int root = NONE;

    HostIndex(Host[] hosts, boolean leastUsedFirst) {
        this.leastUsedFirst = leastUsedFirst;
        key = new long[hosts.length];
        free = new int[hosts.length];
        mostFree = new int[hosts.length];
        left = new int[hosts.length];
        right = new int[hosts.length];
        Object2IntMap<Datacenter> ranks = rankByPrice(hosts);
        for (int host = 0; host < hosts.length; host++) {
            free[host] = hosts[host].cores();
            key[host] = ((long) ranks.getInt(hosts[host].datacenter()) << 32) + (leastUsedFirst ? 0 : free[host]);
            root = insert(root, host);
        }
    }

    /** Takes the cores from the first host that has them, and returns that host or {@link #NONE}. */
    int take(int cores) {
        if (mostFreeIn(root) < cores) {
            return NONE;
        }
        int host = firstWithRoom(cores);
        root = remove(root, host);
        free[host] -= cores;
        key[host] += leastUsedFirst ? cores : -cores;
        if (free[host] > 0) {
            root = insert(root, host);
        }
        return host;
    }

    private static Object2IntMap<Datacenter> rankByPrice(Host[] hosts) {
        Object2IntMap<Datacenter> ranks = new Object2IntOpenHashMap<>();
        Arrays.stream(hosts)
                .map(Host::datacenter)
                .distinct()
                .sorted(Comparator.comparing(Datacenter::price))
                .forEachOrdered(datacenter -> ranks.put(datacenter, ranks.size()));
        return ranks;
    }

    private int firstWithRoom(int cores) {
        int node = root;
        while (true) {
            if (mostFreeIn(left[node]) >= cores) {
                node = left[node];
            } else if (free[node] >= cores) {
                return node;
            } else {
                node = right[node];
            }
        }
    }

    private int insert(int node, int host) {
        if (node == NONE) {
            return link(host, NONE, NONE);
        }
        if (precedes(host, node)) {
            int child = insert(left[node], host);
            return isAbove(child, node)
                    ? link(child, left[child], link(node, right[child], right[node]))
                    : link(node, child, right[node]);
        }
        int child = insert(right[node], host);
        return isAbove(child, node)
                ? link(child, link(node, left[node], left[child]), right[child])
                : link(node, left[node], child);
    }

    private int remove(int node, int host) {
        if (node == host) {
            return join(left[node], right[node]);
        }
        return precedes(host, node)
                ? link(node, remove(left[node], host), right[node])
                : link(node, left[node], remove(right[node], host));
    }

    private int join(int first, int second) {
        if (first == NONE || second == NONE) {
            return first == NONE ? second : first;
        }
        return isAbove(first, second)
                ? link(first, left[first], join(right[first], second))
                : link(second, join(first, left[second]), right[second]);
    }

    private int link(int node, int before, int after) {
        left[node] = before;
        right[node] = after;
        mostFree[node] = Math.max(free[node], Math.max(mostFreeIn(before), mostFreeIn(after)));
        return node;
    }

    private int mostFreeIn(int node) {
        return node == NONE ? 0 : mostFree[node];
    }

    private boolean precedes(int a, int b) {
        return key[a] != key[b] ? key[a] < key[b] : a < b;
    }

    private static boolean isAbove(int a, int b) {
        return HashCommon.murmurHash3(a) > HashCommon.murmurHash3(b);
    }
}
