package org.slotwise.props.audit;

import java.util.Comparator;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import org.slotwise.props.audit.Violation.Kind;

/** The rules that can be judged from one job's outcome alone. */
final class JobRules {
    private final long suspendTime;
    private final long resumeTime;
    private final LongFunction<String> timeFormat;
    private final List<Violation> found;

    JobRules(long suspendTime, long resumeTime, LongFunction<String> timeFormat, List<Violation> found) {
        this.suspendTime = suspendTime;
        this.resumeTime = resumeTime;
        this.timeFormat = timeFormat;
        this.found = found;
    }

    /** Only for a rejected job is it asked whether it could have run. */
    void check(Outcome outcome, Predicate<JobSpec> couldRun) {
        outcome.pieces.sort(Comparator.comparingLong(piece -> piece.start));
        if (outcome.rejected) {
            checkRejection(outcome, couldRun);
            return;
        }
        checkStart(outcome);
        checkDeadline(outcome);
        checkCancellation(outcome);
        checkPieces(outcome);
        checkWork(outcome);
    }

    private void checkRejection(Outcome outcome, Predicate<JobSpec> couldRun) {
        JobSpec job = outcome.job;
        if (!outcome.pieces.isEmpty()) {
            report(Kind.WRONG_REJECTION, outcome.pieces.get(0).start, job, "runs although it was rejected");
        } else if (job.kind() == JobSpec.Kind.BEST_EFFORT && couldRun.test(job)) {
            report(Kind.WRONG_REJECTION, job.submit(), job, "is best-effort and fits the machine, yet was rejected");
        }
    }

    private void checkStart(Outcome outcome) {
        JobSpec job = outcome.job;
        if (!outcome.pieces.isEmpty() && outcome.pieces.get(0).start < job.earliest()) {
            report(Kind.EARLY_START, outcome.pieces.get(0).start, job, "may not start before " + spell(job.earliest()));
        }
        if (hasFixedStart(job)) {
            checkStartedBy(outcome, job.earliest(), Kind.RESERVATION_MOVED);
        }
        checkStartedBy(outcome, outcome.promise, Kind.PROMISE_BROKEN);
        checkStartedBy(outcome, outcome.headReservation, Kind.HEAD_DELAYED);
    }

    private void checkStartedBy(Outcome outcome, long due, Kind kind) {
        if (!outcome.pieces.isEmpty()) {
            long start = outcome.pieces.get(0).start;
            if (start > due) {
                report(kind, due, outcome.job, "is due to start by " + spell(due) + " but starts at " + spell(start));
            }
        } else if (outcome.cancelled && outcome.cancelledAt > due) {
            report(
                    kind,
                    due,
                    outcome.job,
                    "is due to start by " + spell(due) + " but still waits at " + spell(outcome.cancelledAt));
        }
    }

    private void checkDeadline(Outcome outcome) {
        JobSpec job = outcome.job;
        if (job.kind() != JobSpec.Kind.DEADLINE) {
            return;
        }
        long gone = outcome.cancelled ? outcome.cancelledAt : outcome.lastEnd();
        if (gone > job.deadline()) {
            report(
                    Kind.DEADLINE_MISSED,
                    job.deadline(),
                    job,
                    "is due by " + spell(job.deadline()) + " but ends at " + spell(gone));
        }
    }

    private void checkCancellation(Outcome outcome) {
        JobSpec job = outcome.job;
        boolean cancellable =
                job.kind() == JobSpec.Kind.BEST_EFFORT && job.preemption() == JobSpec.Preemption.CANCELLABLE;
        if (outcome.evicted && !cancellable) {
            report(Kind.WRONG_CANCELLATION, outcome.cancelledAt, job, "may not be cancelled by the scheduler");
        }
        if (outcome.cancelled && outcome.lastEnd() > outcome.cancelledAt) {
            report(
                    Kind.WRONG_CANCELLATION,
                    outcome.cancelledAt,
                    job,
                    "is cancelled but runs to " + spell(outcome.lastEnd()));
        }
    }

    private void checkPieces(Outcome outcome) {
        JobSpec job = outcome.job;
        List<Piece> pieces = outcome.pieces;
        if (pieces.size() > 1 && (hasFixedStart(job) || job.preemption() != JobSpec.Preemption.SUSPENDABLE)) {
            report(Kind.SPLIT, pieces.get(0).end, job, "may not be suspended but has " + pieces.size() + " pieces");
        }
        for (int i = 0; i < pieces.size(); i++) {
            Piece piece = pieces.get(i);
            boolean cutShort = outcome.cancelled && i == pieces.size() - 1 && piece.end >= piece.start;
            if (work(pieces, i) == 0 && !cutShort) {
                report(
                        Kind.BAD_PIECE,
                        piece.start,
                        job,
                        "does no work between " + spell(piece.start) + " and " + spell(piece.end));
            }
            if (i > 0 && piece.start < pieces.get(i - 1).end) {
                report(Kind.BAD_PIECE, piece.start, job, "resumes while it runs to " + spell(pieces.get(i - 1).end));
            }
        }
    }

    private void checkWork(Outcome outcome) {
        JobSpec job = outcome.job;
        long work = 0;
        for (int i = 0; i < outcome.pieces.size(); i++) {
            work += Math.min(work(outcome.pieces, i), Long.MAX_VALUE - work);
        }
        // The last piece of a cancelled job may have ended in a suspension.
        long idle = outcome.cancelled ? suspendTime : 0;
        if (work - idle > job.runtime()) {
            report(
                    Kind.OVERRAN,
                    outcome.lastEnd(),
                    job,
                    "runs " + spell(work) + " ticks but needs " + spell(job.runtime()));
        } else if (!outcome.cancelled && outcome.pieces.isEmpty()) {
            report(Kind.WORK_LOST, job.earliest(), job, "was accepted but never starts");
        } else if (!outcome.cancelled && work < job.runtime() && outcome.lastEnd() != JobSpec.NEVER) {
            report(
                    Kind.WORK_LOST,
                    outcome.lastEnd(),
                    job,
                    "gets " + spell(work) + " of its " + spell(job.runtime()) + " ticks");
        }
    }

    private long work(List<Piece> pieces, int index) {
        Piece piece = pieces.get(index);
        long held = piece.end > piece.start ? piece.end - piece.start : 0;
        long afterResume = Math.max(0, (held < 0 ? Long.MAX_VALUE : held) - (index > 0 ? resumeTime : 0));
        return Math.max(0, afterResume - (index < pieces.size() - 1 ? suspendTime : 0));
    }

    private static boolean hasFixedStart(JobSpec job) {
        return job.kind() == JobSpec.Kind.RESERVATION || job.kind() == JobSpec.Kind.IMMEDIATE;
    }

    private String spell(long ticks) {
        return timeFormat.apply(ticks);
    }

    private void report(Kind kind, long time, JobSpec job, String detail) {
        found.add(new Violation(kind, time, List.of(job.id()), detail));
    }
}
