/** The JMH suites and their workloads. Class {@code FooBenchmark} is the suite {@code foo}. */
@NullMarked
package org.slotwise.bench.jmh;

import org.jspecify.annotations.NullMarked;
