/** What a dispatch decides: the walk of the queue, its reservations, the timers of runs, and when the next is due. */
package org.slotwise.engine.dispatch;
