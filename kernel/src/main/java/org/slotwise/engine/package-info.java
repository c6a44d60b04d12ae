/** The one engine behind every policy. Not exported: nothing here is API. */
@NullMarked
package org.slotwise.engine;

import org.jspecify.annotations.NullMarked;
