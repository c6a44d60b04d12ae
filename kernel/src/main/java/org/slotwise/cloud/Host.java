package org.slotwise.cloud;

import java.util.Objects;

/**
 * A physical machine.
 *
 * @param datacenter where it stands
 * @param name the caller's name for it
 * @param cores at least 1
 */
public record Host(Datacenter datacenter, String name, int cores) {
    /**
     * Checks the values.
     *
     * @throws IllegalArgumentException if it has no cores
     */
    public Host {
        Objects.requireNonNull(datacenter, "datacenter");
        Objects.requireNonNull(name, "name");
        if (cores < 1) {
            throw new IllegalArgumentException("host " + name + " needs at least 1 core, not " + cores);
        }
    }
}
