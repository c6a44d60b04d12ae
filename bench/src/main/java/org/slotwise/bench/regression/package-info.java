/** Compares the speed of two revisions by alternating forks of each. */
@NullMarked
package org.slotwise.bench.regression;

import org.jspecify.annotations.NullMarked;
