package org.slotwise.engine.base;

import static org.slotwise.engine.base.Ticks.NEVER;

import java.util.List;

/**
 * What the builder says of the machine and its host.
 *
 * @param pools the size of each pool; the first is the units
 */
public record Machine(
        List<Long> pools, long margin, long grace, long suspendTime, long resumeTime, long seed, boolean unitIds) {
    public static final int MAX_POOLS = 64;
    private static final long MAX_OVERHEAD = Long.MAX_VALUE / 8;

    public Machine {
        pools = List.copyOf(pools);
        Require.range(pools.size(), 1, MAX_POOLS, "the number of pools");
        for (int pool = 0; pool < pools.size(); pool++) {
            Require.range(pools.get(pool), 1, Integer.MAX_VALUE, pool == 0 ? "capacity" : "the size of pool " + pool);
        }
        Require.range(margin, 0, MAX_OVERHEAD, "margin");
        Require.range(grace, 1, NEVER, "grace");
        Require.range(suspendTime, 0, MAX_OVERHEAD, "suspend time");
        Require.range(resumeTime, 0, MAX_OVERHEAD, "resume time");
    }

    /** How long a piece that is not the last holds its units after its work. */
    public long leaveTime() {
        return suspendTime + margin;
    }

    public void requireUnitIds() {
        Require.state(unitIds, "unit ids are off: ask for them in the builder");
    }
}
