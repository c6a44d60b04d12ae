package org.slotwise.engine;

import it.unimi.dsi.fastutil.ints.IntAVLTreeSet;
import it.unimi.dsi.fastutil.ints.IntSortedSet;
import java.util.Arrays;
import org.slotwise.job.UnitVisitor;
import org.slotwise.profile.Profile;

/**
 * Which units each run holds, for a host that asks.
 *
 * <p>The free ids are a profile of capacity one whose axis is the id and not time. So ranges merge by themselves, the
 * cost follows the number of ranges and not of units, and a unit that is both held and down is simply overbooked.
 */
final class UnitIds {
    final Chains ranges = new Chains();
    final IntSortedSet down = new IntAVLTreeSet();

    private final Profile free = new Profile(1);
    private final Jobs jobs;
    private final long capacity;
    private int[] firstRange = {};

    UnitIds(Jobs jobs, long capacity) {
        this.jobs = jobs;
        this.capacity = capacity;
    }

    /** Gives a job the lowest free ids. Only a job adopted onto a full machine gets fewer than its width. */
    void assign(int row) {
        int last = begin(row);
        long wanted = jobs.width[row];
        long id = free.earliestFit(0, 1, 1);
        while (wanted > 0 && id < capacity) {
            long end = Math.min(Math.min(id + wanted, capacity), free.firstShortage(id, 1));
            last = append(row, last, id, end);
            wanted -= end - id;
            id = wanted == 0 ? capacity : free.earliestFit(end, 1, 1);
        }
    }

    /** Starts a job's list of ranges, and returns the link to append after. */
    int begin(int row) {
        if (row >= firstRange.length) {
            firstRange = Arrays.copyOf(firstRange, Columns.grown(firstRange.length, row));
        }
        firstRange[row] = Chains.END;
        return Chains.END;
    }

    /** Gives a job the ids in [from, to), free or not, which lie above those that it has. */
    int append(int row, int last, long from, long to) {
        free.overbook(from, to, 1);
        if (last != Chains.END && ranges.to[last] == from) {
            ranges.to[last] = to;
            return last;
        }
        int link = ranges.push(from, to, Chains.END);
        if (last == Chains.END) {
            firstRange[row] = link;
        } else {
            ranges.next[last] = link;
        }
        return link;
    }

    void takeBack(int row) {
        for (int link = firstRange[row]; link != Chains.END; link = ranges.pop(link)) {
            free.release(ranges.from[link], ranges.to[link], 1);
        }
    }

    int firstRange(int row) {
        return firstRange[row];
    }

    void visit(int row, UnitVisitor visitor) {
        for (int link = firstRange[row]; link != Chains.END; link = ranges.next[link]) {
            visitor.range(ranges.from[link], ranges.to[link] - ranges.from[link]);
        }
    }

    boolean holds(int row, int id) {
        int link = firstRange[row];
        while (link != Chains.END && ranges.to[link] <= id) {
            link = ranges.next[link];
        }
        return link != Chains.END && ranges.from[link] <= id;
    }

    int countDown(int row) {
        int count = 0;
        for (int link = firstRange[row]; link != Chains.END && !down.isEmpty(); link = ranges.next[link]) {
            count += down.subSet((int) ranges.from[link], (int) ranges.to[link]).size();
        }
        return count;
    }

    /** Marks a unit down or up, and returns whether that is a change. */
    boolean setDown(int id, boolean isDown) {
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
