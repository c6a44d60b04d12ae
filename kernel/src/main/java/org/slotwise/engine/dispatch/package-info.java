/** What a dispatch decides: the walk of the queue, its reservations, and the timers of runs. */
package org.slotwise.engine.dispatch;
