package org.slotwise.engine.base;

import static org.slotwise.engine.base.Ticks.NEVER;

/**
 * Many small step functions over time, each of how much of something is free. Unlike a profile, one costs only a few
 * words and can count up to 2^62.
 *
 * <p>They lie in an {@link Arena}. A step is a tick followed by an amount, and is named by the index of its tick. The
 * first step is at tick 0, neighbours differ, and a last step at NEVER ends the list. Finding a step is logarithmic.
 * Changes and searches are linear, which beats a tree for the few steps that most functions have. A plan changes mostly
 * near its two ends, so a list has room at both, and a change shifts the shorter side.
 */
public final class Timelines {
    private static final int FREE = 1;
    private static final int STEP = 2;

    private final Arena arena = new Arena(STEP);
    private long[] words = {};

    // For each function: its list in the arena, and its first and last step.
    private int[] lists = {};
    private int[] firsts = {};
    private int[] lasts = {};
    private int count;

    /** Makes a function with an amount free for ever, and returns its number. The first is 0. */
    public int open(long free) {
        lists = Columns.holding(lists, count);
        firsts = Columns.holding(firsts, count);
        lasts = Columns.holding(lasts, count);
        take(count, 2);
        words[firsts[count]] = 0;
        words[firsts[count] + FREE] = free;
        words[lasts[count]] = NEVER;
        return count++;
    }

    /** Adds an amount over [from, to), and forgets the steps that end by {@code now}. */
    public void add(int id, long now, long from, long to, long amount) {
        if (Math.max(from, now) >= to || amount == 0) {
            return;
        }
        long start = from <= now ? 0 : from;
        firsts[id] = stepAt(id, now);
        words[firsts[id]] = 0;
        makeRoom(id);
        cut(id, start);
        cut(id, to);
        for (int step = stepAt(id, start); words[step] < to; step += STEP) {
            words[step + FREE] += amount;
        }
        joinIfEqual(id, to);
        joinIfEqual(id, start);
    }

    public long freeAt(int id, long tick) {
        return words[stepAt(id, tick) + FREE];
    }

    /** The first tick after this one at which the amount changes, or NEVER. */
    public long nextChange(int id, long tick) {
        return words[stepAt(id, tick) + STEP];
    }

    /** The first tick in [from, to) that has less than an amount free, or NEVER. */
    public long firstShortage(int id, long from, long to, long amount) {
        for (int step = stepAt(id, from); words[step] < to; step += STEP) {
            if (words[step + FREE] < amount) {
                return from < to ? Math.max(from, words[step]) : NEVER;
            }
        }
        return NEVER;
    }

    /** The first start in [from, latestStart] with an amount free for {@code length} ticks, or NEVER. */
    public long earliestFit(int id, long from, long length, long amount, long latestStart) {
        long start = from;
        for (int step = stepAt(id, from); start <= latestStart && words[step] != NEVER; step += STEP) {
            long end = words[step + STEP];
            start = words[step + FREE] < amount ? end : start;
            if (end - start >= length) {
                break;
            }
        }
        return start <= latestStart ? start : NEVER;
    }

    /** Most questions are about now. */
    private int stepAt(int id, long tick) {
        int step = firsts[id];
        for (int left = words[step + STEP] > tick ? 1 : (lasts[id] - step) / STEP; left > 1; left -= left >>> 1) {
            int half = (left >>> 1) * STEP;
            step += words[step + half] <= tick ? half : 0;
        }
        return step;
    }

    /** Makes a step begin at a tick, if none does. */
    private void cut(int id, long tick) {
        int step = stepAt(id, tick);
        if (words[step] == tick || tick == NEVER) {
            return;
        }
        if (isNearerFirst(id, step)) {
            System.arraycopy(words, firsts[id], words, firsts[id] - STEP, step + STEP - firsts[id]);
            firsts[id] -= STEP;
            words[step] = tick;
        } else {
            System.arraycopy(words, step, words, step + STEP, lasts[id] + STEP - step);
            lasts[id] += STEP;
            words[step + STEP] = tick;
        }
    }

    /** Removes the step that holds a tick if it has the amount of the one before. */
    private void joinIfEqual(int id, long tick) {
        int step = stepAt(id, tick);
        if (step == firsts[id] || words[step + FREE] != words[step - STEP + FREE]) {
            return;
        }
        if (isNearerFirst(id, step)) {
            System.arraycopy(words, firsts[id], words, firsts[id] + STEP, step - firsts[id]);
            firsts[id] += STEP;
        } else {
            System.arraycopy(words, step + STEP, words, step, lasts[id] - step);
            lasts[id] -= STEP;
        }
    }

    private boolean isNearerFirst(int id, int step) {
        return step - firsts[id] < lasts[id] - step;
    }

    /** Leaves room for two more steps at each end. A function that lacks it moves to the middle of a list twice its size. */
    private void makeRoom(int id) {
        int old = lists[id];
        if (firsts[id] - old < 2 * STEP || old + arena.capacity(old) * STEP - lasts[id] <= 2 * STEP) {
            int first = firsts[id];
            int steps = (lasts[id] - first) / STEP + 1;
            take(id, steps);
            System.arraycopy(words, first, words, firsts[id], steps * STEP);
            arena.free(old);
        }
    }

    private void take(int id, int steps) {
        lists[id] = arena.take(2 * steps + 4);
        words = arena.words();
        firsts[id] = lists[id] + (arena.capacity(lists[id]) - steps) / 2 * STEP;
        lasts[id] = firsts[id] + (steps - 1) * STEP;
    }
}
