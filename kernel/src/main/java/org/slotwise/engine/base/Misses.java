package org.slotwise.engine.base;

import it.unimi.dsi.fastutil.longs.LongArrays;

/**
 * What searches have shown not to fit. A <i>miss</i> says that no job of at least some chunks, amounts and length can start
 * in an interval. It rules out every larger job too, so jobs need not be alike. There is one rule: bookings keep a miss
 * true, and a {@linkplain #release release} cuts back those that it reaches.
 *
 * <p>The owner keeps a list of misses for each thing that it searches, such as a stretch of time or a block of nodes. A list
 * has a greatest size, and every call is linear in it. Misses that help move to its front, and a full list loses its last.
 *
 * <p>A list begins with a <i>digest</i> of each miss: its numbers, rounded down to a few bits each, and the end of its interval. One subtraction compares
 * two digests in all of those, and only a miss that passes is read in full.
 */
public final class Misses {
    // Terms that narrow where a job fits. The first two mean nothing for one chunk.
    public static final int SPREAD = 1;
    public static final int TOGETHER = 2;
    public static final int EXCLUSIVE = 4;

    /** The set of nodes that has all of them. */
    public static final long ANYWHERE = 0;

    // The words of a miss at the front of its list, and then its other words.
    private static final int DIGEST = 0;
    private static final int UNTIL = 1;
    private static final int FRONT = 2;
    private static final int FROM = 0;
    private static final int LENGTH = 1;
    private static final int CHUNKS = 2;
    private static final int TERMS = 3;
    private static final int AMOUNTS = 4;
    /** The word before a list. It is a tick from which on no release can shorten any of its misses. */
    private static final int REACH = -2;

    private static final int TERM_BITS = 3;

    // A digest has 16 bits of length, 8 of chunks, two fields of 5 for the set of nodes, and 10 of each of three
    // amounts.
    // The top bit of each field catches a borrow.
    private static final int AMOUNT_BITS = 10;
    private static final int DIGESTED_AMOUNTS = 3;
    private static final long GUARDS = 0x8000_8084_2008_0200L;

    private final Arena arena;
    private final int stride;

    /** The selected job, in the layout of a miss. */
    private final long[] job;

    private long widerSet;
    private long amountsDigest;
    private long usedFrom;
    private long usedLength;
    private long usedChunks;

    public Misses(int resources) {
        stride = AMOUNTS + resources;
        arena = new Arena(FRONT + stride, 1);
        job = new long[stride];
    }

    /**
     * Sets the job that later calls are about.
     *
     * @param amounts what one chunk needs of each resource
     * @param set the number of the set of nodes that it may use
     * @param widerSet the number of a set that includes {@code set}
     */
    public void select(long[] amounts, int terms, long set, long widerSet) {
        // One field rises with the hash and one falls, so only a miss for any node or with the same hash passes.
        long hash = widerSet % 15 + 1;
        amountsDigest = widerSet == ANYWHERE ? 0 : (hash << 5 | 16 - hash) << 30;
        for (int resource = 0; resource < amounts.length; resource++) {
            job[AMOUNTS + resource] = amounts[resource];
            if (resource < DIGESTED_AMOUNTS) {
                amountsDigest |= rounded(Math.min(amounts[resource], Integer.MAX_VALUE), 4) << (AMOUNT_BITS * resource);
            }
        }
        job[TERMS] = set << TERM_BITS | terms;
        this.widerSet = widerSet;
    }

    /**
     * The furthest that one miss rules the job out from {@code tick}, or {@code tick}. It stops once that reaches
     * {@code enough}.
     */
    public long skip(int list, long tick, long chunks, long length, long enough) {
        long[] words = arena.words();
        long digest = digest(chunks, length) | GUARDS;
        int end = list + FRONT * size(list);
        int best = 0;
        long until = tick;
        usedFrom = tick;
        usedLength = 0;
        usedChunks = 0;
        for (int front = list; until < enough && (front = firstPassing(words, front, end, digest, until)) < end; ) {
            int miss = missAt(list, (front - list) / FRONT);
            if (rulesOut(miss, tick, chunks, length)) {
                best = (front - list) / FRONT;
                until = words[front + UNTIL];
                usedFrom = words[miss + FROM];
                usedLength = words[miss + LENGTH];
                usedChunks = words[miss + CHUNKS];
            }
            front += FRONT;
        }
        if (best >= 4) {
            swap(list, best, best / 2);
        }
        return until;
    }

    /** The first front in [first, end) whose digest is within {@code digest} and that ends after a tick; or {@code end}. */
    private static int firstPassing(long[] words, int first, int end, long digest, long tick) {
        for (int front = first; front < end; front += FRONT) {
            long borrows = ~(digest - words[front + DIGEST]) & GUARDS;
            if ((borrows | (words[front + UNTIL] - tick - 1) >>> (Long.SIZE - 1)) == 0) {
                return front;
            }
        }
        return end;
    }

    /** Where the interval of the miss that the last {@link #skip} used begins. */
    public long usedFrom() {
        return usedFrom;
    }

    /** The length of that miss, or 0 if there was none. */
    public long usedLength() {
        return usedLength;
    }

    public long usedChunks() {
        return usedChunks;
    }

    /** Adds a miss of the job's amounts and terms over [from, until), and returns the list, which may have moved. */
    public int add(int list, int most, long now, long from, long until, long chunks, long length) {
        long terms = chunks == 1 ? job[TERMS] & ~(SPREAD | TOGETHER) : job[TERMS];
        long digest = digest(chunks, length);
        job[FROM] = from;
        job[LENGTH] = length;
        job[CHUNKS] = chunks;
        long[] words = arena.words();
        for (int index = size(list) - 1; index >= 0; index--) {
            long itsUntil = words[list + FRONT * index + UNTIL];
            boolean mayBeImplied =
                    itsUntil <= until && ((words[list + FRONT * index + DIGEST] | GUARDS) - digest & GUARDS) == GUARDS;
            if (itsUntil <= now || (mayBeImplied && isImplied(missAt(list, index), terms, now))) {
                remove(list, index);
            }
        }
        int size = Math.min(size(list), most - 1);
        int target = list;
        if (list == Arena.NO_LIST || size == arena.capacity(list)) {
            target = copy(list, size + 1);
            arena.free(list);
        }
        arena.setSize(target, size + 1);
        arena.words()[target + FRONT * size + DIGEST] = digest;
        arena.words()[target + FRONT * size + UNTIL] = until;
        System.arraycopy(job, 0, arena.words(), missAt(target, size), stride);
        arena.words()[missAt(target, size) + TERMS] = terms;
        swap(target, size, size / 2);
        arena.words()[target + REACH] = Math.max(arena.words()[target + REACH], Ticks.plus(until, length - 1));
        return target;
    }

    /**
     * Shortens the misses that a release of [from, to) may have made false.
     *
     * @param mostFree the most of each resource that any one node or pool now has free in that interval
     */
    public void release(int list, long from, long to, long[] mostFree) {
        long[] words = arena.words();
        if (list == Arena.NO_LIST || words[list + REACH] <= from) {
            return;
        }
        long reach = 0;
        for (int index = size(list) - 1; index >= 0; index--) {
            int miss = missAt(list, index);
            int until = list + FRONT * index + UNTIL;
            long firstReached = from - words[miss + LENGTH] + 1;
            if (firstReached < words[until] && words[miss + FROM] < to && needsAtMost(miss, mostFree, 0)) {
                words[until] = firstReached;
            }
            if (words[until] <= words[miss + FROM]) {
                remove(list, index);
            } else {
                reach = Math.max(reach, Ticks.plus(words[until], words[miss + LENGTH] - 1));
            }
        }
        words[list + REACH] = reach;
    }

    public int copy(int list) {
        return size(list) == 0 ? Arena.NO_LIST : copy(list, size(list));
    }

    public void free(int list) {
        arena.free(list);
    }

    private int size(int list) {
        return list == Arena.NO_LIST ? 0 : arena.size(list);
    }

    private int copy(int list, int capacity) {
        int copy = arena.take(capacity);
        int size = size(list);
        if (size > 0) {
            System.arraycopy(arena.words(), list, arena.words(), copy, FRONT * size);
            System.arraycopy(arena.words(), missAt(list, 0), arena.words(), missAt(copy, 0), size * stride);
        }
        arena.setSize(copy, size);
        arena.words()[copy + REACH] = size == 0 ? 0 : arena.words()[list + REACH];
        return copy;
    }

    private boolean rulesOut(int miss, long tick, long chunks, long length) {
        long[] words = arena.words();
        long set = words[miss + TERMS] >>> TERM_BITS;
        return words[miss + FROM] <= tick
                && words[miss + LENGTH] <= length
                && words[miss + CHUNKS] <= chunks
                && (words[miss + TERMS] & ~job[TERMS] & (SPREAD | TOGETHER | EXCLUSIVE)) == 0
                && (set == ANYWHERE || set == job[TERMS] >>> TERM_BITS || set == widerSet)
                && needsAtMost(miss, job, AMOUNTS);
    }

    /** Whether a miss, which ends no later than the one that is being added, says no more than that one. */
    private boolean isImplied(int miss, long terms, long now) {
        long[] words = arena.words();
        boolean implied =
                (terms == 0 || words[miss + TERMS] == terms) && Math.max(now, words[miss + FROM]) >= job[FROM];
        for (int word = LENGTH; word < stride && implied; word++) {
            implied = word == TERMS || words[miss + word] >= job[word];
        }
        return implied;
    }

    private boolean needsAtMost(int miss, long[] amounts, int first) {
        long[] words = arena.words();
        long signs = 0;
        for (int word = AMOUNTS; word < stride; word++) {
            signs |= amounts[first + word - AMOUNTS] - words[miss + word];
        }
        return signs >= 0;
    }

    private int missAt(int list, int index) {
        return list + FRONT * arena.capacity(list) + index * stride;
    }

    private void remove(int list, int index) {
        int last = size(list) - 1;
        long[] words = arena.words();
        System.arraycopy(words, list + FRONT * last, words, list + FRONT * index, FRONT);
        System.arraycopy(words, missAt(list, last), words, missAt(list, index), stride);
        arena.setSize(list, last);
    }

    private void swap(int list, int a, int b) {
        long[] words = arena.words();
        LongArrays.swap(words, list + FRONT * a, list + FRONT * b, FRONT);
        LongArrays.swap(words, missAt(list, a), missAt(list, b), stride);
    }

    private long digest(long chunks, long length) {
        return rounded(length, 9) << 48 | rounded(chunks, 2) << 40 | amountsDigest;
    }

    /** A floating-point code with this many bits of fraction, which never falls as the value grows. */
    private static long rounded(long value, int bits) {
        int shift = Math.max(0, Long.SIZE - 1 - bits - Long.numberOfLeadingZeros(value));
        return ((long) shift << bits) + (value >>> shift);
    }
}
