package org.slotwise.engine.queue;

import org.slotwise.engine.jobs.Needs;
import org.slotwise.engine.jobs.RowTrees;

/** A filter that is told which class of the queue it is asked about next. */
public interface ClassFilter extends RowTrees.Filter {
    ClassFilter ANYTHING = new ClassFilter() {
        @Override
        public boolean select(int first, boolean ofOneAccount, long leastLength, Needs least) {
            return true;
        }

        @Override
        public boolean admits(int width, long span, Needs needs) {
            return true;
        }

        @Override
        public boolean skipsResting() {
            return false;
        }
    };

    /**
     * Returns whether any job of a class may pass.
     *
     * @param first one of them, which has the terms that they share
     * @param ofOneAccount whether they also share its accounts' limits
     */
    boolean select(int first, boolean ofOneAccount, long leastLength, Needs least);

    /** A quick bound on the width of the jobs that pass and are at least this long. */
    default long widest(long length) {
        return Long.MAX_VALUE;
    }

    /** Whether no job passes that has no room now under its accounts' limits. */
    boolean skipsResting();
}
