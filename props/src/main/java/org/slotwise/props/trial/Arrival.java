package org.slotwise.props.trial;

import org.slotwise.props.audit.JobSpec;

/**
 * One job of a trial.
 *
 * @param asked what the scheduler is told, with the limit for a run time
 * @param actual what the audit is told: the real run time, and a limit that allows for an overrun
 * @param cancelAt when the host cancels the job if it is still there, or {@link JobSpec#NEVER}
 */
public record Arrival(JobSpec asked, JobSpec actual, long cancelAt) {
    /** Whether the job runs past its limit. */
    public boolean overruns() {
        return actual.runtime() > asked.limit();
    }
}
