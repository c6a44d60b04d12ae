/**
 * Two levels above the scheduler: VMs are placed on hosts, and jobs on VMs by deadline and budget. In this package a
 * <i>host</i> is a physical machine, and not the program that embeds the scheduler. Money and speed are decimals, so
 * that a cost of exactly the budget is within it.
 */
@NullMarked
package org.slotwise.cloud;

import org.jspecify.annotations.NullMarked;
