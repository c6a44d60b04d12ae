package org.slotwise.props.kit;

import static org.slotwise.props.audit.JobSpec.NEVER;

import org.slotwise.props.audit.JobSpec;
import org.slotwise.props.audit.Outcome;

/** One accepted job as its host sees it. It passes each piece on to the audit. */
final class Run {
    final JobSpec job;
    long firstStart = NEVER;
    boolean gone;
    boolean waitedWithPromise;

    private final Outcome outcome;
    private boolean running;
    private long pieceStart;
    private long worksFrom;
    private long workLeft;
    private int[] units = {};

    Run(JobSpec job, Outcome outcome) {
        this.job = job;
        this.outcome = outcome;
        workLeft = job.runtime();
    }

    void promise(long now, long start) {
        outcome.promised(start);
        waitedWithPromise |= start > now && start != NEVER;
    }

    void start(long now, long resumeTime, int[] unitRanges) {
        require(!running && !gone, "started", now);
        worksFrom = firstStart == NEVER ? now : now + resumeTime;
        firstStart = Math.min(firstStart, now);
        pieceStart = now;
        units = unitRanges.clone();
        running = true;
    }

    void suspend(long now, long suspendTime) {
        require(running, "suspended", now);
        workLeft -= Math.max(0, now - worksFrom);
        endPiece(now + suspendTime);
    }

    void evict(long now) {
        require(!gone, "cancelled", now);
        outcome.evicted(now);
        leave(now);
    }

    boolean finishesAt(long now) {
        return running && now == worksFrom + workLeft;
    }

    void leave(long now) {
        if (running) {
            endPiece(now);
        }
        gone = true;
    }

    private void endPiece(long end) {
        if (units.length == 0) {
            outcome.ran(pieceStart, end);
        } else {
            outcome.ran(pieceStart, end, units);
        }
        running = false;
    }

    private void require(boolean allowed, String order, long now) {
        if (!allowed) {
            String state = gone ? "has ended" : running ? "runs" : "waits";
            throw new IllegalStateException("at " + now + ": job " + job.id() + " is " + order + " but " + state);
        }
    }
}
