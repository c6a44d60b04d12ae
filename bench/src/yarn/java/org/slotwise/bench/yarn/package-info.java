/** Hadoop YARN's reservation plan as a peer. Built only under the Maven profile {@code yarn}. */
@NullMarked
package org.slotwise.bench.yarn;

import org.jspecify.annotations.NullMarked;
