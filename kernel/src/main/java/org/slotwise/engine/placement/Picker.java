package org.slotwise.engine.placement;

import org.slotwise.engine.nodes.Shape;

/** A rule for which nodes a job gets. It must depend on what is booked alone, not on how steps are shared or what is remembered. */
interface Picker {
    /** Returns a placement for a shape throughout [from, to), or NOWHERE if the rooms do not add up. */
    int pick(RoomFinder rooms, Shape shape, long from, long to);

    /** How many blocks with room it chooses among. A test of a fit gathers as many, so that the choice can use them. */
    int blocksToGather();
}
