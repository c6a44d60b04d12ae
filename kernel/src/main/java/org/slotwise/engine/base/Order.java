package org.slotwise.engine.base;

/** The order in which a pass meets the queued jobs. Snapshots store these names. */
public enum Order {
    RANK,
    PRIORITY,
    SHORTEST,
    LONGEST,
    SMALLEST_AREA,
    SPIRAL,
    WEIGHTED,
    LOTTERY,
    HOST,
    FAIR_SHARE
}
