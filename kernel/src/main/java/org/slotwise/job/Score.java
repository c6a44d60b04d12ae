package org.slotwise.job;

/**
 * A job's score under fair share, in its parts. The highest total goes first.
 *
 * @param fair for the rank of its account
 * @param age for its wait
 * @param size for its width
 * @param priority for its priority, so negative for a job that is less urgent than the default
 */
public record Score(long fair, long age, long size, long priority) {
    /** The sum of the parts. */
    public long total() {
        return fair + age + size + priority;
    }
}
