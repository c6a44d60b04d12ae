package org.slotwise.engine.queue;

import org.slotwise.job.Request;

/**
 * The order in which a pass meets the queued jobs. Most orders are a key alone. One that is not overrides the cursor,
 * and one that keeps a number for each job says how to save it.
 */
@FunctionalInterface
public interface QueueOrder {
    /** A job's place in the queue's index: smaller goes first, and rank breaks ties. */
    long key(int row);

    default void open(int row, Request request) {}

    default void add(int row) {}

    default void remove(int row) {}

    default void suspended(int row) {}

    /** Whether keys change at each period of the accounts, which is then an instant while any job is queued. */
    default boolean hasPeriods() {
        return false;
    }

    default void newPeriod(int row) {}

    /** Starts a walk. A rehearsal must leave no trace. */
    default void begin(Queue queue, boolean rehearsal) {
        queue.inOrder.begin();
    }

    /** The next job of the walk, or NONE. Only jobs that it has met may have left the queue. */
    default int next(Queue queue) {
        return queue.inOrder.next();
    }

    /** Whether the walk is that of the keys, and so can be put off or begun again. */
    default boolean walksByKey() {
        return true;
    }

    /** Whether the jobs behind the heads backfill by key, and not as the walk would go on. */
    default boolean backfillsByKey() {
        return true;
    }

    /** The number that the order keeps for a job. */
    default long value(int row) {
        return 0;
    }

    default void setValue(int row, long value) {}

    default boolean takesHostKeys() {
        return false;
    }
}
