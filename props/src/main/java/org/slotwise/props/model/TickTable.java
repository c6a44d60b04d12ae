package org.slotwise.props.model;

import static org.slotwise.props.audit.JobSpec.NEVER;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.slotwise.props.audit.JobSpec;

/** The free amount of every pool in every tick. */
public final class TickTable {
    /*
     * One row for each tick from the origin, with the units in column 0 and a column for each further pool. The last
     * row stands for all later ticks too, which is how an unlimited job is booked. Every operation walks its ticks one
     * by one: the table is meant to be obviously right on a few hundred ticks, not to be fast.
     */
    private static final int MOST_TICKS = 1_000_000;

    private final long origin;
    private final List<String> pools;
    private final List<long[]> rows = new ArrayList<>();
    private final long[] machine;

    /** An empty machine from {@code origin} on. */
    public TickTable(long origin, long capacity, Map<String, Long> further) {
        this.origin = origin;
        pools = List.copyOf(further.keySet());
        machine = columns(capacity, further);
        rows.add(machine.clone());
    }

    /** The end of something that begins at {@code start} and lasts {@code ticks}, at most {@link JobSpec#NEVER}. */
    public static long end(long start, long ticks) {
        return start + ticks < start ? NEVER : start + ticks;
    }

    /** Whether the job fits the empty machine. */
    public boolean fitsMachine(JobSpec job) {
        return covers(machine, columns(job.width(), job.demands()));
    }

    /** The first tick from {@code from} at which the job fits for its whole limit, or {@link JobSpec#NEVER}. */
    public long earliestFit(JobSpec job, long from) {
        long[] needs = columns(job.width(), job.demands());
        long start = from;
        for (long tick = from; tick < end(start, job.limit()); tick++) {
            boolean lastRow = tick - origin >= rows.size() - 1;
            boolean room = covers(rows.get(lastRow ? rows.size() - 1 : (int) (tick - origin)), needs);
            if (lastRow) {
                return room ? start : NEVER;
            }
            if (!room) {
                start = tick + 1;
            }
        }
        return start;
    }

    /** Takes the job's amounts in [from, to). */
    public void book(JobSpec job, long from, long to) {
        add(job, from, to, -1);
    }

    /** Gives the job's amounts back in [from, to). */
    public void release(JobSpec job, long from, long to) {
        add(job, from, to, 1);
    }

    private void add(JobSpec job, long from, long to, int sign) {
        if (from >= to) {
            return;
        }
        long[] needs = columns(job.width(), job.demands());
        int first = rowOf(from);
        int last = to == NEVER ? rows.size() : rowOf(to);
        for (long[] row : rows.subList(first, last)) {
            for (int pool = 0; pool < needs.length; pool++) {
                row[pool] += sign * needs[pool];
            }
        }
    }

    private int rowOf(long tick) {
        if (tick - origin > MOST_TICKS) {
            throw new IllegalArgumentException("the model spans at most " + MOST_TICKS + " ticks");
        }
        while (rows.size() <= tick - origin) {
            rows.add(rows.get(rows.size() - 1).clone());
        }
        return (int) (tick - origin);
    }

    private long[] columns(long units, Map<String, Long> further) {
        long[] amounts = new long[1 + pools.size()];
        amounts[0] = units;
        for (int pool = 0; pool < pools.size(); pool++) {
            amounts[1 + pool] = further.getOrDefault(pools.get(pool), 0L);
        }
        return amounts;
    }

    private static boolean covers(long[] free, long[] needs) {
        for (int pool = 0; pool < needs.length; pool++) {
            if (free[pool] < needs[pool]) {
                return false;
            }
        }
        return true;
    }
}
