package org.slotwise.props.kernel;

import static org.slotwise.props.kernel.Host.check;

import java.util.List;
import java.util.SplittableRandom;
import org.slotwise.Scheduler;
import org.slotwise.job.Explanation;
import org.slotwise.job.JobState;
import org.slotwise.job.Kind;
import org.slotwise.job.Quote;

/** Asks for quotes and explanations and submits what must be rejected, and checks the answers that are exact. */
final class Questioner implements Watcher {
    private final Host host;
    private final SplittableRandom random = new SplittableRandom(1);
    private Quote quote;

    Questioner(Host host) {
        this.host = host;
    }

    @Override
    public void beforeDecision() {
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
        for (Job job : host.liveJobs()) {
            if (random.nextInt(4) == 0) {
                checkExplanation(job, host.scheduler.explain(job.handle));
            }
        }
    }

    private boolean holdsUnits(long handle) {
        JobState state = host.scheduler.state(handle);
        return state == JobState.RUNNING || state == JobState.SUSPENDING;
    }

    private void checkExplanation(Job job, Explanation why) {
        JobState state = host.scheduler.state(job.handle);
        boolean plausible = switch (why.reason()) {
            case NOT_WAITING -> holdsUnits(job.handle);
            case HELD -> state == JobState.HELD;
            case TOO_EARLY -> why.until() == job.terms.earliest() && why.until() > host.now;
            case RUNNING_JOB -> holdsUnits(why.blocker());
            case CAPACITY_DOWN -> !host.history.outages().isEmpty();
            default -> state == JobState.WAITING || state == JobState.SUSPENDING;
        };
        check(plausible && why.blocker() != job.handle, () -> job + " is " + state + ", explained as " + why);
        check(why.until() >= host.now || job.working, () -> job + " has the stale " + why);
    }
}
