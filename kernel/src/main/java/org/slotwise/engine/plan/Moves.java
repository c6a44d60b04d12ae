package org.slotwise.engine.plan;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntConsumer;
import org.slotwise.engine.base.Columns;
import org.slotwise.engine.base.Noise;
import org.slotwise.engine.capacity.BookingVisitor;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.jobs.Stage;
import org.slotwise.job.NodeVisitor;

/**
 * Finds the guaranteed jobs whose slots a call has changed, for a host that listens. Each has a 64-bit hash of the times and nodes that
 * the host knows. A commit only lists the row, and the end of the call compares, so a job that moves twice is reported once and
 * one that comes back not at all.
 */
public final class Moves implements BookingVisitor, NodeVisitor {
    private static final long NEW = 0;

    /** Differs from every hash, which is odd. */
    private static final long MOVED = 2;

    private final JobTable jobs;
    private final Bookings bookings;
    private final Slots slots;
    private final IntArrayList touched = new IntArrayList(0);

    private long[] known = {};
    private boolean wanted;
    private long hash;

    Moves(JobTable jobs, Bookings bookings, Slots slots) {
        this.jobs = jobs;
        this.bookings = bookings;
        this.slots = slots;
    }

    public void setWanted(boolean value) {
        wanted = value;
    }

    /** Shows each job that has moved since the last call, by rank. */
    public void drain(IntConsumer visitor) {
        if (touched.isEmpty()) {
            return;
        }
        touched.unstableSort(jobs.byRank);
        for (int i = 0; i < touched.size(); i++) {
            int row = touched.getInt(i);
            if (jobs.stage(row) != Stage.FREE && known[row] != NEW && known[row] != hashOf(row)) {
                known[row] = hashOf(row);
                visitor.accept(row);
            }
        }
        touched.clear();
    }

    void open(int row) {
        if (wanted) {
            known = Columns.holding(known, row);
            known[row] = NEW;
        }
    }

    /** A job's first booking is no move. */
    void note(int row) {
        if (wanted && known[row] == NEW) {
            known[row] = hashOf(row);
        } else if (wanted) {
            touched.add(row);
        }
    }

    /** Takes a job's first slot off as it starts, which is no move either. */
    void popStarted(int row) {
        boolean follows = wanted && known[row] != NEW;
        boolean moved = follows && known[row] != hashOf(row);
        slots.pop(row);
        if (follows) {
            known[row] = moved ? MOVED : hashOf(row);
        }
    }

    private long hashOf(int row) {
        hash = 0;
        slots.visit(row, 0, this);
        return hash | 1;
    }

    @Override
    public void booking(int row, int placement, long start, long end, int width) {
        hash = Noise.of(Noise.of(hash, start), end);
        if (bookings.hasNodes()) {
            bookings.nodes().placements.visit(placement, this);
        }
    }

    @Override
    public void node(int node, int chunks) {
        hash = Noise.of(Noise.of(hash, node), chunks);
    }
}
