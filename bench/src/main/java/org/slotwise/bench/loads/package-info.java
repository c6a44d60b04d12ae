/** What the suites time and how they check it: seeded streams of jobs, and the least hosts that can run them. */
@NullMarked
package org.slotwise.bench.loads;

import org.jspecify.annotations.NullMarked;
