package org.slotwise.engine;

import static org.slotwise.engine.Ticks.NEVER;

import java.util.Arrays;
import org.slotwise.profile.Profile;

/**
 * The free units from a sweep's frontier on: the steps as they were, and a sorted list of the changes that moves have
 * made since. Jobs tend to slide into each other's places, so a change mostly goes at the end or cancels one there.
 */
final class Unswept {
    long frontier;

    /** The changes that have been passed to insert another. */
    long work;

    // Both lists end with an entry at NEVER.
    private long[] ticks = {};
    private long[] free = {};
    private int step;
    private long[] changeTicks = new long[4];
    private long[] changes = new long[4];
    private int firstChange;
    private int lastChange;

    /** The sum of the changes that the frontier has passed. */
    private long shift;

    /** Copies a profile, and returns its number of steps. */
    int read(Profile profile) {
        if (profile.breakpoints() >= ticks.length) {
            ticks = new long[Columns.grown(ticks.length, profile.breakpoints())];
            free = new long[ticks.length];
        }
        int count = profile.getSteps(ticks, free);
        ticks[count] = NEVER;
        changeTicks[0] = NEVER;
        frontier = profile.origin();
        step = 0;
        firstChange = 0;
        lastChange = 0;
        shift = 0;
        work = 0;
        return count;
    }

    /** Moves the frontier on to a later tick, and hands over the steps before that. */
    void advance(long to, Swept swept) {
        long tick = frontier;
        do {
            if (ticks[step] == tick) {
                step++;
            }
            if (changeTicks[firstChange] == tick) {
                shift += changes[firstChange++];
            }
            swept.append(tick, free[step - 1] + shift);
            tick = Math.min(ticks[step], changeTicks[firstChange]);
        } while (tick < to);
        frontier = to;
    }

    void release(long start, long end, long units) {
        if (start < end) {
            change(start, units);
            if (end != NEVER) {
                change(end, -units);
            }
        }
    }

    private void change(long tick, long units) {
        int place = lastChange;
        while (place > firstChange && changeTicks[place - 1] >= tick) {
            place--;
        }
        work += lastChange - place;
        if (changeTicks[place] != tick) {
            insert(place, tick, units);
        } else if (changes[place] != -units) {
            changes[place] += units;
        } else {
            remove(place);
        }
    }

    private void insert(int place, long tick, long units) {
        if (lastChange + 1 == changes.length) {
            changes = Arrays.copyOf(changes, Columns.grown(changes.length, changes.length));
            changeTicks = Arrays.copyOf(changeTicks, changes.length);
        }
        for (int change = lastChange++; change >= place; change--) {
            changeTicks[change + 1] = changeTicks[change];
            changes[change + 1] = changes[change];
        }
        changeTicks[place] = tick;
        changes[place] = units;
    }

    private void remove(int place) {
        for (int change = place; change < lastChange; change++) {
            changeTicks[change] = changeTicks[change + 1];
            changes[change] = changes[change + 1];
        }
        lastChange--;
    }
}
