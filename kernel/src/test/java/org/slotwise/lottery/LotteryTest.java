package org.slotwise.lottery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.slotwise.lottery.Lottery.MAX_TICKETS;

import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LotteryTest {
    private static final int DRAWS = 300_000;

    /** The 99.9th percentile of chi-square with 100 degrees of freedom. */
    private static final double CRITICAL_FOR_101_ENTRIES = 149.449;

    @Test
    void drawsFollowTheTickets() {
        long[] tickets = new long[101];
        Arrays.setAll(tickets, id -> id + 1);
        assertThat(chiSquare(lotteryOf(1, tickets), tickets)).isLessThan(CRITICAL_FOR_101_ENTRIES);
    }

    @Test
    void drawsFollowTheTicketsAfterAgeingAndRemovals() {
        long[] tickets = new long[303];
        Lottery lottery = new Lottery(2);
        for (int id = 0; id < tickets.length; id++) {
            lottery.add(id, 5);
            lottery.ageAll(3);
            tickets[id] = 5 + 3L * (tickets.length - id);
        }
        for (int id = 0; id < tickets.length; id++) {
            if (id % 3 != 1) {
                lottery.remove(id);
                tickets[id] = 0;
            }
        }
        assertThat(lottery.size()).isEqualTo(101);
        assertThat(chiSquare(lottery, tickets)).isLessThan(CRITICAL_FOR_101_ENTRIES);
    }

    @Test
    void chiSquareNoticesASmallBias() {
        long[] tickets = new long[101];
        Arrays.setAll(tickets, id -> id + 1);
        Lottery lottery = lotteryOf(1, tickets);
        lottery.ageAll(2);
        assertThat(chiSquare(lottery, tickets)).isGreaterThan(CRITICAL_FOR_101_ENTRIES);
    }

    @ParameterizedTest
    @ValueSource(longs = {3, 1_000_000, MAX_TICKETS / 50, MAX_TICKETS})
    void everyDrawEqualsALinearScanOfPlainTickets(long scale) {
        SplittableRandom history = new SplittableRandom(scale);
        SplittableRandom sameSequence = new SplittableRandom(7);
        Lottery lottery = new Lottery(7);
        long[] tickets = new long[1100];
        for (int step = 0; step < 20_000; step++) {
            changeBoth(lottery, tickets, history.nextInt(Math.min(tickets.length, 1 + step / 4)), history, scale);
            long total = Arrays.stream(tickets).sum();
            if (total > 0) {
                int winner = lottery.draw();
                assertThat(winner).isEqualTo(holderOf(tickets, sameSequence.nextLong(), total, sameSequence));
                assertThat(lottery.tickets(winner)).isEqualTo(tickets[winner]);
            }
        }
    }

    @Test
    void aRebuiltLotteryContinuesTheSequence() {
        Lottery original = new Lottery(3);
        original.add(100_000, 1);
        original.remove(100_000);
        for (int id = 0; id < 50; id++) {
            original.add(id, 1 + id);
            original.ageAll(MAX_TICKETS / 30);
            original.set(original.draw(), 9);
        }
        Lottery rebuilt = new Lottery(original.randomState());
        for (int id = 49; id >= 0; id--) {
            rebuilt.add(id, original.tickets(id));
        }
        for (int draw = 0; draw < 1000; draw++) {
            int winner = original.draw();
            assertThat(rebuilt.draw()).isEqualTo(winner);
            original.set(winner, 1);
            rebuilt.set(winner, 1);
            original.ageAll(MAX_TICKETS / 30);
            rebuilt.ageAll(MAX_TICKETS / 30);
        }
    }

    @Test
    void aMillionEntriesStayExactAfterTheGainsWrapRound() {
        long[] tickets = new long[1_000_000];
        Arrays.fill(tickets, 1);
        Lottery lottery = lotteryOf(4, tickets);
        for (long round = 0; round <= Long.MAX_VALUE / MAX_TICKETS; round++) {
            lottery.ageAll(Long.MAX_VALUE);
        }
        Arrays.fill(tickets, MAX_TICKETS);
        for (int id = 0; id < tickets.length; id += 2) {
            lottery.set(id, 1 + id);
            tickets[id] = 1 + id + MAX_TICKETS / 2;
        }
        lottery.ageAll(MAX_TICKETS / 2);
        long total = Arrays.stream(tickets).sum();
        SplittableRandom sameSequence = new SplittableRandom(4);
        int redrawn = 0;
        for (int draw = 0; draw < 500; draw++) {
            long random = sameSequence.nextLong();
            redrawn += isBiased(random, total) ? 1 : 0;
            assertThat(lottery.draw()).isEqualTo(holderOf(tickets, random, total, sameSequence));
        }
        assertThat(redrawn).as("draws that a plain remainder would have biased").isPositive();
    }

    @Test
    void misuseIsRefusedAndChangesNothing() {
        Lottery lottery = new Lottery(5);
        assertThatIllegalStateException().isThrownBy(lottery::draw);
        lottery.add(3, 8);
        assertThatIllegalArgumentException().isThrownBy(() -> lottery.add(3, 1));
        assertThatIllegalArgumentException().isThrownBy(() -> lottery.add(-1, 1));
        assertThatIllegalArgumentException().isThrownBy(() -> lottery.add(Lottery.MAX_ID + 1, 1));
        assertThatIllegalArgumentException().isThrownBy(() -> lottery.add(4, 0));
        assertThatIllegalArgumentException().isThrownBy(() -> lottery.set(3, MAX_TICKETS + 1));
        assertThatIllegalArgumentException().isThrownBy(() -> lottery.set(4, 1));
        assertThatIllegalArgumentException().isThrownBy(() -> lottery.remove(400));
        assertThatIllegalArgumentException().isThrownBy(() -> lottery.tickets(4));
        assertThatIllegalArgumentException().isThrownBy(() -> lottery.ageAll(-1));
        assertThat(lottery.size()).isEqualTo(1);
        assertThat(lottery.tickets(3)).isEqualTo(8);
        assertThat(lottery.randomState()).isEqualTo(5);
    }

    @Test
    void aSteadyStateAllocatesNothing() {
        long[] tickets = new long[1000];
        Arrays.fill(tickets, 1);
        Lottery lottery = lotteryOf(6, tickets);
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int draw = 0; draw < DRAWS; draw++) {
            int winner = lottery.draw();
            lottery.remove(winner);
            lottery.ageAll(MAX_TICKETS / 500);
            lottery.add(winner, 1);
        }
        long bytes = threads.getCurrentThreadAllocatedBytes() - before;
        assertThat(bytes / DRAWS).isZero();
    }

    private static void changeBoth(Lottery lottery, long[] tickets, int id, SplittableRandom history, long scale) {
        long amount = 1 + history.nextLong(scale);
        assertThat(lottery.contains(id)).isEqualTo(tickets[id] > 0);
        if (tickets[id] == 0) {
            lottery.add(id, amount);
            tickets[id] = amount;
        } else if (history.nextInt(3) == 0) {
            lottery.remove(id);
            tickets[id] = 0;
        } else if (history.nextBoolean()) {
            lottery.set(id, amount);
            tickets[id] = amount;
        } else {
            lottery.ageAll(amount);
            Arrays.setAll(tickets, i -> tickets[i] == 0 ? 0 : Math.min(MAX_TICKETS, tickets[i] + amount));
        }
    }

    private static boolean isBiased(long random, long total) {
        return (random >>> 1) / total == Long.divideUnsigned(1L << 63, total);
    }

    private static int holderOf(long[] tickets, long random, long total, SplittableRandom more) {
        if (isBiased(random, total)) {
            return holderOf(tickets, more.nextLong(), total, more);
        }
        long ticket = (random >>> 1) % total;
        int id = 0;
        while (ticket >= tickets[id]) {
            ticket -= tickets[id++];
        }
        return id;
    }

    private static Lottery lotteryOf(long seed, long[] tickets) {
        Lottery lottery = new Lottery(seed);
        for (int id = 0; id < tickets.length; id++) {
            lottery.add(id, tickets[id]);
        }
        return lottery;
    }

    private static double chiSquare(Lottery lottery, long[] tickets) {
        int[] wins = new int[tickets.length];
        for (int draw = 0; draw < DRAWS; draw++) {
            wins[lottery.draw()]++;
        }
        double total = (double) Arrays.stream(tickets).sum();
        double statistic = 0;
        for (int id = 0; id < tickets.length; id++) {
            double expected = DRAWS * (tickets[id] / total);
            if (wins[id] != expected) { // One win without tickets makes the statistic infinite.
                statistic += Math.pow(wins[id] - expected, 2) / expected;
            }
        }
        return statistic;
    }
}
