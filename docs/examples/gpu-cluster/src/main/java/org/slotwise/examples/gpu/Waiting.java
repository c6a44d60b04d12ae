package org.slotwise.examples.gpu;

import org.slotwise.job.Explanation;

/**
 * One row of the queue page.
 *
 * @param start when the job will start if nothing more is submitted and all jobs run to their limits
 */
public record Waiting(Job job, long start, Explanation.Reason reason) {}
