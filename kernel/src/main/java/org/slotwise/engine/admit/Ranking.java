package org.slotwise.engine.admit;

/** What an admission rule tries for a new job before anything else. */
public interface Ranking {
    Ranking NOTHING = row -> false;

    /** Books a new job as a trial, or changes nothing and returns false. */
    boolean place(int row);

    /** Books a job that is being submitted somewhere, and leaves its real place to {@link #catchUp}; or returns false. */
    default boolean putOff(int row) {
        return false;
    }

    /** Call before anything but another lease reads or changes the plan. No trial may be under way. */
    default void catchUp() {}
}
