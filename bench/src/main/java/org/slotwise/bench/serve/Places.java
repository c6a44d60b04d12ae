package org.slotwise.bench.serve;

/** How a start says where its job runs. */
enum Places {
    NONE,
    UNIT_IDS,
    NODES
}
