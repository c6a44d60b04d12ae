/** Jobs and workloads, and the hosts and VMs of a cloud. */
@NullMarked
package org.slotwise.bench.workload;

import org.jspecify.annotations.NullMarked;
