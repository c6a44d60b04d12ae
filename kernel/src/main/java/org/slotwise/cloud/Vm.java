package org.slotwise.cloud;

import java.util.Objects;

/**
 * A virtual machine, which takes all its cores from one host.
 *
 * @param name the caller's name for it
 * @param cores at least 1
 */
public record Vm(String name, int cores) {
    /**
     * Checks the values.
     *
     * @throws IllegalArgumentException if it has no cores
     */
    public Vm {
        Objects.requireNonNull(name, "name");
        if (cores < 1) {
            throw new IllegalArgumentException("VM " + name + " needs at least 1 core, not " + cores);
        }
    }
}
