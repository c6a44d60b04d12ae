/**
 * Two levels above the scheduler: VMs are placed on hosts, and jobs on VMs by deadline and budget. Money and speed are
 * decimals, so that a cost of exactly the budget is within it.
 */
@NullMarked
package org.slotwise.cloud;

import org.jspecify.annotations.NullMarked;
