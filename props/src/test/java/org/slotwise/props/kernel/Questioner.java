package org.slotwise.props.kernel;

import static org.slotwise.props.kernel.Host.check;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.slotwise.Scheduler;
import org.slotwise.job.Explanation;
import org.slotwise.job.JobState;
import org.slotwise.job.Kind;
import org.slotwise.job.Preemption;
import org.slotwise.job.Quote;
import org.slotwise.job.Request;

/** Asks for quotes and explanations and submits what must be rejected, and checks the answers that are exact. */
final class Questioner implements Watcher {
    private final Host host;
    private final SplittableRandom random = new SplittableRandom(1);
    private Quote quote;

    /** What was said just before the dispatch, of queued jobs. */
    private final Map<Job, Explanation> said = new HashMap<>();

    Questioner(Host host) {
        this.host = host;
    }

    @Override
    public void beforeDecision() {
        said.clear();
        for (Job job : host.liveJobs()) {
            if (random.nextInt(4) == 0) {
                Explanation why = host.scheduler.explain(job.handle);
                checkBlocker(job, why);
                said.put(job, why);
            }
        }
        List<History.Plan> plans = host.history.jobs();
        if (plans.isEmpty() || random.nextBoolean()) {
            return;
        }
        Job other = new Job(-1, plans.get(random.nextInt(plans.size())), host.site, host.now);
        host.transcript.note("quote(" + other.describeTerms() + ")");
        if (!host.scheduler.quote(other.terms).accepted()) {
            host.transcript.note("submit(the same)");
            check(host.scheduler.submit(other.terms) == Scheduler.REJECTED, () -> "the quote was a rejection");
        }
    }

    @Override
    public void submitting(Job job) {
        quote = host.scheduler.quote(job.terms);
    }

    @Override
    public void submittingAll(List<Request> members) {
        quote = host.scheduler.quoteAll(members);
    }

    @Override
    public void enteredAll(List<Job> members) {
        Quote given = quote;
        quote = null;
        Job first = members.get(0);
        check(given.accepted() == first.accepted(), () -> "the quote for " + members + " was " + given);
        check(!given.accepted() || given.finish() <= first.terms.deadline(), () -> members + " got " + given);
    }

    @Override
    public void entered(Job job) {
        Quote given = quote;
        quote = null;
        if (given == null) {
            return;
        }
        check(given.accepted() == job.accepted(), () -> "the quote for " + job + " was " + given);
        if (job.accepted() && (host.history.rules().plans() || !job.is(Kind.BEST_EFFORT))) {
            long start = host.scheduler.plannedStart(job.handle);
            check(given.start() == start, () -> job + " is planned for " + start + " after " + given);
            check(!job.is(Kind.DEADLINE) || given.finish() <= job.terms.deadline(), () -> job + " got " + given);
        }
    }

    @Override
    public void dispatched(List<Job> started) {
        if (isForeseeable()) {
            said.forEach((job, why) -> checkForesight(job, why, started.contains(job)));
        }
        said.clear();
        for (Job job : host.liveJobs()) {
            if (random.nextInt(4) == 0) {
                checkExplanation(job, host.scheduler.explain(job.handle));
            }
        }
    }

    private boolean holdsUnits(long handle) {
        JobState state = host.scheduler.state(handle);
        return state == JobState.RUNNING || state == JobState.SUSPENDING || state == JobState.CANCELLING;
    }

    private void checkExplanation(Job job, Explanation why) {
        JobState state = host.scheduler.state(job.handle);
        boolean plausible = switch (why.reason()) {
            case NOT_WAITING -> holdsUnits(job.handle);
            case HELD -> state == JobState.HELD;
            case TOO_EARLY -> why.until() == job.terms.earliest() && why.until() > host.now;
            case RUNNING_JOB -> holdsUnits(why.blocker());
            case CAPACITY_DOWN -> !host.history.outages().isEmpty() || !host.site.couldRun(job);
            case ACCOUNT_LIMIT ->
                host.site.tenants().exist() && (job.account() + "/").startsWith(Tenants.TREE.get(why.account()));
            case QUOTA -> job.is(Kind.BEST_EFFORT) && job.terms.preemption() == Preemption.NONE;
            case PREREQUISITE -> job.waitsForAnother();
            default -> state == JobState.WAITING || state == JobState.SUSPENDING;
        };
        check(plausible && why.blocker() != job.handle, () -> job + " is " + state + ", explained as " + why);
        checkBlocker(job, why);
        check(why.until() >= host.now || job.working, () -> job + " has the stale " + why);
    }

    private boolean isForeseeable() {
        return !host.history.rules().plans()
                && !host.history.rules().name().equals("lottery")
                && host.jobs.stream()
                        .allMatch(job -> job.is(Kind.BEST_EFFORT)
                                && job.plan.arrival() != History.Arrival.ADOPT_PLANNED
                                && !job.evicted
                                && !job.suspended
                                && job.pieces.size() < 2)
                && host.history.rules().policy().settings().indexOf("preempt") < 0;
    }

    /** With only queued jobs and no draw to come, "nothing keeps it" means exactly that it starts. */
    private void checkForesight(Job job, Explanation why, boolean started) {
        boolean ranBefore = job.working && !started;
        check(
                ranBefore || started == (why.reason() == Explanation.Reason.NOT_WAITING),
                () -> job + (started ? " starts" : " waits") + " after " + why);
    }

    /** A blocker is another live job that takes some of the pool in question. */
    private void checkBlocker(Job job, Explanation why) {
        if (why.blocker() < 0) {
            return;
        }
        Job blocker = host.liveJobs().stream()
                .filter(other -> other.handle == why.blocker())
                .findAny()
                .orElse(job);
        check(
                blocker != job && (why.pool() < 0 || takesSomeOf(blocker, why.pool())),
                () -> job + " is blocked by " + blocker + ": " + why);
        boolean inRankOrder = List.of("fcfs", "first-fit", "easy")
                        .contains(host.history.rules().name())
                && isForeseeable();
        check(
                !inRankOrder
                        || blocker.started()
                        || mayBeEntitled(blocker)
                        || host.history.rules().maxWait() != Scheduler.NEVER
                        || host.jobs.indexOf(blocker) < host.jobs.indexOf(job),
                () -> job + " is blocked by " + blocker + ", which is behind it");
    }

    /** An entitled job goes ahead of older ones that are not. */
    private boolean mayBeEntitled(Job job) {
        return host.site.tenants().quotas(host.site).keySet().stream().anyMatch(job::isWithin);
    }

    /** An exclusive job takes all that lies on its nodes. */
    private boolean takesSomeOf(Job job, int pool) {
        return job.terms.need(pool) > 0 || (job.terms.exclusive() && host.site.liesOnNodes(pool));
    }
}
