package org.slotwise.engine.plan;

import static org.slotwise.engine.base.Ticks.NEVER;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.slotwise.engine.base.Columns;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.jobs.RowHeap;

/**
 * The planned jobs that compression may move, by planned start and then rank. Each is whole; one with no possible
 * start is last, at NEVER. It shows the plan as last committed.
 */
public final class MovableSlots {
    /*
     * Compression reads nearly every job and moves few, and most of those keep their place in the order. So the jobs
     * are entries in sorted parallel arrays that hold all that a visit needs. Between compressions nothing shifts: a
     * job that leaves is only marked as gone, and one that comes waits in a heap of newcomers. Settling then closes the
     * gaps and merges the newcomers, touching nothing before the first of either.
     */

    /** The entries are {@code [head, end)}. The first is never gone, and once they are settled none is. */
    private long[] start = {};

    private long[] length = {};
    private int[] width = {};
    private int[] row = {};
    private int head;
    private int end;

    public final RowHeap newcomers;

    private final JobTable jobs;
    private final Slots slots;
    private final Windows windows;
    private final StartOrder order;
    private final IntArrayList incoming = new IntArrayList(0);
    private boolean[] hasEntry = {};
    private int gone;
    private int guaranteed;

    /** How many newcomers have come that are not known to be at their earliest fit. */
    private long unverified;

    private long departures;
    /** No entry has ever had a later earliest time. */
    private long lastEarliest;

    private long[] shortest = {};
    private int narrowest = Integer.MAX_VALUE;

    MovableSlots(JobTable jobs, Slots slots, Windows windows) {
        this.windows = windows;
        this.slots = slots;
        this.jobs = jobs;
        newcomers = new RowHeap(jobs);
        order = new StartOrder(jobs, slots);
    }

    public long start(int entry) {
        return start[entry];
    }

    public long length(int entry) {
        return length[entry];
    }

    public int width(int entry) {
        return width[entry];
    }

    public int row(int entry) {
        return row[entry];
    }

    /** The first tick from this one at which a job's terms and prerequisites let it start. Mostly that needs no look at its row. */
    public long earliest(int entry, long from) {
        boolean isFree = lastEarliest <= from
                && (windows.graph().isEmpty() || !windows.graph().waits(row[entry]));
        return isFree ? from : Math.max(from, windows.readyAt(row[entry]));
    }

    public int firstEntry() {
        return head;
    }

    public int size() {
        return end - head - gone + newcomers.size();
    }

    /** Whether any job here is a guaranteed one, which is so only if its guarantee is broken. */
    public boolean hasGuaranteed() {
        return guaranteed > 0;
    }

    public int first() {
        return precedesNewcomers(head) ? row[head] : newcomers.first();
    }

    public long firstStart() {
        return Math.min(head < end ? start[head] : NEVER, newcomers.firstTime());
    }

    /** Adds a job, or moves it to another start. */
    public void put(int job, long time) {
        remove(job);
        newcomers.put(job, time);
        unverified++;
        guaranteed += jobs.isBestEffort(job) ? 0 : 1;
    }

    /** Records that the job which was last put here is at its earliest fit. */
    public void markNewcomerAtEarliestFit() {
        unverified--;
    }

    /**
     * Returns whether a job that may not be at its earliest fit has been added since the last call, and resets that.
     */
    public boolean takeUnverifiedNewcomers() {
        boolean any = unverified > 0;
        unverified = 0;
        return any;
    }

    /** Removes a job if it is here. */
    public void remove(int job) {
        int before = size();
        if (job < hasEntry.length && hasEntry[job]) {
            hasEntry[job] = false;
            departures++;
            for (gone++; head < end && !hasEntry[row[head]]; head++) {
                gone--;
            }
        } else {
            newcomers.remove(job);
        }
        if (guaranteed > 0 && !jobs.isBestEffort(job)) {
            guaranteed -= before - size();
        }
    }

    /** Lists all the jobs, in the order of the starts that they have in the trial under way. */
    public void listAll(IntArrayList rows) {
        rows.clear();
        for (int entry = head; entry < end; entry++) {
            if (hasEntry[row[entry]]) {
                rows.add(row[entry]);
            }
        }
        newcomers.addAllTo(rows);
        order.sort(rows);
    }

    /** Lists those of some jobs that are here, in the same order. */
    public void listAmong(IntArrayList some, IntArrayList rows) {
        rows.clear();
        for (int i = 0; i < some.size(); i++) {
            int job = some.getInt(i);
            if (newcomers.contains(job) || (job < hasEntry.length && hasEntry[job])) {
                rows.add(job);
            }
        }
        order.sort(rows);
    }

    /** Lists the first {@code count} jobs. No trial may have moved any. */
    public void listFirst(int count, IntArrayList rows) {
        rows.clear();
        int wanted = Math.min(count, size());
        for (int entry = head; rows.size() < wanted; ) {
            if (entry < end && !hasEntry[row[entry]]) {
                entry++;
            } else if (precedesNewcomers(entry)) {
                rows.add(row[entry++]);
            } else {
                rows.add(newcomers.first());
                incoming.add(newcomers.first());
                newcomers.remove(newcomers.first());
            }
        }
        while (!incoming.isEmpty()) {
            int job = incoming.popInt();
            newcomers.put(job, slots.start(job));
        }
    }

    /** Makes the entries exactly the jobs, in order. */
    private void settle() {
        newcomers.addAllTo(incoming);
        newcomers.clear();
        settleEntries();
    }

    /**
     * Makes the entries exactly the first {@code count} jobs, and leaves the rest in the heap. No trial may be under
     * way.
     */
    public void settleFirst(int count) {
        if (size() <= count) {
            settle();
            return;
        }
        settleEntries();
        for (int taken = 0;
                taken < count
                        && newcomers.size() > 0
                        && (end - head + taken < count || (head < end && !precedesNewcomers(end - 1)));
                taken++) {
            incoming.add(newcomers.first());
            newcomers.remove(newcomers.first());
        }
        settleEntries();
        while (end - head > count) {
            hasEntry[row[--end]] = false;
            newcomers.put(row[end], start[end]);
            departures++;
        }
    }

    /** Puts the entries that have moved into their places, and leaves the newcomers alone. */
    public void settleEntries() {
        if (gone > 0) {
            closeGaps();
        }
        if (!incoming.isEmpty()) {
            order.sort(incoming);
            mergeIncoming();
        }
    }

    /**
     * By a width's leading zeros, a lower bound on the lengths of the entries whose widths have at least as many. It is
     * made exact again whenever a good part of them has left.
     */
    public long[] shortest() {
        if (departures > (end - head) / 8) {
            departures = 0;
            Arrays.fill(shortest, NEVER);
            narrowest = Integer.MAX_VALUE;
            for (int entry = head; entry < end; entry++) {
                noteLength(entry);
            }
        }
        return shortest;
    }

    /** A lower bound on the widths of the entries, which {@link #shortest} makes exact. */
    public int narrowest() {
        return narrowest;
    }

    private void noteLength(int entry) {
        narrowest = Math.min(narrowest, width[entry]);
        int zeros = Integer.numberOfLeadingZeros(width[entry]);
        for (; zeros > 0 && shortest[zeros] > length[entry]; zeros--) {
            shortest[zeros] = length[entry];
        }
    }

    /** Whether about three in four jobs start before a tick. */
    public boolean mostStartBefore(long tick) {
        return head < end && start[end - 1 - (end - head) / 4] < tick;
    }

    /** The first entry that starts after a tick. */
    public int firstAfter(long tick) {
        return head == end || start[head] > tick ? head : placeOf(tick, Long.MAX_VALUE, end);
    }

    /**
     * The first entry after {@code entry} that differs from it in start, width or length, but at most {@code limit}.
     */
    public int endOfLike(int entry, int limit) {
        int next = entry + 1;
        while (next < limit && isLike(next, entry)) {
            next++;
        }
        return next;
    }

    private boolean isLike(int a, int b) {
        return start[a] == start[b] && width[a] == width[b] && length[a] == length[b];
    }

    /** How many equal jobs from {@code entry} on can start at {@code time}, where {@code room} units are free. */
    public int batchSize(int entry, long time, long room) {
        int count = 1;
        long left = room - width[entry];
        for (int next = entry + 1; left >= width[entry] && next < end; next++, count++) {
            if (!isLike(next, entry)
                    || earliest(next, time) > time
                    || !windows.bookings().unitsDecide(row[next])) {
                break;
            }
            left -= width[entry];
        }
        return count;
    }

    /** Gives a job an earlier start, and its entry its place at once. Returns how many entries it has passed. */
    public int moveUp(int entry, long time) {
        int job = row[entry];
        setSlot(entry, time);
        int place = entry == head || start[entry - 1] < time ? entry : placeOf(time, jobs.rank(job), entry);
        if (place < entry) {
            long jobLength = length[entry];
            int jobWidth = width[entry];
            shift(place, place + 1, entry - place);
            length[place] = jobLength;
            width[place] = jobWidth;
            row[place] = job;
        }
        start[place] = time;
        return entry - place;
    }

    /** Gives a job an earlier start, and leaves finding its place to the {@link #settleEntries} that must follow. */
    public void moveUpLater(int entry, long time, int placement) {
        slots.setPlacement(row[entry], placement);
        setSlot(entry, time);
        hasEntry[row[entry]] = false;
        gone++;
        incoming.add(row[entry]);
    }

    private void setSlot(int entry, long time) {
        slots.setFirst(row[entry], time, Ticks.plus(time, length[entry]));
    }

    private boolean precedesNewcomers(int entry) {
        return entry < end
                && (newcomers.size() == 0 || precedes(entry, newcomers.firstTime(), jobs.rank(newcomers.first())));
    }

    private boolean precedes(int entry, long time, long rank) {
        return start[entry] < time || (start[entry] == time && jobs.rank(row[entry]) < rank);
    }

    /** Where a job belongs among the entries before {@code limit}. It gallops back, since that is mostly near. */
    private int placeOf(long time, long rank, int limit) {
        int high = limit;
        int low = limit - 1;
        for (int stride = 2; low >= head && !precedes(low, time, rank); stride *= 2) {
            high = low;
            low = Math.max(low - stride, head - 1);
        }
        while (high - low > 1) {
            int middle = (low + high) >>> 1;
            if (precedes(middle, time, rank)) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return high;
    }

    private void closeGaps() {
        int kept = end;
        while (gone > 0) {
            gone -= hasEntry[row[--kept]] ? 0 : 1;
        }
        for (int entry = kept; entry < end; entry++) {
            if (hasEntry[row[entry]]) {
                start[kept] = start[entry];
                length[kept] = length[entry];
                width[kept] = width[entry];
                row[kept++] = row[entry];
            }
        }
        end = kept;
    }

    private void mergeIncoming() {
        makeRoom(incoming.size());
        int unmerged = end;
        end += incoming.size();
        while (!incoming.isEmpty()) {
            int job = incoming.popInt();
            int place = unmerged == head ? head : placeOf(slots.start(job), jobs.rank(job), unmerged);
            int entry = place + incoming.size();
            if (place < unmerged) {
                shift(place, entry + 1, unmerged - place);
                unmerged = place;
            }
            start[entry] = slots.start(job);
            length[entry] = jobs.length(job);
            width[entry] = jobs.width(job);
            noteLength(entry);
            lastEarliest = Math.max(lastEarliest, jobs.earliest(job));
            row[entry] = job;
            hasEntry[job] = true;
        }
    }

    private void makeRoom(int count) {
        if (shortest.length == 0) {
            shortest = new long[Integer.SIZE];
            Arrays.fill(shortest, NEVER);
        }
        hasEntry = Columns.holding(hasEntry, jobs.rows() - 1);
        if (end + count <= row.length) {
            return;
        }
        shift(head, 0, end - head);
        end -= head;
        head = 0;
        int wanted = end + count + (end + count) / 8;
        if (wanted > row.length) {
            int size = Columns.grown(row.length, wanted);
            start = Arrays.copyOf(start, size);
            length = Arrays.copyOf(length, size);
            width = Arrays.copyOf(width, size);
            row = Arrays.copyOf(row, size);
        }
    }

    private void shift(int from, int to, int count) {
        System.arraycopy(start, from, start, to, count);
        System.arraycopy(length, from, length, to, count);
        System.arraycopy(width, from, width, to, count);
        System.arraycopy(row, from, row, to, count);
    }
}
