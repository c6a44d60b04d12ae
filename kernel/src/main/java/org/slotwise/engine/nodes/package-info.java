/** The nodes of a machine, what is booked on each, and the search for nodes that can hold a job. */
package org.slotwise.engine.nodes;
