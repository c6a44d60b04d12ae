package org.slotwise.engine.placement;

import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.nodes.NodeTable.BLOCK;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongIndirectHeaps;
import org.slotwise.engine.base.Columns;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.nodes.Groups;
import org.slotwise.engine.nodes.NodeTable;
import org.slotwise.engine.nodes.Shape;

/**
 * When the rooms of the nodes first add up to a job's chunks, and for how long they stay so.
 *
 * <p>A search adds up the rooms at its first tick, and stops at once if they suffice. If not, it takes events from a
 * heap: the tick at which a group's room next rises, or at which a block that {@link BlockBounds} had ruled out may have
 * some. Between its events a group's room only falls, so the sum is an upper bound, and is checked when it is enough.
 * The cost is at most one look at each step of each group, and a look at the groups with room for each check.
 */
final class NodeSearch {
    private static final int UNQUEUED = -1;

    private final NodeTable table;
    private final Groups groups;
    private final BlockBounds bounds;

    /** An entry is a group, or the complement of a block, with the tick of its next event. */
    private int[] items = {};

    private long[] events = {};
    private long[] rooms = {};
    private int[] counts = {};
    private int[] heap = {};
    private int[] places = {};
    private int entries;
    private int queued;

    /** The room in each domain, or for a job that is not kept together all of it in the first. */
    private long[] sums = {};

    private final IntArrayList usedDomains = new IntArrayList(0);
    private int sufficientDomains;
    private Shape shape;
    private long length;
    private long latest;

    NodeSearch(NodeTable table, Groups groups, BlockBounds bounds) {
        this.table = table;
        this.groups = groups;
        this.bounds = bounds;
        shape = Shape.blank(table);
    }

    long earliestFit(Shape wanted, long now, long from, long duration, long latestStart) {
        if (addUp(wanted, now, from, duration, latestStart)) {
            return from;
        }
        for (int entry = 0; entry < entries && from < latest; entry++) {
            if (items[entry] >= 0) {
                events[entry] = nextRise(entry, from);
            }
            enqueue(entry);
        }
        while (queued > 0) {
            long tick = events[heap[0]];
            takeEvent(heap[0], tick);
            if (sufficientDomains > 0 && isStillEnough(tick)) {
                return tick;
            }
        }
        return NEVER;
    }

    /**
     * The end, if it is before a horizon, of the longest stay that a job can have on the same nodes from a tick; or
     * NEVER.
     */
    long firstShortage(Shape wanted, long now, long from, long horizon) {
        if (addUp(wanted, now, from, horizon == NEVER ? NEVER : horizon - from, from)) {
            return NEVER;
        }
        begin(wanted, now, 1, horizon - 1);
        for (int block = 0; block < table.blocks(); block++) {
            open(block, from, false);
        }
        for (int entry = 0; entry < entries; entry++) {
            awaitFall(entry, from, horizon);
        }
        long tick = from;
        while (sufficientDomains > 0) {
            int entry = heap[0];
            tick = events[entry];
            setRoom(entry, groups.room(items[entry], shape, from, tick + 1));
            awaitFall(entry, tick, horizon);
        }
        return tick;
    }

    /** After a search at one tick has failed, for a job that is not kept together: the chunks that there is room for. */
    long roomFound() {
        return sums[0];
    }

    /** Returns whether the rooms at a tick suffice. */
    private boolean addUp(Shape wanted, long now, long tick, long duration, long latestStart) {
        begin(wanted, now, duration, latestStart);
        for (int block = 0; block < table.blocks() && sufficientDomains == 0; block++) {
            if (shape.allowed(block) != 0) {
                long bound = bounds.of(shape, block, tick);
                if (bound <= tick) {
                    bound = openOrTighten(block, tick);
                }
                if (bound > tick && bound <= latest) {
                    events[addEntry(~block, 0)] = bound;
                }
            }
        }
        return sufficientDomains > 0;
    }

    /** Returns a later tick at which to look at the block again, if it has no room until then. */
    private long openOrTighten(int block, long tick) {
        int before = entries;
        long bound = open(block, tick, queued == 0) ? tick : bounds.tighten(shape, block);
        entries = bound > tick ? before : entries;
        return bound;
    }

    private void begin(Shape wanted, long now, long duration, long latestStart) {
        while (!usedDomains.isEmpty()) {
            sums[usedDomains.popInt()] = 0;
        }
        sums = Columns.holding(sums, table.domains());
        if (items.length < table.size() + table.blocks()) {
            resize(2 * (table.size() + table.blocks()));
        }
        shape = wanted;
        length = duration;
        latest = Math.min(latestStart, NEVER - 1);
        entries = 0;
        queued = 0;
        sufficientDomains = 0;
        bounds.select(wanted, duration, now);
    }

    /** Adds an entry for each group of a block, or for as many as it takes. Returns whether any has room. */
    private boolean open(int block, long tick, boolean untilEnough) {
        long allowed = shape.allowed(block);
        long end = Ticks.plus(tick, length);
        boolean anyRoom = false;
        for (long rest = groups.freeBy(block, shape, latest);
                rest != 0 && !(untilEnough && sufficientDomains > 0);
                rest &= rest - 1) {
            int group = block * BLOCK + Long.numberOfTrailingZeros(rest);
            int count = Long.bitCount(groups.members(group) & allowed);
            if (count > 0) {
                int entry = addEntry(group, count);
                setRoom(entry, groups.room(group, shape, tick, end));
                anyRoom |= rooms[entry] > 0;
            }
        }
        return anyRoom;
    }

    private void takeEvent(int entry, long tick) {
        if (items[entry] >= 0) {
            lookAgain(entry, tick);
            return;
        }
        int before = entries;
        long bound = openOrTighten(~items[entry], tick);
        events[entry] = bound > tick ? bound : NEVER;
        enqueue(entry);
        for (int added = before; added < entries; added++) {
            events[added] = nextRise(added, tick);
            enqueue(added);
        }
    }

    private boolean isStillEnough(long tick) {
        long end = Ticks.plus(tick, length);
        for (int entry = 0; entry < entries && sufficientDomains > 0; entry++) {
            if (rooms[entry] > 0 && groups.firstShortage(items[entry], shape, rooms[entry], tick, end) != NEVER) {
                lookAgain(entry, tick);
            }
        }
        return sufficientDomains > 0;
    }

    private void lookAgain(int entry, long tick) {
        setRoom(entry, groups.room(items[entry], shape, tick, Ticks.plus(tick, length)));
        events[entry] = nextRise(entry, tick);
        enqueue(entry);
    }

    private long nextRise(int entry, long tick) {
        return groups.earliestFit(items[entry], shape, rooms[entry] + 1, tick, length, latest);
    }

    private void awaitFall(int entry, long tick, long horizon) {
        events[entry] =
                rooms[entry] == 0 ? NEVER : groups.firstShortage(items[entry], shape, rooms[entry], tick, horizon);
        enqueue(entry);
    }

    private int addEntry(int item, int count) {
        items[entries] = item;
        counts[entries] = count;
        rooms[entries] = 0;
        places[entries] = UNQUEUED;
        return entries++;
    }

    private void setRoom(int entry, long room) {
        if (room == rooms[entry]) {
            return;
        }
        int domain = shape.together() ? groups.kind(items[entry]).domain() : 0;
        long before = sums[domain];
        if (before == 0) {
            usedDomains.add(domain);
        }
        sums[domain] += (room - rooms[entry]) * counts[entry];
        sufficientDomains += (sums[domain] >= shape.chunks() ? 1 : 0) - (before >= shape.chunks() ? 1 : 0);
        rooms[entry] = room;
    }

    /** Puts an entry where its event belongs in the heap, or takes it out if that is too late. */
    private void enqueue(int entry) {
        int place = places[entry];
        if (events[entry] <= latest) {
            if (place == UNQUEUED) {
                place = queued++;
            }
            settle(place, entry);
        } else if (place != UNQUEUED) {
            places[entry] = UNQUEUED;
            if (place < --queued) {
                settle(place, heap[queued]);
            }
        }
    }

    private void settle(int place, int entry) {
        heap[place] = entry;
        places[entry] = place;
        LongIndirectHeaps.downHeap(
                events,
                heap,
                places,
                queued,
                LongIndirectHeaps.upHeap(events, heap, places, queued, place, null),
                null);
    }

    private void resize(int size) {
        items = new int[size];
        events = new long[size];
        rooms = new long[size];
        counts = new int[size];
        heap = new int[size];
        places = new int[size];
    }
}
