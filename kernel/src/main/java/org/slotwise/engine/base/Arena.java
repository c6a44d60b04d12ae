package org.slotwise.engine.base;

/**
 * Many short lists in one array, so that steady state allocates nothing however they come and go. A list has room for a
 * power of two of items, each of the same number of words, and is named by the index of its first word. The word before
 * that has its capacity and size. Freed lists are kept by capacity.
 */
public final class Arena {
    /** A list that has no room, and no size to read. */
    public static final int NO_LIST = 0;

    private final int wordsOfItem;
    private final int ownWords;

    /** By the logarithm of its capacity, the first free list. Each holds the next in place of its size. */
    private final int[] freeLists = new int[Integer.SIZE];

    private long[] words = {};
    private int used;

    public Arena(int wordsOfItem) {
        this(wordsOfItem, 0);
    }

    /** Leaves {@code ownWords} words before the header of each list to the caller. */
    public Arena(int wordsOfItem, int ownWords) {
        this.ownWords = ownWords;
        this.wordsOfItem = wordsOfItem;
    }

    /** The array, which {@link #take} may replace. */
    public long[] words() {
        return words;
    }

    public int size(int list) {
        return (int) words[list - 1];
    }

    public void setSize(int list, int size) {
        words[list - 1] += size - size(list);
    }

    public int capacity(int list) {
        return (int) (words[list - 1] >>> Integer.SIZE);
    }

    /** Returns an empty list with room for at least this many items, and at least 4. */
    public int take(int items) {
        int logarithm = Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(items, 4) - 1);
        int list = freeLists[logarithm];
        if (list == NO_LIST) {
            list = used + 1 + ownWords;
            used = Math.addExact(list, wordsOfItem << logarithm);
            words = Columns.holding(words, used);
        } else {
            freeLists[logarithm] = size(list);
        }
        words[list - 1] = 1L << (Integer.SIZE + logarithm);
        return list;
    }

    public void free(int list) {
        if (list != NO_LIST) {
            int logarithm = Integer.numberOfTrailingZeros(capacity(list));
            setSize(list, freeLists[logarithm]);
            freeLists[logarithm] = list;
        }
    }
}
