package org.slotwise.engine.capacity;

import static org.slotwise.engine.base.Ticks.NEVER;

import java.util.Arrays;

/**
 * The one record of time that has been given back. Every release is noted, also in a trial, and each reader has a
 * cursor: an interval that covers all that was noted since it last looked.
 */
public final class FreedTime {
    /** What one reader has yet to see. */
    public static final class Cursor {
        private long from = NEVER;
        private long until;

        public long from() {
            return from;
        }

        public long until() {
            return until;
        }

        public void add(long start, long end) {
            from = Math.min(from, start);
            until = Math.max(until, end);
        }

        public void clear() {
            from = NEVER;
            until = 0;
        }
    }

    private Cursor[] cursors = {};
    private boolean needsCompression;

    public Cursor newCursor() {
        cursors = Arrays.copyOf(cursors, cursors.length + 1);
        cursors[cursors.length - 1] = new Cursor();
        return cursors[cursors.length - 1];
    }

    /** Whether a committed change has freed time since the last compression. */
    public boolean needsCompression() {
        return needsCompression;
    }

    public void setNeedsCompression(boolean value) {
        needsCompression = value;
    }

    public void note(long start, long end) {
        for (Cursor cursor : cursors) {
            cursor.add(start, end);
        }
    }
}
