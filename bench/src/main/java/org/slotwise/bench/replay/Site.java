package org.slotwise.bench.replay;

import java.util.Map;

/**
 * What a workload runs on.
 *
 * @param pools the size of each further pool, by its name in the workload
 * @param suspendTime ticks for which a job holds its units after it is told to suspend
 * @param resumeTime ticks for which a resumed job holds its units before it works again
 */
public record Site(long capacity, Map<String, Long> pools, long suspendTime, long resumeTime) {
    public Site {
        pools = Map.copyOf(pools);
    }

    /** A machine with one pool and no overheads. */
    public static Site of(long capacity) {
        return new Site(capacity, Map.of(), 0, 0);
    }
}
