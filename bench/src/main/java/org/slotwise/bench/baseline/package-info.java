/** Plain implementations that the kernel is timed against. They share no code with it. */
@NullMarked
package org.slotwise.bench.baseline;

import org.jspecify.annotations.NullMarked;
