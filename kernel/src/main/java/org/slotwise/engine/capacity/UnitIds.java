package org.slotwise.engine.capacity;

import it.unimi.dsi.fastutil.ints.IntAVLTreeSet;
import it.unimi.dsi.fastutil.ints.IntSortedSet;
import org.jspecify.annotations.Nullable;
import org.slotwise.engine.base.Columns;
import org.slotwise.engine.base.IntervalLists;
import org.slotwise.engine.base.Machine;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.job.UnitVisitor;
import org.slotwise.profile.Profile;

/**
 * Which units each run holds, for a host that asks.
 *
 * <p>The free ids are a profile of capacity one whose axis is the id and not time. So ranges merge by themselves, the
 * cost follows the number of ranges and not of units, and a unit that is both held and down is simply overbooked.
 */
public final class UnitIds {
    private final IntervalLists ranges = new IntervalLists();
    private final IntSortedSet down = new IntAVLTreeSet();

    private final Profile free = new Profile(1);
    private final JobTable jobs;
    private final long capacity;
    private int[] firstRange = {};

    /** Made when a unit first goes down: along the ids, each run takes its row plus one. */
    private @Nullable Profile holders;

    public UnitIds(JobTable jobs, Machine machine) {
        this.jobs = jobs;
        capacity = machine.pools().get(0);
    }

    /** Gives a job the lowest free ids. Only a job adopted onto a full machine gets fewer than its width. */
    public void assign(int row) {
        int last = begin(row);
        long wanted = jobs.width(row);
        long id = free.earliestFit(0, 1, 1);
        while (wanted > 0 && id < capacity) {
            long end = Math.min(Math.min(id + wanted, capacity), free.firstShortage(id, 1));
            last = append(row, last, id, end);
            wanted -= end - id;
            id = wanted == 0 ? capacity : free.earliestFit(end, 1, 1);
        }
    }

    /** Starts a job's list of ranges, and returns the link to append after. */
    public int begin(int row) {
        firstRange = Columns.holding(firstRange, row);
        firstRange[row] = IntervalLists.END;
        return IntervalLists.END;
    }

    /** Gives a job the ids in [from, to), free or not, which lie above those that it has. */
    public int append(int row, int last, long from, long to) {
        free.overbook(from, to, 1);
        if (holders != null) {
            holders.overbook(from, to, row + 1L);
        }
        int link = ranges.append(last, from, to);
        firstRange[row] = last == IntervalLists.END ? link : firstRange[row];
        return link;
    }

    public void takeBack(int row) {
        for (int link = firstRange[row]; link != IntervalLists.END; link = ranges.pop(link)) {
            free.release(ranges.from(link), ranges.to(link), 1);
            if (holders != null) {
                holders.release(ranges.from(link), ranges.to(link), row + 1L);
            }
        }
    }

    public int[] down() {
        return down.toIntArray();
    }

    public void visit(int row, UnitVisitor visitor) {
        for (int link = firstRange[row]; link != IntervalLists.END; link = ranges.next(link)) {
            visitor.range(ranges.from(link), ranges.to(link) - ranges.from(link));
        }
    }

    public long countHolders(int id) {
        return 1 - free.freeAt(id) - (down.contains(id) ? 1 : 0);
    }

    /** The job that holds a unit, if exactly one does. */
    public int onlyHolder(int id) {
        if (holders == null) {
            holders = new Profile(Integer.MAX_VALUE);
            for (int row = 0; row < jobs.rows(); row++) {
                for (int link = jobs.holdsUnits(row) ? firstRange[row] : IntervalLists.END;
                        link != IntervalLists.END;
                        link = ranges.next(link)) {
                    holders.overbook(ranges.from(link), ranges.to(link), row + 1L);
                }
            }
        }
        return (int) (holders.capacity() - holders.freeAt(id) - 1);
    }

    public boolean holds(int row, int id) {
        int link = firstRange[row];
        while (link != IntervalLists.END && ranges.to(link) <= id) {
            link = ranges.next(link);
        }
        return link != IntervalLists.END && ranges.from(link) <= id;
    }

    public int countDown(int row) {
        int count = 0;
        for (int link = firstRange[row]; link != IntervalLists.END && !down.isEmpty(); link = ranges.next(link)) {
            count += down.subSet((int) ranges.from(link), (int) ranges.to(link)).size();
        }
        return count;
    }

    /** Marks a unit down or up, and returns whether that is a change. */
    public boolean setDown(int id, boolean isDown) {
        if (isDown && down.add(id)) {
            free.overbook(id, id + 1L, 1);
            return true;
        }
        if (!isDown && down.remove(id)) {
            free.release(id, id + 1L, 1);
            return true;
        }
        return false;
    }
}
