package org.slotwise.engine.queue;

import org.slotwise.engine.jobs.RowTrees;

/** A filter that is told which class of the queue it is asked about next. */
public interface ClassFilter extends RowTrees.Filter {
    ClassFilter ANYTHING = new ClassFilter() {
        @Override
        public boolean select(int first, int leastWidth, long leastLength) {
            return true;
        }

        @Override
        public boolean admits(int width, long span) {
            return true;
        }
    };

    /** Returns whether any job of a class may pass. */
    boolean select(int first, int leastWidth, long leastLength);
}
