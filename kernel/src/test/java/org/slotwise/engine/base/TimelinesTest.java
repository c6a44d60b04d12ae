package org.slotwise.engine.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slotwise.engine.base.Ticks.NEVER;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class TimelinesTest {
    private static final int TICKS = 1500;
    private static final int FUNCTIONS = 3;

    @Test
    void functionsThatShareAnArenaAgreeWithATableOfTicks() {
        SplittableRandom random = new SplittableRandom(Long.getLong("slotwise.seed", 1));
        Timelines timelines = new Timelines();
        long[][] free = new long[FUNCTIONS][TICKS];
        for (long[] function : free) {
            timelines.open(2);
            Arrays.fill(function, 2);
        }
        for (int now = 0; now < 1000; now += random.nextInt(20) == 0 ? 1 : 0) {
            int id = random.nextInt(FUNCTIONS);
            int from = now + random.nextInt(random.nextBoolean() ? 5 : 400);
            int to = random.nextInt(50) == 0 ? TICKS : from + 1 + random.nextInt(30);
            long amount = free[id][from] > 2 ? -1 : 1;
            timelines.add(id, now, from, to == TICKS ? NEVER : to, amount);
            for (int tick = from; tick < to; tick++) {
                free[id][tick] += amount;
            }
            check(timelines, id, free[id], now + random.nextInt(400), 1 + random.nextInt(20));
        }
    }

    private static void check(Timelines timelines, int id, long[] free, int from, int length) {
        int change = from;
        while (change < TICKS && free[change] == free[from]) {
            change++;
        }
        int start = from;
        while (start < from + 30 && Arrays.stream(free, start, start + length).anyMatch(units -> units < 2)) {
            start++;
        }
        assertThat(timelines.freeAt(id, from)).isEqualTo(free[from]);
        assertThat(timelines.nextChange(id, from)).isEqualTo(change == TICKS ? NEVER : change);
        assertThat(timelines.earliestFit(id, from, length, 2, from + 29L)).isEqualTo(start < from + 30 ? start : NEVER);
        assertThat(timelines.firstShortage(id, from, from + length, 2) == NEVER).isEqualTo(start == from);
    }
}
