package org.slotwise.bench.replay;

import java.util.BitSet;
import java.util.List;
import org.slotwise.bench.workload.Job;
import org.slotwise.bench.workload.Workload;
import org.slotwise.job.Kind;

/**
 * The machine as the record shows it when the window opens. Jobs that had ended are gone, running ones are adopted, and
 * waiting ones come back with their first submission. One that no longer fits, as on a smaller machine, waits again.
 */
final class WarmStart {
    private final BitSet adopted = new BitSet();

    /** Adopts nothing. */
    WarmStart() {}

    WarmStart(Workload workload, Site machine, long from) {
        List<String> pools = workload.pools();
        long[] free = new long[1 + pools.size()];
        free[0] = machine.capacity();
        for (int pool = 0; pool < pools.size(); pool++) {
            free[1 + pool] = machine.pools().getOrDefault(pools.get(pool), 0L);
        }
        List<Job> jobs = workload.jobs();
        for (int rank = 0; rank < jobs.size() && jobs.get(rank).submit() < from; rank++) {
            if (startOf(jobs.get(rank)) < from && take(jobs.get(rank), free)) {
                adopted.set(rank);
            }
        }
    }

    /** Without a record, or with leases, whose plan it does not show, the jobs before the window are replayed instead. */
    static boolean suits(Workload workload, Window window) {
        return window.from() != Window.OPEN
                && workload.hasRecord()
                && workload.jobs().stream().allMatch(job -> job.kind() == Kind.BEST_EFFORT);
    }

    static Workload withoutEnded(Workload workload, long from) {
        return workload.skipping("ended before the window", job -> startOf(job) <= from - job.runTime());
    }

    /** A job that the record lacks is taken not to have waited. */
    static long startOf(Job job) {
        return Math.max(job.recordedStart(), job.ready());
    }

    boolean adopts(int rank) {
        return adopted.get(rank);
    }

    int count() {
        return adopted.cardinality();
    }

    private static boolean take(Job job, long[] free) {
        for (int pool = 0; pool < free.length; pool++) {
            if (amount(job, pool) > free[pool]) {
                return false;
            }
        }
        for (int pool = 0; pool < free.length; pool++) {
            free[pool] -= amount(job, pool);
        }
        return true;
    }

    private static long amount(Job job, int pool) {
        return pool == 0 ? job.width() : job.need(pool - 1);
    }
}
