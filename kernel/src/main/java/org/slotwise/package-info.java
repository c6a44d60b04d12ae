/** The scheduler that a host embeds, and the policies that it can run. */
@NullMarked
package org.slotwise;

import org.jspecify.annotations.NullMarked;
