package org.slotwise.engine;

/**
 * An upper bound on the holes in some stretch of the plan, which tells at a glance that most jobs fit in none.
 *
 * <p>It is a staircase of the largest shapes, each wider and shorter than the one before. A staircase that grows too
 * long has two steps replaced by one that covers both, so every call is O(1).
 */
final class Holes {
    private static final int MOST = 24;

    // After the last shape comes one of length 0.
    private final long[] widths = new long[MOST + 2];
    private final long[] lengths = new long[MOST + 2];
    private int count;

    void clear() {
        count = 0;
        lengths[0] = 0;
    }

    /** Whether some hole may be this wide and this long. The length is at least 1. */
    boolean mayHold(long width, long length) {
        for (int shape = 0; lengths[shape] >= length; shape++) {
            if (widths[shape] >= width) {
                return true;
            }
        }
        return false;
    }

    void add(long width, long length) {
        if (width <= 0 || length <= 0 || mayHold(width, length)) {
            return;
        }
        int first = 0;
        while (lengths[first] > length) {
            first++;
        }
        int next = first;
        while (next < count && widths[next] <= width) {
            next++;
        }
        resize(first, next, 1);
        widths[first] = width;
        lengths[first] = length;
        if (count > MOST) {
            int merged = Math.min(first, count - 2);
            widths[merged] = widths[merged + 1];
            resize(merged + 1, merged + 2, 0);
        }
    }

    /** Records that no hole is both this wide and this long. */
    void exclude(long width, long length) {
        int next = 0;
        while (lengths[next] >= length) {
            next++;
        }
        int first = next;
        while (first > 0 && widths[first - 1] >= width) {
            first--;
        }
        if (first < next) {
            long longest = lengths[first];
            long widest = widths[next - 1];
            resize(first, next, 0);
            add(width - 1, longest);
            add(widest, length - 1);
        }
    }

    /** Replaces the shapes {@code [first, next)} by room for so many. */
    private void resize(int first, int next, int room) {
        System.arraycopy(widths, next, widths, first + room, count + 1 - next);
        System.arraycopy(lengths, next, lengths, first + room, count + 1 - next);
        count += first + room - next;
    }
}
