package org.slotwise.bench.jmh;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.slotwise.cloud.Datacenter;
import org.slotwise.cloud.Host;
import org.slotwise.cloud.Placement;
import org.slotwise.cloud.Provisioner;
import org.slotwise.cloud.Provisioning;
import org.slotwise.cloud.Vm;

/** Placing {@code size} VMs of 1 to 16 cores on a tenth as many hosts of 32 to 128, in four datacenters. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class ProvisioningBenchmark extends Defaults {
    private static final int DATACENTERS = 4;

    @Param({"100", "10000", "100000"})
    public int size;

    @Param({"BEST_FIT", "LEAST_USED"})
    public Provisioner rule;

    private List<Host> hosts;
    private List<Vm> vms;
    private int[] priceOf;

    @Setup
    public void describeCloud() {
        SplittableRandom random = new SplittableRandom(1);
        priceOf = random.ints(size / 10, 1, DATACENTERS + 1).sorted().toArray();
        hosts = IntStream.range(0, priceOf.length)
                .mapToObj(i -> new Host(datacenter(priceOf[i]), "h" + i, 32 * (1 + random.nextInt(4))))
                .toList();
        vms = IntStream.range(0, size)
                .mapToObj(i -> new Vm("v" + i, 1 + random.nextInt(16)))
                .toList();
    }

    @Benchmark
    public Provisioning place() {
        return rule.place(hosts, vms);
    }

    /** The plain way: for each VM, a scan of the hosts up to the end of the first datacenter that has room. */
    @Benchmark
    public Provisioning placeLinear() {
        List<Integer> order = new ArrayList<>(IntStream.range(0, size).boxed().toList());
        if (rule == Provisioner.BEST_FIT) {
            order.sort(Comparator.comparingInt(vm -> -vms.get(vm).cores()));
        }
        int[] free = hosts.stream().mapToInt(Host::cores).toArray();
        int[] used = new int[free.length];
        int[] hostOf = new int[size];
        for (int vm : order) {
            int cores = vms.get(vm).cores();
            hostOf[vm] = scan(cores, free, rule == Provisioner.BEST_FIT ? free : used);
            if (hostOf[vm] >= 0) {
                free[hostOf[vm]] -= cores;
                used[hostOf[vm]] += cores;
            }
        }
        return new Provisioning(
                IntStream.range(0, size)
                        .filter(vm -> hostOf[vm] >= 0)
                        .mapToObj(vm -> new Placement(vms.get(vm), hosts.get(hostOf[vm])))
                        .toList(),
                IntStream.range(0, size)
                        .filter(vm -> hostOf[vm] < 0)
                        .mapToObj(vms::get)
                        .toList());
    }

    @TearDown
    public void check() {
        if (!place().equals(placeLinear())) {
            throw new IllegalStateException("the index and the scan place the VMs differently");
        }
    }

    private int scan(int cores, int[] free, int[] smallestFirst) {
        int best = -1;
        for (int host = 0; host < free.length && (best < 0 || priceOf[host] == priceOf[best]); host++) {
            if (free[host] >= cores && (best < 0 || smallestFirst[host] < smallestFirst[best])) {
                best = host;
            }
        }
        return best;
    }

    private static Datacenter datacenter(int price) {
        return new Datacenter("d" + price, BigDecimal.valueOf(price), BigDecimal.ONE);
    }
}
