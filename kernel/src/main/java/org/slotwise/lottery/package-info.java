/** A seeded, weighted sampler whose entries can all gain tickets at once. It knows nothing of jobs. */
@NullMarked
package org.slotwise.lottery;

import org.jspecify.annotations.NullMarked;
