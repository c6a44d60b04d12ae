package org.slotwise.engine;

import static org.slotwise.engine.base.Ticks.NEVER;

import org.slotwise.engine.base.Require;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.job.Explanation;
import org.slotwise.job.JobState;
import org.slotwise.job.Quote;
import org.slotwise.job.Request;
import org.slotwise.job.UnitVisitor;

/** The host's questions. None changes a decision. */
public final class Inquiries {
    private final Wiring state;
    private final JobTable jobs;
    private final Quotes quotes;

    Inquiries(Wiring state, Quotes quotes) {
        this.state = state;
        this.quotes = quotes;
        jobs = state.jobs;
    }

    public JobState state(long job) {
        if (!jobs.isLive(job)) {
            return JobState.GONE;
        }
        return switch (jobs.state[(int) job]) {
            case JobTable.HELD -> JobState.HELD;
            case JobTable.RUNNING -> JobState.RUNNING;
            case JobTable.LEAVING -> JobState.SUSPENDING;
            default -> JobState.WAITING;
        };
    }

    public long tag(long job) {
        return jobs.tag[jobs.rowOf(job)];
    }

    public long plannedStart(long job) {
        int row = jobs.rowOf(job);
        return switch (jobs.state[row]) {
            case JobTable.RUNNING -> state.runs.startedAt[row];
            case JobTable.QUEUED -> state.lastPassHolds() ? state.heads.startOf(row) : NEVER;
            default -> Math.max(jobs.start[row], state.timeline.now);
        };
    }

    public long promisedStart(long job) {
        int row = jobs.rowOf(job);
        boolean owed = jobs.state[row] == JobTable.PLANNED && state.promises.isOwed(row);
        return owed ? state.promises.of(row, jobs.start[row]) : NEVER;
    }

    public void units(long job, UnitVisitor visitor) {
        int row = jobs.rowOf(job);
        state.requireUnitIds();
        Require.state(jobs.holdsUnits(row), "the job holds no units");
        state.unitIds.visit(row, visitor);
    }

    public Quote quote(Request request) {
        return quotes.of(request);
    }

    public Explanation explain(long job) {
        return new Explainer(state, jobs.rowOf(job)).explain();
    }
}
