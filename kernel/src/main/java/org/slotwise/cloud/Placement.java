package org.slotwise.cloud;

/**
 * A VM on its host.
 *
 * @param vm the VM
 * @param host the host whose cores it uses
 */
public record Placement(Vm vm, Host host) {}
