package org.slotwise.engine.queue;

import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.jobs.JobTable.NONE;

import it.unimi.dsi.fastutil.ints.IntArrays;
import org.slotwise.engine.base.Columns;
import org.slotwise.engine.jobs.RowTrees;

/**
 * One walk by key over the queued jobs that a filter admits: a heap of the next such job of each class. The filter may
 * grow stricter meanwhile. A start costs O(classes + groups), and a step O(log n).
 *
 * <p>A class joins the heap with its first job, and is searched only when that comes to the top. By then the jobs ahead have
 * mostly taken the room, and one test rules the class out.
 *
 * <p>A group of {@link LimitedJobs} is in the heap with the first job of its next class. When that comes to the top, the class
 * joins the heap in its own right.
 */
public final class Cursor {
    /** A look at every class for each job beats building the heap for this many jobs, or among this many classes. */
    private static final int FEW = 16;

    // The source of an entry of the heap is the number of a class or a group, followed by these flags.
    private static final int GROUP = 1;
    private static final int UNSEARCHED = 2;
    private static final int FLAG_BITS = 2;

    private final RowTrees sets;
    private final QueueClasses classes;
    private final LimitedJobs limited;

    private int[] rows = {};
    private int[] sources = {};
    private int size;
    private boolean topIsMet;
    private boolean isPutOff;
    private int stepsWithoutHeap;
    private int lastMet;

    /** The first job of the queue, or NONE if that is not known. A blocked job stays first for many walks. */
    private int front = NONE;

    private ClassFilter filter = ClassFilter.ANYTHING;

    /** The walk goes on from this job, or from the start if it is NONE. */
    private int from;

    /** For each limited class, the last walk that opened it. A class whose first job starts comes up in its group again. */
    private long[] openedIn = {};

    private long walks;

    Cursor(RowTrees sets, QueueClasses classes, LimitedJobs limited) {
        this.sets = sets;
        this.classes = classes;
        this.limited = limited;
    }

    /** Call when a job has joined or left the queue; or with NONE when all keys have changed. */
    void noteChange(int row) {
        front = front == NONE || row == NONE || row == front || sets.precedes(row, front) ? NONE : front;
    }

    /** Starts a walk over all jobs. */
    public void begin() {
        begin(ClassFilter.ANYTHING);
    }

    /**
     * Starts a walk that may meet a few jobs that the filter would leave out. While each job that it meets leaves the queue,
     * the next is the first, and it needs no heap. Most walks end that way.
     */
    public void begin(ClassFilter admitted) {
        filter = admitted;
        isPutOff = true;
        stepsWithoutHeap = FEW;
        lastMet = NONE;
    }

    /** Starts after a job that is or just was queued, or after NONE at the first. */
    public void begin(ClassFilter admitted, int after) {
        filter = admitted;
        from = after;
        isPutOff = false;
        topIsMet = false;
        size = 0;
        walks++;
        for (int index = 0; index < classes.count(); index++) {
            if (classes.floor(index) <= filter.widest(sets.leastSpan(classes.occupied(index)))) {
                append(classes.occupied(index) << FLAG_BITS, classes.first(classes.occupied(index)));
            }
        }
        QueueClasses groups = limited.groups;
        for (int index = 0; index < groups.count(); index++) {
            int group = groups.occupied(index);
            if (groups.floor(index) <= filter.widest(limited.firsts.leastSpan(group))
                    && !(limited.isResting(group) && filter.skipsResting())) {
                append(group << FLAG_BITS | GROUP, groups.first(group));
            }
        }
        for (int place = size / 2 - 1; place >= 0; place--) {
            sink(place, rows[place], sources[place]);
        }
    }

    /** The next job that the filter admitted when its class was last searched, or NONE. */
    public int next() {
        return next(NEVER);
    }

    /** As {@link #next()}, and leaves out for good the classes that are too wide. */
    public int next(long mostWidth) {
        if (isPutOff) {
            boolean isAtFront = lastMet == NONE || !sets.contains(lastMet);
            if (isAtFront && (classes.count() + limited.groups.count() <= FEW || stepsWithoutHeap-- > 0)) {
                front = front == NONE ? firstOf(limited.groups, firstOf(classes, NONE)) : front;
                lastMet = front;
                return lastMet;
            }
            begin(filter, isAtFront ? NONE : lastMet);
        }
        if (topIsMet && size > 0) {
            replaceTop(nextIn(sources[0], rows[0]));
        }
        settleTop(mostWidth);
        topIsMet = true;
        return size == 0 ? NONE : rows[0];
    }

    /** The job that comes next whatever the filter, if it is quick to tell and of the class of the last; or NONE. */
    public int peek() {
        int row = isPutOff || !topIsMet || size == 0 ? NONE : sets.peek(sources[0] >> FLAG_BITS, rows[0]);
        return row == NONE || (size > 1 && sets.precedes(rows[1], row)) || (size > 2 && sets.precedes(rows[2], row))
                ? NONE
                : row;
    }

    /** Meets the job that {@link #peek} has returned. */
    public void step() {
        rows[0] = sets.next(sources[0] >> FLAG_BITS, rows[0]);
    }

    /** Searches, opens or drops what is at the top of the heap until that is a job to meet. */
    private void settleTop(long mostWidth) {
        while (size > 0) {
            if (mostWidth != NEVER && setsOf(sources[0]).leastWidth(sources[0] >> FLAG_BITS) > mostWidth) {
                replaceTop(NONE);
            } else if ((sources[0] & UNSEARCHED) != 0) {
                sources[0] ^= UNSEARCHED;
                replaceTop(nextIn(sources[0], isGroup(sources[0]) ? NONE : from));
            } else if (isGroup(sources[0])) {
                openNextClass();
            } else {
                break;
            }
        }
    }

    private int firstOf(QueueClasses among, int firstSoFar) {
        int first = firstSoFar;
        for (int index = 0; index < among.count(); index++) {
            int row = among.first(among.occupied(index));
            first = first == NONE || sets.precedes(row, first) ? row : first;
        }
        return first;
    }

    private void openNextClass() {
        int first = rows[0];
        boolean isSkipped = limited.isResting(sources[0] >> FLAG_BITS) && filter.skipsResting();
        replaceTop(isSkipped ? NONE : nextIn(sources[0], first));
        int number = classes.classOf(first);
        openedIn = Columns.holding(openedIn, number);
        if (!isSkipped && limited.firsts.contains(first) && openedIn[number] != walks) {
            openedIn[number] = walks;
            limited.noteOpened(number);
            append(number << FLAG_BITS, first);
            raise(size - 1);
        }
    }

    private void append(int source, int first) {
        if (size == rows.length) {
            rows = Columns.holding(rows, size);
            sources = Columns.holding(sources, size);
        }
        rows[size] = first;
        sources[size++] = source | UNSEARCHED;
    }

    private int nextIn(int source, int after) {
        RowTrees trees = setsOf(source);
        int number = source >> FLAG_BITS;
        if (trees.isEmpty(number)) {
            return NONE;
        }
        int first = (isGroup(source) ? limited.groups : classes).first(number);
        if (filter.equals(ClassFilter.ANYTHING)) {
            return after == NONE || sets.precedes(after, first) ? first : trees.next(number, after);
        }
        return filter.select(first, !isGroup(source), trees.leastSpan(number), trees.leastNeeds(number))
                ? trees.next(number, after, filter)
                : NONE;
    }

    private RowTrees setsOf(int source) {
        return isGroup(source) ? limited.firsts : sets;
    }

    private static boolean isGroup(int source) {
        return (source & GROUP) != 0;
    }

    /** With NONE, the class at the top leaves the walk. */
    private void replaceTop(int row) {
        if (row != NONE) {
            sink(0, row, sources[0]);
        } else if (--size > 0) {
            sink(0, rows[size], sources[size]);
        }
    }

    private void sink(int hole, int row, int source) {
        int place = hole;
        for (int child = 2 * place + 1; child < size; child = 2 * place + 1) {
            child += child + 1 < size && sets.precedes(rows[child + 1], rows[child]) ? 1 : 0;
            if (!sets.precedes(rows[child], row)) {
                break;
            }
            rows[place] = rows[child];
            sources[place] = sources[child];
            place = child;
        }
        rows[place] = row;
        sources[place] = source;
    }

    private void raise(int last) {
        for (int place = last;
                place > 0 && sets.precedes(rows[place], rows[(place - 1) / 2]);
                place = (place - 1) / 2) {
            IntArrays.swap(rows, place, (place - 1) / 2);
            IntArrays.swap(sources, place, (place - 1) / 2);
        }
    }
}
