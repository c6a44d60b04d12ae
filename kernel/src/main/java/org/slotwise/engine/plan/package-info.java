/** Slots, runs and promises, and the journal through which they are tried and changed. */
package org.slotwise.engine.plan;
