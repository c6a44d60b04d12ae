package org.slotwise.profile;

/**
 * The free units of one resource over time, with a fast search for the earliest slot that fits.
 *
 * <p>Times are ticks from 0 and intervals are half-open. An end of {@link #NEVER} means for ever. Time before the
 * {@linkplain #origin() origin} is forgotten: a query reads from the origin instead, and a change is clipped to it.
 * A negative time, width or duration, or an interval that ends before it starts, is an
 * {@link IllegalArgumentException}. A call that throws changes nothing.
 *
 * <p>Costs are given for n breakpoints. A profile allocates only when it grows past its largest size so far. It is not
 * thread-safe, even for queries alone, since they update its index.
 */
public final class Profile {
    /** The time that never comes: the end of an endless booking, and the answer of a search that finds nothing. */
    public static final long NEVER = Long.MAX_VALUE;

    private static final long MOST_OVERBOOKED = -Integer.MAX_VALUE;

    private final int capacity;
    private final Tree tree;
    private final Ranges ranges;
    private final Updates updates;
    private final FitSearch search;
    private long origin;

    /**
     * Creates a profile with every unit free for ever. O(1).
     *
     * @param capacity the number of units, from 1 to 2<sup>31</sup> - 1
     */
    public Profile(long capacity) {
        this(capacity, Shape.DEFAULT);
    }

    Profile(long capacity, Shape shape) {
        if (capacity < 1 || capacity > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("capacity must be from 1 to " + Integer.MAX_VALUE + ": " + capacity);
        }
        this.capacity = (int) capacity;
        tree = new Tree(this.capacity, shape);
        ranges = new Ranges(tree);
        updates = new Updates(tree, ranges);
        search = new FitSearch(tree, ranges);
    }

    /** Returns the number of units. O(1). */
    public long capacity() {
        return capacity;
    }

    /** Returns the first tick that is not forgotten, which is 0 at first. O(1). */
    public long origin() {
        return origin;
    }

    /** Returns the number of steps: one at the origin, and one for each later change in the free units. O(1). */
    public int breakpoints() {
        return tree.stepCount;
    }

    /**
     * Returns the first start at or after {@code from} with {@code width} units free for {@code duration} ticks, or
     * {@link #NEVER}. A slot whose end would pass {@code NEVER} fits if the width is free for ever.
     *
     * <p>O(log n), plus a scan of the parts of the profile that changed since a search for a like width last passed
     * them; O(n) at worst.
     */
    public long earliestFit(long from, long width, long duration) {
        return earliestFit(from, width, duration, NEVER);
    }

    /**
     * As {@link #earliestFit(long, long, long)}, but gives up and returns {@link #NEVER} if the start would be after
     * {@code latestStart}. Costs no more than the search without a limit.
     */
    public long earliestFit(long from, long width, long duration, long latestStart) {
        long first = clip(from);
        requireNotNegative("width", width);
        requireNotNegative("duration", duration);
        if (width > capacity || first > latestStart || first == NEVER) {
            return NEVER;
        }
        return duration == 0 ? first : search.earliestFit(first, (int) width, duration, latestStart);
    }

    /**
     * Takes {@code width} units from {@code start} until {@code end}. O(log n).
     *
     * @throws IllegalStateException if fewer are free at some tick
     */
    public void book(long start, long end, long width) {
        if (changes(start, end, width) && !updates.take(Math.max(start, origin), end, width, 0)) {
            throw refusal("book", start, end, width, "only " + leastFree(start, end) + " are free");
        }
    }

    /**
     * Takes {@code width} units whether or not they are free, as when a node is lost under a running job. Free units
     * may become negative. O(log n).
     *
     * @throws IllegalStateException if free units would fall below -(2<sup>31</sup> - 1)
     */
    public void overbook(long start, long end, long width) {
        if (changes(start, end, width) && !updates.take(Math.max(start, origin), end, width, MOST_OVERBOOKED)) {
            throw refusal("overbook", start, end, width, "free units would fall below " + MOST_OVERBOOKED);
        }
    }

    /**
     * Gives back {@code width} units from {@code start} until {@code end}, which may be any part of what was booked.
     * O(log n) amortised.
     *
     * @throws IllegalStateException if free units would rise above the capacity at some tick
     */
    public void release(long start, long end, long width) {
        if (changes(start, end, width) && !updates.give(Math.max(start, origin), end, width, capacity)) {
            throw refusal("release", start, end, width, "free units would rise above the capacity of " + capacity);
        }
    }

    /** Returns the units free at {@code tick}, which are negative where it is overbooked. O(log n). */
    public long freeAt(long tick) {
        return ranges.freeAt(Math.min(clip(tick), NEVER - 1));
    }

    /** Returns the fewest units free from {@code start} until {@code end}; the capacity if that is empty. O(log n). */
    public long leastFree(long start, long end) {
        requireInterval(start, end);
        tree.noteCall();
        long first = Math.max(start, origin);
        return first < end ? ranges.leastFree(first, end) : capacity;
    }

    /**
     * Returns the first tick after {@code tick} at which the free units change, or {@link #NEVER}. O(log n), and O(1)
     * amortised in a walk from one breakpoint to the next.
     */
    public long nextBreakpoint(long tick) {
        return tick == NEVER ? NEVER : ranges.nextBreakpoint(clip(tick));
    }

    /**
     * Returns the first tick at or after {@code from} with fewer than {@code width} units free, or {@link #NEVER}. A
     * width of 0 finds overbooked time. O(log n).
     */
    public long firstShortage(long from, long width) {
        long first = clip(from);
        requireNotNegative("width", width);
        return width > capacity || first == NEVER ? first : ranges.firstShortage(first, width);
    }

    /**
     * Returns the earliest tick, not before the origin, from which {@code width} units are free until {@code tick}. That
     * is {@code tick} itself if they are not free just before it. O(log n).
     */
    public long freeSince(long tick, long width) {
        long end = clip(tick);
        requireNotNegative("width", width);
        return end == origin ? end : ranges.freeSince(end, width);
    }

    /**
     * Moves the origin forward to {@code tick} and drops the breakpoints before it. An earlier tick changes nothing.
     * O(log n) amortised.
     *
     * @throws IllegalArgumentException if {@code tick} is {@link #NEVER}
     */
    public void forgetBefore(long tick) {
        if (clip(tick) > origin) {
            if (tick == NEVER) {
                throw new IllegalArgumentException("cannot forget all of time");
            }
            tree.forgetBefore(tick);
            origin = tick;
        }
    }

    /** Frees every unit for ever, keeping the origin and the memory. O(1). */
    public void clear() {
        tree.reset(origin, capacity);
    }

    /**
     * Copies out every step, for work that sweeps the whole profile: {@code free[i]} units are free from
     * {@code ticks[i]} until the next tick. O(n).
     *
     * @return the number of steps, which is {@link #breakpoints()}
     * @throws IllegalArgumentException if an array is shorter than that
     */
    public int getSteps(long[] ticks, long[] free) {
        requireRoom(ticks, free, tree.stepCount);
        ranges.copyTo(origin, ticks, free);
        return tree.stepCount;
    }

    /**
     * Replaces every step by the first {@code count} of the arrays, in the form of {@link #getSteps}. Equal neighbours
     * are merged. O(count), of which some is left to the calls that follow.
     *
     * @throws IllegalArgumentException unless the ticks rise from the origin and stay below {@link #NEVER}, and the
     *     free units are from -(2<sup>31</sup> - 1) to the capacity
     */
    public void setSteps(long[] ticks, long[] free, int count) {
        requireRoom(ticks, free, count);
        if (count < 1 || ticks[0] != origin || ticks[count - 1] == NEVER) {
            throw new IllegalArgumentException("the steps must start at the origin, " + origin + ", and before NEVER");
        }
        long previous = -1;
        for (int step = 0; step < count; step++) {
            if (ticks[step] <= previous || free[step] > capacity || free[step] < MOST_OVERBOOKED) {
                throw new IllegalArgumentException(
                        "step " + step + " is out of order or of range: " + free[step] + " free at " + ticks[step]);
            }
            previous = ticks[step];
        }
        tree.load(ticks, free, count);
    }

    Tree tree() {
        return tree;
    }

    private long clip(long tick) {
        requireNotNegative("time", tick);
        tree.noteCall();
        return Math.max(tick, origin);
    }

    private boolean changes(long start, long end, long width) {
        requireInterval(start, end);
        tree.noteCall();
        requireNotNegative("width", width);
        return width > 0 && Math.max(start, origin) < end;
    }

    private static void requireRoom(long[] ticks, long[] free, int count) {
        if (Math.min(ticks.length, free.length) < count) {
            throw new IllegalArgumentException("the arrays are too short for " + count + " steps");
        }
    }

    private static void requireInterval(long start, long end) {
        requireNotNegative("time", start);
        if (end < start) {
            throw new IllegalArgumentException("the interval ends at " + end + ", before its start at " + start);
        }
    }

    private static void requireNotNegative(String name, long value) {
        if (value < 0) {
            throw new IllegalArgumentException(name + " must not be negative: " + value);
        }
    }

    private static IllegalStateException refusal(String verb, long start, long end, long width, String cause) {
        return new IllegalStateException(
                "cannot " + verb + " " + width + " units over [" + start + ", " + end + "): " + cause);
    }
}
