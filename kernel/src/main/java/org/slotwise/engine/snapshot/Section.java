package org.slotwise.engine.snapshot;

/**
 * What format 2 adds to the body of format 1. A section is a stream of numbers of its own, written and read in step
 * with the body, and is left out if it is empty. Snapshots store these names.
 */
enum Section {
    /** Outages beyond a whole pool: pool, amount, start and end of each. */
    EXCESS_DOWN
}
