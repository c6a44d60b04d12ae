package org.slotwise.props.kernel;

import java.util.List;
import org.slotwise.job.Request;

/** Follows a host through a history, to check the scheduler or to disturb it. */
interface Watcher {
    /** The tick's ends and changes are through, and a submission or the dispatch comes next. */
    default void beforeDecision() {}

    default void submitting(Job job) {}

    /** The job was accepted, rejected or adopted. */
    default void entered(Job job) {}

    default void submittingAll(List<Request> members) {}

    /** A workflow was accepted or rejected. Its first member is the one that the history plans. */
    default void enteredAll(List<Job> members) {}

    /** The host finished or cancelled the job, or it was cancelled with a prerequisite. */
    default void ended(Job job) {}

    /** The job has just got its latest piece. */
    default void gotUnits(Job job) {}

    default void afterCall() {}

    default void dispatching() {}

    default void dispatched(List<Job> started) {}

    default void done() {}
}
