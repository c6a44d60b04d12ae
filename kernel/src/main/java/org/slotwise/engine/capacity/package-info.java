/** What the machine has free over time. No writable profile leaves this package. */
package org.slotwise.engine.capacity;
