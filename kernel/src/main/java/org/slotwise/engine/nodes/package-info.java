/** The nodes of a machine, what jobs ask of them, and what is free on each. */
package org.slotwise.engine.nodes;
