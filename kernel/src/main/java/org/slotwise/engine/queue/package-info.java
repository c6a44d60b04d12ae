/** The jobs that wait without a slot, and the orders in which a pass meets them. */
package org.slotwise.engine.queue;
