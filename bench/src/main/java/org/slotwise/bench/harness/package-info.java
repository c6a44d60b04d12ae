/** Finds the JMH benchmarks of a build, runs them and reads their results. */
@NullMarked
package org.slotwise.bench.harness;

import org.jspecify.annotations.NullMarked;
