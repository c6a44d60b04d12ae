/** Which jobs wait for which. */
package org.slotwise.engine.graph;
