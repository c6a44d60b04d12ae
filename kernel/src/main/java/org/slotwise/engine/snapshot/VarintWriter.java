package org.slotwise.engine.snapshot;

import java.util.Arrays;
import org.slotwise.engine.base.Columns;

/**
 * Writes the numbers of a snapshot. Each is zigzag coded, increased by two (which wraps "never" to 0), and written seven
 * bits to the byte, the lowest first.
 */
final class VarintWriter {
    private static final int LONGEST = 10;

    private byte[] bytes = {};
    private int size;

    void put(long value) {
        skip(LONGEST);
        size -= LONGEST;
        long bits = (value << 1 ^ value >> 63) + 2;
        for (; (bits & ~0x7FL) != 0; bits >>>= 7) {
            bytes[size++] = (byte) (bits | 0x80);
        }
        bytes[size++] = (byte) bits;
    }

    void put(boolean value) {
        put(value ? 1 : 0);
    }

    /** By name, so that constants can be added anywhere. */
    void put(Enum<?> constant) {
        put(constant.name().length());
        constant.name().chars().forEach(this::put);
    }

    void list(int[] values) {
        put(values.length);
        Arrays.stream(values).forEach(this::put);
    }

    /** A list of intervals is closed by a start of "never". */
    void interval(long start, long end) {
        put(start);
        put(end);
    }

    void skip(int count) {
        size += count;
        if (size > bytes.length) {
            bytes = Arrays.copyOf(bytes, Columns.grown(bytes.length, size));
        }
    }

    byte[] toByteArray() {
        return Arrays.copyOf(bytes, size);
    }

    int size() {
        return size;
    }

    void append(VarintWriter other) {
        skip(other.size);
        System.arraycopy(other.bytes, 0, bytes, size - other.size, other.size);
    }

    void text(String text) {
        put(text.length());
        text.chars().forEach(this::put);
    }

    void real(double value) {
        put(Double.doubleToLongBits(value));
    }
}
