package org.slotwise.props.kit;

import static org.slotwise.props.audit.JobSpec.NEVER;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slotwise.props.audit.Auditor;
import org.slotwise.props.audit.JobSpec;
import org.slotwise.props.audit.Outcome;
import org.slotwise.props.audit.Violation;

/** A punctual host that plays one workload against one scheduler, tick by tick. */
final class Simulation implements SchedulerAdapter.Orders {
    private final Workload workload;
    private final SchedulerAdapter scheduler;
    private final long suspendTime;
    private final long resumeTime;
    private final Auditor auditor;
    private final Map<String, Run> runs = new LinkedHashMap<>();
    private int submitted;
    private long now;

    Simulation(Workload workload, SchedulerAdapter scheduler, long suspendTime, long resumeTime) {
        this.workload = workload;
        this.scheduler = scheduler;
        this.suspendTime = suspendTime;
        this.resumeTime = resumeTime;
        auditor = new Auditor(workload.capacity).overheads(suspendTime, resumeTime);
    }

    /** Plays until every accepted job has ended, or for so long that those left count as lost. */
    Simulation play() {
        long patience = patience();
        for (now = 0; now < patience && hasWork(); now++) {
            finishJobs();
            submitJobs();
            notePromises();
            scheduler.dispatch(now, this);
            notePromises();
        }
        runs.values().forEach(run -> run.leave(now));
        return this;
    }

    List<Violation> violations() {
        return auditor.violations();
    }

    Collection<Run> acceptedJobs() {
        return runs.values();
    }

    long firstStart(JobSpec job) {
        Run run = runs.get(job.id());
        return run == null ? NEVER : run.firstStart;
    }

    @Override
    public void start(String id, int... unitRanges) {
        run(id).start(now, resumeTime, unitRanges);
    }

    @Override
    public void suspend(String id) {
        run(id).suspend(now, suspendTime);
    }

    @Override
    public void cancel(String id) {
        run(id).evict(now);
    }

    /** Ample time to run the jobs one after the other, even in pieces of one tick. */
    private long patience() {
        return 1000 + workload.jobs.stream().mapToLong(JobSpec::limit).sum() * (1 + suspendTime + resumeTime);
    }

    private boolean hasWork() {
        return submitted < workload.jobs.size() || runs.values().stream().anyMatch(run -> !run.gone);
    }

    private void finishJobs() {
        for (Run run : runs.values()) {
            if (run.finishesAt(now)) {
                run.leave(now);
                scheduler.finish(now, run.job.id());
            }
        }
    }

    private void submitJobs() {
        while (submitted < workload.jobs.size() && workload.jobs.get(submitted).submit() == now) {
            JobSpec job = workload.jobs.get(submitted++);
            Outcome outcome = auditor.add(job);
            if (scheduler.submit(now, withoutRuntime(job))) {
                runs.put(job.id(), new Run(job, outcome));
            } else {
                outcome.rejected();
            }
        }
    }

    private void notePromises() {
        for (Run run : runs.values()) {
            if (run.firstStart == NEVER && !run.gone) {
                run.promise(now, scheduler.promisedStart(run.job.id()));
            }
        }
    }

    private Run run(String id) {
        Run run = runs.get(id);
        if (run == null) {
            throw new IllegalStateException("at " + now + ": job " + id + " gets an order but was not accepted");
        }
        return run;
    }

    private static JobSpec withoutRuntime(JobSpec job) {
        return JobSpec.builder(job.id(), job.submit(), job.width(), job.limit())
                .earliest(job.earliest())
                .deadline(job.deadline())
                .kind(job.kind())
                .preemption(job.preemption())
                .build();
    }
}
