/** Seeded synthetic workloads of any size. The same settings give the same jobs on every JVM. */
@NullMarked
package org.slotwise.bench.workload.generator;

import org.jspecify.annotations.NullMarked;
