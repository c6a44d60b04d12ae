/** The JMH suites. Class {@code FooBenchmark} is the suite {@code foo}. */
@NullMarked
package org.slotwise.bench.jmh;

import org.jspecify.annotations.NullMarked;
