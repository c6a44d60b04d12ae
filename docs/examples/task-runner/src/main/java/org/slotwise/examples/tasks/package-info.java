/** A host on the wall clock: one thread owns the scheduler, and any thread may submit. */
@NullMarked
package org.slotwise.examples.tasks;

import org.jspecify.annotations.NullMarked;
