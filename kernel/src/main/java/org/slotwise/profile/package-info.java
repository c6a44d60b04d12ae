/** Free capacity over time: the availability profile, which knows nothing of jobs or policies. */
@NullMarked
package org.slotwise.profile;

import org.jspecify.annotations.NullMarked;
