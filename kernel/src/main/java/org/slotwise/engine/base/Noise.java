package org.slotwise.engine.base;

import it.unimi.dsi.fastutil.HashCommon;

/** Random bits as a pure function of a seed and a counter, so that there is no state to undo or to save. */
public final class Noise {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private Noise() {}

    public static long of(long seed, long counter) {
        return HashCommon.murmurHash3(HashCommon.murmurHash3(seed) + (counter + 1) * GOLDEN_RATIO);
    }

    /** A number in [0, 1). */
    public static double fraction(long seed, long counter) {
        return (of(seed, counter) >>> 11) * 0x1p-53;
    }
}
