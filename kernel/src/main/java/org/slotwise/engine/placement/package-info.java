/** The search for nodes that can hold a job, and the choice among them. */
package org.slotwise.engine.placement;
