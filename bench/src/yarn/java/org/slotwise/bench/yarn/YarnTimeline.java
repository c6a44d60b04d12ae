package org.slotwise.bench.yarn;

import java.util.Map;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.server.resourcemanager.reservation.RLESparseResourceAllocation;
import org.apache.hadoop.yarn.server.resourcemanager.reservation.ReservationInterval;
import org.apache.hadoop.yarn.util.resource.DefaultResourceCalculator;
import org.slotwise.bench.baseline.SlotSearch;

/** YARN's run-length encoded plan of used units. It has no search of its own, so this scans its map once. */
final class YarnTimeline implements SlotSearch {
    private final RLESparseResourceAllocation used = new RLESparseResourceAllocation(new DefaultResourceCalculator());
    private final int capacity;

    YarnTimeline(int capacity) {
        this.capacity = capacity;
    }

    @Override
    public long earliestFit(long from, int width, long duration) {
        long start = from;
        boolean blocked = false;
        for (Map.Entry<Long, Resource> step : used.getCumulative().entrySet()) {
            if (blocked) {
                start = Math.max(from, step.getKey());
            } else if (step.getKey() - start >= duration) {
                break;
            }
            blocked = step.getValue() != null && step.getValue().getMemorySize() + width > capacity;
        }
        return start;
    }

    @Override
    public void book(long start, long end, int width) {
        used.addInterval(new ReservationInterval(start, end), Resource.newInstance(width, 0));
    }

    @Override
    public void release(long start, long end, int width) {
        used.removeInterval(new ReservationInterval(start, end), Resource.newInstance(width, 0));
    }
}
