package org.slotwise.bench.jmh;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.slotwise.lottery.Lottery;

/** One draw with ageing: the winner pays a ticket, down to one, and every loser gains one. */
@State(Scope.Thread)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@SuppressWarnings("NullAway.Init")
public class LotteryBenchmark extends Defaults {
    private static final long SEED = 42;
    private static final int COMPARED_DRAWS = 200;

    @Param({"100", "10000", "1000000"})
    public int size;

    private Lottery lottery;
    private LinearLottery linear;

    @Setup
    public void enterAll() {
        SplittableRandom random = new SplittableRandom(1);
        lottery = new Lottery(SEED);
        for (int id = 0; id < size; id++) {
            lottery.add(id, random.nextLong(1, 1001));
        }
        linear = new LinearLottery(lottery);
    }

    @Benchmark
    public int draw() {
        int winner = lottery.draw();
        long left = Math.max(1, lottery.tickets(winner) - 1);
        lottery.ageAll(1);
        lottery.set(winner, left);
        return winner;
    }

    @Benchmark
    public int drawLinear() {
        return linear.drawAndAge();
    }

    /** Goes on from where the sampler stands, on both sides, and requires the same winners. */
    @TearDown
    public void check() {
        linear.continueFrom(lottery);
        for (int draw = 0; draw < COMPARED_DRAWS; draw++) {
            if (draw() != drawLinear()) {
                throw new IllegalStateException("the sampler and the scan differ at draw " + draw);
            }
        }
    }

    /** The plain way: a scan to the winning ticket, and a loop that ages. */
    private static final class LinearLottery {
        private final long[] tickets;
        private SplittableRandom random;
        private long total;

        LinearLottery(Lottery sampler) {
            tickets = new long[sampler.size()];
            continueFrom(sampler);
        }

        void continueFrom(Lottery sampler) {
            Arrays.setAll(tickets, sampler::tickets);
            random = new SplittableRandom(sampler.randomState());
            total = Arrays.stream(tickets).sum();
        }

        int drawAndAge() {
            long rest = randomTicket();
            int winner = 0;
            while (rest >= tickets[winner]) {
                rest -= tickets[winner++];
            }
            long left = Math.max(1, tickets[winner] - 1);
            total += tickets.length - 1 + left - tickets[winner];
            for (int id = 0; id < tickets.length; id++) {
                tickets[id]++;
            }
            tickets[winner] = left;
            return winner;
        }

        private long randomTicket() {
            long bits = random.nextLong() >>> 1;
            return bits - bits % total + (total - 1) < 0 ? randomTicket() : bits % total;
        }
    }
}
