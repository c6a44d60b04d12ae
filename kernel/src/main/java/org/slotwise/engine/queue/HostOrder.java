package org.slotwise.engine.queue;

import org.slotwise.engine.base.Columns;
import org.slotwise.job.Request;

/** The order of the keys that the host gives. */
public final class HostOrder implements QueueOrder {
    private long[] keys = {};

    @Override
    public long key(int row) {
        return keys[row];
    }

    @Override
    public void open(int row, Request request) {
        setValue(row, request.key());
    }

    @Override
    public long value(int row) {
        return keys[row];
    }

    @Override
    public void setValue(int row, long value) {
        keys = Columns.holding(keys, row);
        keys[row] = value;
    }

    @Override
    public boolean takesHostKeys() {
        return true;
    }
}
