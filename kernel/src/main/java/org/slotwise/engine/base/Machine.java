package org.slotwise.engine.base;

/** What the builder says of the machine and its host. The engine gets a copy, which never changes. */
public final class Machine {
    public static final int MAX_POOLS = 64;
    private static final long MAX_OVERHEAD = Long.MAX_VALUE / 8;

    /** The size of each pool; the first is the units. */
    public long[] pools = {0};

    public long margin;
    public long grace = 1;
    public long suspendTime;
    public long resumeTime;
    public long seed;
    public boolean unitIds;

    /** Returns a copy, or throws if a value is out of range. */
    public Machine checked() {
        Machine copy = new Machine();
        Require.range(pools.length, 1, MAX_POOLS, "the number of pools");
        copy.pools = pools.clone();
        for (int pool = 0; pool < pools.length; pool++) {
            Require.range(pools[pool], 1, Integer.MAX_VALUE, pool == 0 ? "capacity" : "the size of pool " + pool);
        }
        copy.margin = Require.range(margin, 0, MAX_OVERHEAD, "margin");
        copy.grace = Require.range(grace, 1, Ticks.NEVER, "grace");
        copy.suspendTime = Require.range(suspendTime, 0, MAX_OVERHEAD, "suspend time");
        copy.resumeTime = Require.range(resumeTime, 0, MAX_OVERHEAD, "resume time");
        copy.seed = seed;
        copy.unitIds = unitIds;
        return copy;
    }

    /** How long a piece that is not the last holds its units after its work. */
    public long leaveTime() {
        return suspendTime + margin;
    }
}
