package org.slotwise.props.kit;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.slotwise.props.audit.JobSpec;

/** A machine and its jobs, which the kit generates for a contract's property. */
public final class Workload {
    private static final String BATCH_HEADER = "id,submit,width,limit,runtime";
    private static final String LEASE_HEADER = ",kind,earliest,deadline,preemption";

    final long capacity;
    /** In submission order. */
    final List<JobSpec> jobs;

    Workload(long capacity, List<JobSpec> jobs) {
        this.capacity = capacity;
        this.jobs = jobs;
    }

    /** {@return the size of the workload; a failure's message lists its jobs} O(1). */
    @Override
    public String toString() {
        return "capacity " + capacity + ", jobs " + jobs.size();
    }

    /** The command that replays the workload with further options, then its jobs as Slotwise's native CSV. */
    String asReplay(String options) {
        boolean leases = jobs.stream().anyMatch(Workload::hasLeaseTerms);
        return "Save as failure.csv and run: slotwise replay failure.csv --capacity " + capacity + options + "\n"
                + BATCH_HEADER + (leases ? LEASE_HEADER : "") + "\n"
                + jobs.stream()
                        .map(job -> batchCells(job) + (leases ? leaseCells(job) : "") + "\n")
                        .collect(Collectors.joining());
    }

    private static boolean hasLeaseTerms(JobSpec job) {
        return job.kind() != JobSpec.Kind.BEST_EFFORT
                || job.preemption() != JobSpec.Preemption.NONE
                || job.earliest() != job.submit();
    }

    private static String batchCells(JobSpec job) {
        return job.id() + "," + job.submit() + "," + job.width() + "," + job.limit() + "," + job.runtime();
    }

    private static String leaseCells(JobSpec job) {
        String deadline = job.deadline() == JobSpec.NEVER ? "" : Long.toString(job.deadline());
        return "," + word(job.kind()) + "," + job.earliest() + "," + deadline + "," + word(job.preemption());
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
