package org.slotwise.job;

/** Receives the ids of a job's units as ranges, in ascending order. */
@FunctionalInterface
public interface UnitVisitor {
    /** The job holds the ids from {@code first} to {@code first + count - 1}. */
    void range(long first, long count);
}
