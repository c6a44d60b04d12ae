package org.slotwise.engine.nodes;

import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.nodes.NodeTable.BLOCK;

import org.slotwise.engine.base.Columns;
import org.slotwise.engine.base.SparseColumn;
import org.slotwise.engine.base.Timelines;
import org.slotwise.engine.jobs.RowHeap;

/**
 * When each node is out of service: while it is drained, and in its windows. A node that has had a window has a timeline
 * that is 0 within them, so windows are a union. The drain and the windows each book the whole node, even under a job
 * that runs on, so that one can end without the other.
 */
public final class NodeOutages {
    /** Books a whole node over an interval, or with a sign of -1 releases it. */
    public interface Booker {
        void book(int node, int sign, long from, long to);
    }

    private final NodeTable table;
    private final Booker booker;
    private final Timelines timelines = new Timelines();

    /** For each node, its timeline plus one, or 0. */
    private final SparseColumn timelineOf = new SparseColumn();

    /** Nodes by the next tick at which they go down or come up. */
    private final RowHeap changes = new RowHeap(node -> node);

    private final SparseColumn drained = new SparseColumn();
    private long[] downNow = {};
    private long version;

    public NodeOutages(NodeTable table, Booker booker) {
        this.table = table;
        this.booker = booker;
    }

    public long nextChange() {
        return changes.firstTime();
    }

    public boolean isDrained(int node) {
        return drained.get(node) != 0;
    }

    /** Returns whether that is a change. */
    public boolean setDrained(int node, boolean value, long now) {
        if (isDrained(node) == value) {
            return false;
        }
        drained.set(node, value ? 1 : 0);
        booker.book(node, value ? 1 : -1, now, NEVER);
        refresh(node, now);
        return true;
    }

    /** Whether a tick is outside a node's windows. */
    public boolean isUp(int node, long tick) {
        return timelineOf.get(node) == 0 || timelines.freeAt(timelineOf.get(node) - 1, tick) > 0;
    }

    public long nextChange(int node, long tick) {
        return timelineOf.get(node) == 0 ? NEVER : timelines.nextChange(timelineOf.get(node) - 1, tick);
    }

    /** Returns whether that is a change. */
    public boolean setUp(int node, boolean up, long now, long from, long until) {
        if (timelineOf.get(node) == 0) {
            timelineOf.set(node, timelines.open(1) + 1);
        }
        boolean changed = false;
        for (long tick = from; tick < until; ) {
            long end = Math.min(until, nextChange(node, tick));
            if (isUp(node, tick) != up) {
                timelines.add(timelineOf.get(node) - 1, now, tick, end, up ? 1 : -1);
                booker.book(node, up ? -1 : 1, tick, end);
                changed = true;
            }
            tick = end;
        }
        refresh(node, now);
        return changed;
    }

    public void advance(long now) {
        while (changes.firstTime() <= now) {
            refresh(changes.first(), now);
        }
    }

    /** Grows whenever the nodes that are up may have changed. */
    long version() {
        return version + table.version();
    }

    long downNow(int block) {
        return block < downNow.length ? downNow[block] : 0;
    }

    private void refresh(int node, long now) {
        downNow = Columns.holding(downNow, node / BLOCK);
        downNow[node / BLOCK] = isUp(node, now) && !isDrained(node)
                ? downNow[node / BLOCK] & ~(1L << node)
                : downNow[node / BLOCK] | 1L << node;
        version++;
        changes.remove(node);
        if (nextChange(node, now) != NEVER) {
            changes.put(node, nextChange(node, now));
        }
    }
}
