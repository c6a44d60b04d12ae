package org.slotwise.props.kernel;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Decides whether a few deadline jobs can all be kept, by trying every subset of them in every tick. No overheads. */
final class ExhaustiveSearch {
    private final List<Job> jobs;
    private final long capacity;
    private final Set<String> deadEnds = new HashSet<>();

    private ExhaustiveSearch(List<Job> jobs, long capacity) {
        this.jobs = jobs;
        this.capacity = capacity;
    }

    static boolean canKeepAll(List<Job> jobs, long capacity, long now) {
        long[] left = jobs.stream()
                .mapToLong(job -> job.terms.limit() - job.workDone(now))
                .toArray();
        return new ExhaustiveSearch(jobs, capacity).succeeds(now, left);
    }

    private boolean succeeds(long tick, long[] left) {
        int may = 0;
        int must = 0;
        for (int i = 0; i < left.length; i++) {
            Job job = jobs.get(i);
            if (left[i] > 0 && Math.max(tick, job.terms.earliest()) + left[i] > job.terms.deadline()) {
                return false;
            }
            may |= left[i] > 0 && job.terms.earliest() <= tick ? 1 << i : 0;
            must |= left[i] > 0 && left[i] < job.terms.limit() && !job.suspendable() ? 1 << i : 0;
        }
        return Arrays.stream(left).allMatch(ticks -> ticks == 0)
                || (deadEnds.add(tick + Arrays.toString(left)) && anySubsetSucceeds(tick, left, may, must));
    }

    private boolean anySubsetSucceeds(long tick, long[] left, int may, int must) {
        for (int subset = may; subset >= 0; subset--) {
            if ((subset & ~may) != 0 || (subset & must) != must) {
                continue;
            }
            long[] next = left.clone();
            long used = 0;
            for (int i = 0; i < left.length; i++) {
                next[i] -= subset >> i & 1;
                used += (subset >> i & 1) * jobs.get(i).terms.width();
            }
            if (used <= capacity && succeeds(tick + 1, next)) {
                return true;
            }
        }
        return false;
    }
}
