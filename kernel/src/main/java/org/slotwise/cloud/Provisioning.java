package org.slotwise.cloud;

import java.util.List;

/**
 * What became of each VM. Both lists keep the order in which the VMs were given.
 *
 * @param placed the VMs that found a host
 * @param unplaced the VMs for which no host had room
 */
public record Provisioning(List<Placement> placed, List<Vm> unplaced) {
    /** Copies the lists. O(VMs). */
    public Provisioning {
        placed = List.copyOf(placed);
        unplaced = List.copyOf(unplaced);
    }
}
