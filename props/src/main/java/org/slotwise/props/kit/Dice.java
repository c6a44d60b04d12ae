package org.slotwise.props.kit;

import java.util.List;
import java.util.SplittableRandom;

/** The draws that workloads are made of. */
final class Dice {
    private final SplittableRandom random;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    boolean oneIn(int tries) {
        return random.nextInt(tries) == 0;
    }

    /** Both ends included. */
    int between(long least, long most) {
        return Math.toIntExact(random.nextLong(least, Math.max(least, most) + 1));
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
