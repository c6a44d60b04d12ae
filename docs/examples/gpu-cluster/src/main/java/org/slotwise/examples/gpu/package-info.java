/** A host for a GPU cluster. {@code GpuCluster} is all the glue; the rest stands in for the machines. */
@NullMarked
package org.slotwise.examples.gpu;

import org.jspecify.annotations.NullMarked;
