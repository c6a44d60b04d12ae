/** Saaty's analytic hierarchy process: weights from pairwise comparisons. It knows nothing of jobs. */
@NullMarked
package org.slotwise.ahp;

import org.jspecify.annotations.NullMarked;
