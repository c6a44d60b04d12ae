package org.slotwise.props.kit;

import static org.slotwise.props.audit.JobSpec.NEVER;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.slotwise.props.audit.Auditor;
import org.slotwise.props.audit.JobSpec;
import org.slotwise.props.audit.Outcome;
import org.slotwise.props.audit.Violation;
import org.slotwise.props.model.Prerequisites;
import org.slotwise.props.trial.Arrival;
import org.slotwise.props.trial.Draft;
import org.slotwise.props.trial.Trial;

/** A punctual host that plays one trial against one scheduler. */
final class Simulation implements SchedulerAdapter.Orders {
    /** What the host knows of the scheduler's ways. */
    record Habits(boolean skipsIdleTicks, long suspendTime, long resumeTime) {}

    private static final int[] NONE = {};

    final Trial trial;
    final Exercised exercised;
    long now;

    private final SchedulerAdapter scheduler;
    private final Habits habits;
    private final Auditor auditor;
    private final Deque<Arrival> toCome;
    private final Prerequisites prerequisites = new Prerequisites();
    private final Map<String, Run> accepted = new HashMap<>();
    private final Map<String, Run> live = new LinkedHashMap<>();
    private int streamed;

    Simulation(Trial trial, SchedulerAdapter scheduler, Habits habits) {
        this.trial = trial;
        this.scheduler = scheduler;
        this.habits = habits;
        auditor = trial.machine().auditor().overheads(habits.suspendTime, habits.resumeTime);
        toCome = new ArrayDeque<>(trial.arrivals());
        exercised = new Exercised(trial);
        now = trial.origin();
    }

    /**
     * Plays until every accepted job has ended, for so long that those left count as lost, or until a dispatch after
     * which {@code stop} holds.
     */
    Simulation play(Predicate<Simulation> stop) {
        long instantsLeft = patience();
        for (long next = now; next != NEVER && instantsLeft > 0; next = nextInstant()) {
            now = next;
            instantsLeft -= isStreaming() ? 0 : 1;
            playInstant();
            if (stop.test(this)) {
                break;
            }
        }
        live.values().forEach(run -> run.leave(now + 1));
        return this;
    }

    List<Violation> violations() {
        return auditor.violations();
    }

    Collection<Run> liveJobs() {
        return live.values();
    }

    /** The jobs that have never started, though neither their earliest time nor a prerequisite keeps them back. */
    List<JobSpec> readyJobs() {
        return live.values().stream()
                .filter(run -> run.firstStart == NEVER && prerequisites.readyAt(run.job) <= now)
                .map(run -> run.job)
                .toList();
    }

    boolean isOfStream(JobSpec job) {
        return Integer.parseInt(job.id()) > trial.jobs().size();
    }

    boolean accepted(JobSpec job) {
        return accepted.containsKey(job.id());
    }

    long firstStart(JobSpec job) {
        Run run = accepted.get(job.id());
        return run == null ? NEVER : run.firstStart;
    }

    @Override
    public void start(String id, int... unitRanges) {
        run(id).start(now, habits.resumeTime, unitRanges, NONE);
    }

    @Override
    public void startOnNodes(String id, int... nodesAndChunks) {
        run(id).start(now, habits.resumeTime, NONE, nodesAndChunks);
    }

    @Override
    public void suspend(String id) {
        run(id).suspend(now, habits.suspendTime);
    }

    @Override
    public void cancel(String id) {
        Run run = run(id);
        run.evict(now);
        forgetWithDependents(run);
    }

    private void playInstant() {
        finishJobs();
        cancelJobs();
        while (!toCome.isEmpty() && toCome.element().asked().submit() == now) {
            submit(toCome.remove());
        }
        topUpStream();
        notePromises();
        exercised.beforeDispatch(now, live.values());
        scheduler.dispatch(now, this);
        notePromises();
    }

    /** Ample instants to run the jobs one after the other, even in pieces of one tick. */
    private long patience() {
        long ticks = toCome.stream()
                .mapToLong(job -> Math.min(job.actual().limit(), 1000))
                .sum();
        return 1000 + ticks * (1 + habits.suspendTime + habits.resumeTime);
    }

    private long nextInstant() {
        if (toCome.isEmpty() && live.isEmpty()) {
            return NEVER;
        }
        if (!habits.skipsIdleTicks || isStreaming()) {
            return now + 1;
        }
        long next = toCome.isEmpty() ? NEVER : toCome.element().asked().submit();
        for (Run run : live.values()) {
            next = Math.min(next, Math.min(run.finishAt(), run.cancelAt()));
        }
        return Math.max(now + 1, Math.min(next, scheduler.nextDispatch(now)));
    }

    private void finishJobs() {
        List<Run> due =
                live.values().stream().filter(run -> run.finishAt() <= now).toList();
        exercised.finished(due.size());
        for (Run run : due) {
            run.leave(now);
            forget(run);
            scheduler.finish(now, run.job.id());
        }
    }

    private void cancelJobs() {
        for (Run run : List.copyOf(live.values())) {
            if (run.cancelAt() <= now) {
                exercised.add(Feature.CANCELLATIONS);
                run.cancel(now);
                forgetWithDependents(run);
                scheduler.cancelledByHost(now, run.job.id());
            }
        }
    }

    private void forgetWithDependents(Run cancelled) {
        for (JobSpec dependent : prerequisites.lostWith(cancelled.job)) {
            run(dependent.id()).cancel(now);
            forget(run(dependent.id()));
        }
        forget(cancelled);
    }

    private void forget(Run run) {
        live.remove(run.job.id());
        prerequisites.end(now, run.job);
    }

    private void submit(Arrival arrival) {
        JobSpec job = arrival.asked();
        Outcome outcome = auditor.add(arrival.actual());
        streamed += isOfStream(job) ? 1 : 0;
        if (scheduler.submit(now, job)) {
            Run run = new Run(arrival, outcome);
            accepted.put(job.id(), run);
            live.put(job.id(), run);
            prerequisites.add(job);
            exercised.accepted(job, !prerequisites.openFor(job).isEmpty());
        } else {
            outcome.rejected();
        }
    }

    private boolean isStreaming() {
        return trial.stream() != null
                && (!toCome.isEmpty() || !readyJobs().stream().allMatch(this::isOfStream));
    }

    private void topUpStream() {
        Draft stream = trial.stream();
        if (stream != null && isStreaming()) {
            long waiting = readyJobs().stream().filter(this::isOfStream).count();
            for (long count = waiting; count < Trial.STREAM_BACKLOG; count++) {
                submit(stream.arrive(Integer.toString(trial.jobs().size() + streamed + 1), now, Map.of()));
            }
        }
    }

    private void notePromises() {
        for (Run run : live.values()) {
            if (run.firstStart == NEVER) {
                long promise = scheduler.promisedStart(run.job.id());
                run.promise(promise);
                exercised.addIf(promise > now && promise != NEVER, Exercised.PROMISE);
            }
        }
    }

    private Run run(String id) {
        Run run = accepted.get(id);
        if (run == null) {
            throw new IllegalStateException("at " + now + ": job " + id + " gets an order but was not accepted");
        }
        return run;
    }
}
