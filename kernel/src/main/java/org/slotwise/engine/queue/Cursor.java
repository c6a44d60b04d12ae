package org.slotwise.engine.queue;

import static org.slotwise.engine.jobs.JobTable.NONE;

import org.slotwise.engine.base.Columns;
import org.slotwise.engine.jobs.RowTrees;

/**
 * One walk by key over the queued jobs that a filter admits: a heap of the next such job of each class. The filter may
 * grow stricter meanwhile. A start costs O(classes), and a step O(log n).
 */
public final class Cursor {
    private final RowTrees sets;
    private final QueueClasses classes;
    private int[] rows = {};
    private int[] classOf = {};
    private int size;
    private boolean topIsMet;
    private ClassFilter filter = ClassFilter.ANYTHING;

    Cursor(RowTrees sets, QueueClasses classes) {
        this.sets = sets;
        this.classes = classes;
    }

    /** Starts after a job that is queued, or after NONE at the first. */
    public void begin(ClassFilter admitted, int after) {
        if (rows.length < classes.count()) {
            rows = Columns.holding(rows, classes.count());
            classOf = Columns.holding(classOf, classes.count());
        }
        filter = admitted;
        topIsMet = false;
        size = 0;
        for (int index = 0; index < classes.count(); index++) {
            classOf[size] = classes.occupied(index);
            rows[size] = nextIn(classOf[size], after);
            size += rows[size] == NONE ? 0 : 1;
        }
        for (int place = size / 2 - 1; place >= 0; place--) {
            sink(place, rows[place], classOf[place]);
        }
    }

    /** The next job that the filter admitted when its class was last searched, or NONE. */
    public int next() {
        if (topIsMet && size > 0) {
            int row = nextIn(classOf[0], rows[0]);
            if (row != NONE) {
                sink(0, row, classOf[0]);
            } else if (--size > 0) {
                sink(0, rows[size], classOf[size]);
            }
        }
        topIsMet = true;
        return size == 0 ? NONE : rows[0];
    }

    private int nextIn(int number, int after) {
        if (sets.isEmpty(number)) {
            return NONE;
        }
        if (after == NONE && filter.equals(ClassFilter.ANYTHING)) {
            return classes.first(number);
        }
        return filter.select(classes.first(number), sets.leastWidth(number), sets.leastSpan(number))
                ? sets.next(number, after, filter)
                : NONE;
    }

    private void sink(int hole, int row, int number) {
        int place = hole;
        for (int child = 2 * place + 1; child < size; child = 2 * place + 1) {
            child += child + 1 < size && sets.precedes(rows[child + 1], rows[child]) ? 1 : 0;
            if (!sets.precedes(rows[child], row)) {
                break;
            }
            rows[place] = rows[child];
            classOf[place] = classOf[child];
            place = child;
        }
        rows[place] = row;
        classOf[place] = number;
    }
}
