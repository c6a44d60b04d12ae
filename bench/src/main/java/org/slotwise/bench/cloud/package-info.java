/** Hosts and VMs in files, and the replay of a workload on them through the meta-scheduler. */
@NullMarked
package org.slotwise.bench.cloud;

import org.jspecify.annotations.NullMarked;
