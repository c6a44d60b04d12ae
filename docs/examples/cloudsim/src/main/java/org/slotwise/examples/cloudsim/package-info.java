/** A host on a simulated clock: Slotwise as the cloudlet scheduler of a CloudSim Plus VM. */
@NullMarked
package org.slotwise.examples.cloudsim;

import org.jspecify.annotations.NullMarked;
