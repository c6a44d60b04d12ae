package org.slotwise.bench.replay;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.slotwise.bench.workload.Job;
import org.slotwise.bench.workload.Workload;
import org.slotwise.job.Kind;
import org.slotwise.job.Preemption;
import org.slotwise.job.Request;

/** A workload on a machine, laid out for replay. Immutable, so any number of replays can share it. */
public final class Scenario {
    /*
     * Jobs are named by rank, their place in the workload. The fields that every job has are copied to primitive
     * columns, which a replay reads front to back; only a job with further terms costs a visit to its record.
     */
    final long[] submit;
    final long[] runTime;
    private final long[] width;
    private final long[] limit;
    private final int[] priority;
    private final boolean[] hasFurtherTerms;
    private final Workload workload;
    private final Site machine;

    /** The machine must have every pool that the workload names. */
    public Scenario(Workload workload, Site machine) {
        this.workload = workload;
        this.machine = machine;
        List<Job> jobs = workload.jobs();
        submit = jobs.stream().mapToLong(Job::submit).toArray();
        runTime = jobs.stream().mapToLong(Job::runTime).toArray();
        width = jobs.stream().mapToLong(Job::width).toArray();
        limit = jobs.stream().mapToLong(Job::limit).toArray();
        priority = jobs.stream().mapToInt(Job::priority).toArray();
        hasFurtherTerms = new boolean[jobs.size()];
        for (int rank = 0; rank < jobs.size(); rank++) {
            hasFurtherTerms[rank] = hasFurtherTerms(jobs.get(rank));
        }
    }

    /** The workload on the machine that it names. */
    public static Scenario of(Workload workload) {
        return new Scenario(workload, Site.of(workload.capacity().orElseThrow()));
    }

    public Workload workload() {
        return workload;
    }

    public Site machine() {
        return machine;
    }

    public int size() {
        return submit.length;
    }

    public Job job(int rank) {
        return workload.jobs().get(rank);
    }

    public boolean has(Kind kind) {
        return workload.jobs().stream().anyMatch(job -> job.kind() == kind);
    }

    public boolean hasPriorities() {
        return Arrays.stream(priority).anyMatch(level -> level != priority[0]);
    }

    /** Whether every job joins the queue when it is submitted, so that none can get ahead of an older one's slot. */
    boolean isPlainQueue() {
        return workload.jobs().stream().allMatch(job -> job.kind() == Kind.BEST_EFFORT && job.ready() == job.submit());
    }

    long[] poolSizes() {
        return workload.pools().stream()
                .mapToLong(name -> Objects.requireNonNull(machine.pools().get(name), name))
                .toArray();
    }

    /** Fills the request with a job's terms, and tags it with the job's rank. */
    Request describe(int rank, Request request) {
        request.clear()
                .width(width[rank])
                .limit(limit[rank])
                .priority(priority[rank])
                .tag(rank);
        if (hasFurtherTerms[rank]) {
            Job job = job(rank);
            request.kind(job.kind()).preemption(job.preemption()).tickets(job.tickets());
            request.earliest(job.earliest()).deadline(job.deadline());
            for (int pool = 0; pool < job.needs().size(); pool++) {
                request.need(pool + 1, job.need(pool));
            }
        }
        return request;
    }

    private static boolean hasFurtherTerms(Job job) {
        return job.kind() != Kind.BEST_EFFORT
                || job.preemption() != Preemption.NONE
                || job.ready() != job.submit()
                || job.hasDeadline()
                || job.tickets() != 1
                || !job.needs().isEmpty();
    }
}
