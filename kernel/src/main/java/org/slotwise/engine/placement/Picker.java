package org.slotwise.engine.placement;

import org.slotwise.engine.nodes.Shape;

/** A rule for which nodes a job gets. It must depend on what is booked alone, not on how nodes are grouped. */
interface Picker {
    /**
     * Returns a placement for a shape throughout [from, to), or NOWHERE if the rooms do not add up. No block before the
     * first has room.
     */
    int pick(Shape shape, long now, long from, long to, int firstBlock);
}
