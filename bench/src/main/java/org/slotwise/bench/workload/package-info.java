/** Jobs and workloads, and one small reader for each format that holds them. Start at {@link Workload#read}. */
@NullMarked
package org.slotwise.bench.workload;

import org.jspecify.annotations.NullMarked;
