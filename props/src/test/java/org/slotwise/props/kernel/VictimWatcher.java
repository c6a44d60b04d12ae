package org.slotwise.props.kernel;

import static org.slotwise.props.kernel.Host.check;

import java.util.List;
import org.slotwise.job.Kind;

/** Without overheads, a best-effort job makes way only in the tick in which a job with the right to it starts. */
final class VictimWatcher implements Watcher {
    private static final double DEFAULT_THRESHOLD = 0.8;

    private final Host host;

    VictimWatcher(Host host) {
        this.host = host;
    }

    @Override
    public void dispatched(List<Job> started) {
        for (Job job : host.jobs) {
            if (job.is(Kind.BEST_EFFORT) && madeWayNow(job)) {
                check(
                        started.stream().anyMatch(winner -> mayDisplace(winner, job)),
                        () -> job + " gives way to " + started);
            }
        }
    }

    private boolean madeWayNow(Job job) {
        boolean leftByItself = job.finished || (!job.live() && !job.evicted);
        return !leftByItself && job.pieces.stream().anyMatch(piece -> piece.end == host.now);
    }

    private boolean mayDisplace(Job winner, Job victim) {
        Rules rules = host.history.rules();
        boolean moreUrgent = switch (rules.urgency()) {
            case NONE -> false;
            case DEADLINE -> winner.terms.deadline() < victim.terms.deadline();
            case PRIORITY -> winner.terms.priority() < victim.terms.priority();
        };
        boolean nearlyDone = (double) victim.workDone(host.now) / (double) victim.terms.limit() > DEFAULT_THRESHOLD;
        boolean startedOverdue =
                victim.pieces.size() == 1 && victim.lastPiece().start - victim.readyAt() >= rules.maxWait();
        return !winner.is(Kind.BEST_EFFORT) || (moreUrgent && !nearlyDone && !startedOverdue);
    }
}
