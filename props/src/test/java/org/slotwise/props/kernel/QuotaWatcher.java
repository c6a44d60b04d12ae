package org.slotwise.props.kernel;

import static org.slotwise.props.kernel.Host.check;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.slotwise.Scheduler;
import org.slotwise.job.Accounts;
import org.slotwise.job.Eviction;
import org.slotwise.job.Explanation;
import org.slotwise.job.JobState;
import org.slotwise.job.Kind;
import org.slotwise.job.Listener;
import org.slotwise.job.Preemption;
import org.slotwise.props.audit.JobSpec;
import org.slotwise.props.model.QuotaModel;
import org.slotwise.props.model.QuotaModel.Standing;

/** Holds what the kernel says of quotas to the model, on a machine that stays as it is, and looks for evictions without end. */
final class QuotaWatcher implements Watcher {
    private static final int QUIET_EVENTS = 120;

    private final Host host;
    private final QuotaModel model;
    private int dispatches;

    QuotaWatcher(Host host) {
        this.host = host;
        model = host.site.quotas();
    }

    @Override
    public void dispatched(List<Job> started) {
        Map<Job, Standing> standings = standings();
        host.site
                .tenants()
                .quotas(host.site)
                .forEach((path, own) -> own.forEach((pool, quota) -> checkAccount(path, pool, quota, standings)));
        standings.forEach(this::checkJob);
        if (++dispatches % 8 == 0) {
            checkThatEvictionsDieOut();
        }
    }

    private Map<Job, Standing> standings() {
        Map<JobSpec, Job> jobs = new LinkedHashMap<>();
        host.liveJobs().stream().filter(this::counts).forEach(job -> jobs.put(job.spec(), job));
        Map<Job, Standing> standings = new LinkedHashMap<>();
        model.standings(jobs.keySet(), spec -> holdsUnits(jobs.get(spec)) && !isEvictable(jobs.get(spec)))
                .forEach((spec, standing) -> standings.put(jobs.get(spec), standing));
        return standings;
    }

    private boolean counts(Job job) {
        return holdsUnits(job) ? !job.evicted : job.is(Kind.BEST_EFFORT) && !job.held && job.readyAt() <= host.now;
    }

    private boolean holdsUnits(Job job) {
        return host.scheduler.state(job.handle) == JobState.SUSPENDING || job.holdsUnits(host.now);
    }

    private static boolean isEvictable(Job job) {
        return job.is(Kind.BEST_EFFORT) && job.terms.preemption() != Preemption.NONE;
    }

    private void checkAccount(String path, String pool, long quota, Map<Job, Standing> standings) {
        long borrowed =
                heldBy(path, pool, job -> standings.containsKey(job) && standings.get(job) != Standing.ENTITLED);
        long entitled = heldBy(path, pool, job -> standings.get(job) == Standing.ENTITLED);
        List<Long> expected = List.of(heldBy(path, pool, job -> true), borrowed, Math.max(0, quota - entitled));
        Accounts accounts = host.scheduler.accounts();
        int account = accounts.indexOf(path);
        int index = Tenants.poolOf(pool);
        List<Long> actual = List.of(
                accounts.held(account, index), accounts.borrowed(account, index), accounts.quotaLeft(account, index));
        check(
                actual.equals(expected),
                () -> path + " holds, borrows and has left " + actual + " of " + pool + ", not " + expected + ": "
                        + standings);
        host.reach(Reached.BORROWED, borrowed > 0);
    }

    private long heldBy(String path, String pool, Predicate<Job> which) {
        return host.liveJobs().stream()
                .filter(job -> holdsUnits(job) && which.test(job))
                .filter(job -> job.isWithin(path))
                .mapToLong(job -> model.amountOf(job.holdings(), pool))
                .sum();
    }

    private void checkJob(Job job, Standing standing) {
        if (!holdsUnits(job) && !isEvictable(job)) {
            Explanation why = host.scheduler.explain(job.handle);
            boolean waitsForQuota = why.reason() == Explanation.Reason.QUOTA;
            check(waitsForQuota == (standing == Standing.BEYOND), () -> job + " is " + standing + ", and told " + why);
            host.reach(Reached.WAITED_FOR_QUOTA, waitsForQuota);
        }
    }

    /** On a copy to which no job comes and on which none ends, two jobs that evicted each other would do so for ever. */
    private void checkThatEvictionsDieOut() {
        EvictionCounter counter = new EvictionCounter();
        Scheduler copy = Scheduler.restore(host.scheduler.snapshot(), counter);
        for (int event = 0; event < QUIET_EVENTS && copy.nextEvent() != Scheduler.NEVER; event++) {
            copy.advanceTo(copy.nextEvent());
            copy.dispatch();
        }
        int others = host.liveJobs().size() - 1;
        counter.evictions.forEach((tag, count) ->
                check(count <= others, () -> "left alone, j" + tag + " is evicted " + count + " times"));
    }

    private static final class EvictionCounter implements Listener {
        final Map<Long, Integer> evictions = new HashMap<>();

        @Override
        public void onEvicted(long job, long tag, Eviction cause) {
            evictions.merge(tag, cause == Eviction.GUARANTEE ? 0 : 1, Integer::sum);
        }

        @Override
        public void onStart(long job, long tag) {}
    }
}
