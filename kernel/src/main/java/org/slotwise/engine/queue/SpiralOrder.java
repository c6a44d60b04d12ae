package org.slotwise.engine.queue;

import static org.slotwise.engine.jobs.JobTable.NONE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.slotwise.engine.jobs.JobTable;

/**
 * The balanced spiral: two arms of about equal summed width, with the narrow jobs between them and the widest last.
 *
 * <p>Jobs are dealt to the arms widest first, and the walk begins with the left arm. So it deals only as many as it has
 * met, and a pass that stops at its heads does not read the whole queue.
 */
public final class SpiralOrder implements QueueOrder {
    /** Past so many jobs it is quicker to list the rest at once. */
    private static final int ONE_BY_ONE = 16;

    private final JobTable jobs;
    private final IntArrayList widestFirst = new IntArrayList(0);

    /** The widest job, and then the right arm from its outer end. */
    private final IntArrayList rightArm = new IntArrayList(0);

    private final IntArrayList scratch = new IntArrayList(0);
    private int dealt;
    private long leftLead;

    public SpiralOrder(JobTable jobs) {
        this.jobs = jobs;
    }

    @Override
    public long key(int row) {
        return -jobs.width(row);
    }

    @Override
    public void begin(Queue queue, boolean rehearsal) {
        QueueOrder.super.begin(queue, rehearsal);
        widestFirst.clear();
        rightArm.clear();
        dealt = 0;
        leftLead = 0;
    }

    @Override
    public int next(Queue queue) {
        for (int row = deal(queue); row != NONE; row = deal(queue)) {
            if (leftLead < 0) {
                leftLead += jobs.width(row);
                return row;
            }
            leftLead -= dealt == 1 ? 0 : jobs.width(row);
            rightArm.add(row);
        }
        return rightArm.isEmpty() ? NONE : rightArm.popInt();
    }

    @Override
    public boolean walksByKey() {
        return false;
    }

    @Override
    public boolean backfillsByKey() {
        return false;
    }

    private int deal(Queue queue) {
        if (dealt == widestFirst.size() && dealt <= ONE_BY_ONE) {
            int row = queue.inOrder.next();
            if (row != NONE && dealt < ONE_BY_ONE) {
                widestFirst.add(row);
            } else if (row != NONE) {
                queue.addFrom(row, widestFirst, scratch);
            }
        }
        return dealt < widestFirst.size() ? widestFirst.getInt(dealt++) : NONE;
    }
}
