/** Comparison matrices in files. */
@NullMarked
package org.slotwise.bench.ahp;

import org.jspecify.annotations.NullMarked;
