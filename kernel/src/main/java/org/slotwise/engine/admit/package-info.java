/** Room for one more job, as a trial: in free time, by moving leases, or by evicting. */
package org.slotwise.engine.admit;
