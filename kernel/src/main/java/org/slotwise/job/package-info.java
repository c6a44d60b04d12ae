/** What host and scheduler both speak: requests, orders, refusals and the parts of a policy. */
@NullMarked
package org.slotwise.job;

import org.jspecify.annotations.NullMarked;
