package org.slotwise.engine.plan;

import it.unimi.dsi.fastutil.longs.LongArrayList;

/** The steps of the trial under way, each with its row and the numbers needed to take it back. */
final class Journal {
    enum Step {
        PUSH,
        POP,
        HOLD,
        FULL_END,
        TERMS,
        EARLIEST,
        BROKEN,
        ANTICIPATE
    }

    static final int ENTRY = 4;
    private static final Step[] STEPS = Step.values();

    private final LongArrayList words = new LongArrayList(0);

    void record(Step step, int row, long first, long second) {
        record(step, row, first, second, 0);
    }

    @SuppressWarnings("EnumOrdinal") // Read back only here.
    void record(Step step, int row, long first, long second, int placement) {
        words.add((long) step.ordinal() << 32 | row);
        words.add(first);
        words.add(second);
        words.add(placement);
    }

    int size() {
        return words.size();
    }

    void cutTo(int mark) {
        words.size(mark);
    }

    Step step(int entry) {
        return STEPS[(int) (words.getLong(entry) >> 32)];
    }

    int row(int entry) {
        return (int) words.getLong(entry);
    }

    int placement(int entry) {
        return (int) words.getLong(entry + 3);
    }

    long first(int entry) {
        return words.getLong(entry + 1);
    }

    long second(int entry) {
        return words.getLong(entry + 2);
    }
}
