package org.slotwise.engine.plan;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.Arrays;
import org.slotwise.engine.base.Columns;
import org.slotwise.engine.jobs.JobTable;

/**
 * Sorts rows by planned start, then rank. A long list is sorted by radix, several times faster than by comparing
 * through the job table; fastutil's radix sorts allocate on every call.
 */
final class StartOrder {
    private static final int DIGIT_BITS = 10;
    private static final int DIGITS = 1 << DIGIT_BITS;
    private static final int SHORT_LIST = 128;

    private final Slots slots;
    private final IntComparator byStart;
    private int[] counts = {};
    private int[] spare = {};

    StartOrder(JobTable jobs, Slots slots) {
        this.slots = slots;
        byStart = (a, b) -> jobs.compare(slots.start(a), a, slots.start(b), b);
    }

    void sort(IntArrayList list) {
        int[] rows = list.elements();
        int size = list.size();
        if (size <= SHORT_LIST) {
            sortByComparing(rows, 0, size);
            return;
        }
        sortByStart(rows, size);
        for (int first = 0, next = 1; first < size; first = next++) {
            while (next < size && slots.start(rows[next]) == slots.start(rows[first])) {
                next++;
            }
            sortByComparing(rows, first, next);
        }
    }

    private void sortByComparing(int[] rows, int from, int to) {
        for (int i = from + 1; i < to; i++) {
            if (byStart.compare(rows[i - 1], rows[i]) > 0) {
                IntArrays.quickSort(rows, from, to, byStart);
                return;
            }
        }
    }

    private void sortByStart(int[] rows, int size) {
        if (spare.length < size) {
            spare = new int[Columns.grown(spare.length, size)];
            counts = new int[DIGITS];
        }
        long varying = 0;
        for (int i = 1; i < size; i++) {
            varying |= slots.start(rows[i]) ^ slots.start(rows[0]);
        }
        for (int shift = 0; shift < Long.SIZE && varying >>> shift != 0; shift += DIGIT_BITS) {
            sortByDigit(rows, size, shift);
        }
    }

    private void sortByDigit(int[] rows, int size, int shift) {
        Arrays.fill(counts, 0);
        for (int i = 0; i < size; i++) {
            counts[(int) (slots.start(rows[i]) >>> shift) & (DIGITS - 1)]++;
        }
        for (int digit = 0, before = 0; digit < DIGITS; digit++) {
            int count = counts[digit];
            counts[digit] = before;
            before += count;
        }
        for (int i = 0; i < size; i++) {
            spare[counts[(int) (slots.start(rows[i]) >>> shift) & (DIGITS - 1)]++] = rows[i];
        }
        System.arraycopy(spare, 0, rows, 0, size);
    }
}
