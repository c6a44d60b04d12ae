package org.slotwise.cloud;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A rule for placing VMs on hosts. Each VM goes to the datacenter with the lowest price that has room for it, and the
 * rule picks the host there. The order of the lists breaks every tie. Later versions may add constants.
 */
public enum Provisioner {
    /** Takes the widest VM first, and the host with the fewest free cores that has room. It packs. */
    BEST_FIT,
    /** Takes the VMs in the order given, and the host with the fewest cores in use that has room. It spreads. */
    LEAST_USED;

    /** Places the VMs on hosts that start empty. O(log hosts) for each VM and host, and a sort of the VMs. */
    public Provisioning place(List<Host> hosts, List<Vm> vms) {
        Host[] hostAt = hosts.toArray(Host[]::new);
        Vm[] vmAt = vms.toArray(Vm[]::new);
        HostIndex index = new HostIndex(hostAt, this == LEAST_USED);
        int[] hostOf = new int[vmAt.length];
        for (int vm : order(vmAt)) {
            hostOf[vm] = index.take(vmAt[vm].cores());
        }
        List<Placement> placed = new ArrayList<>();
        List<Vm> unplaced = new ArrayList<>();
        for (int vm = 0; vm < vmAt.length; vm++) {
            if (hostOf[vm] == HostIndex.NONE) {
                unplaced.add(vmAt[vm]);
            } else {
                placed.add(new Placement(vmAt[vm], hostAt[hostOf[vm]]));
            }
        }
        return new Provisioning(placed, unplaced);
    }

    private int[] order(Vm[] vms) {
        int[] order = new int[vms.length];
        Arrays.setAll(order, vm -> vm);
        if (this == BEST_FIT) {
            IntArrays.stableSort(order, (a, b) -> Integer.compare(vms[b].cores(), vms[a].cores()));
        }
        return order;
    }
}
