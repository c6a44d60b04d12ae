package org.slotwise.engine.queue;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.slotwise.engine.jobs.JobTable;

/** The balanced spiral: two arms of about equal summed width, with the narrow jobs between them and the widest last. */
public final class SpiralOrder {
    private final IntArrayList widestFirst = new IntArrayList(0);
    private final IntArrayList order = new IntArrayList(0);
    private final JobTable jobs;
    private final Queue queue;

    public SpiralOrder(JobTable jobs, Queue queue) {
        this.jobs = jobs;
        this.queue = queue;
    }

    /** The queue in spiral order, valid until the next call. */
    public IntArrayList arrange() {
        queue.classed.listByClass(widestFirst);
        int size = widestFirst.size();
        order.size(size);
        int[] rows = order.elements();
        int leftEnd = 0;
        int rightEnd = size;
        long leftLead = 0;
        for (int i = 0; i < size; i++) {
            int row = widestFirst.getInt(i);
            if (leftLead < 0) {
                rows[leftEnd++] = row;
                leftLead += jobs.width[row];
            } else {
                rows[--rightEnd] = row;
                leftLead -= i == 0 ? 0 : jobs.width[row];
            }
        }
        return order;
    }
}
