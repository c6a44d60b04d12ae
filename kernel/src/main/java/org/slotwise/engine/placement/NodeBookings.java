package org.slotwise.engine.placement;

import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.nodes.NodeTable.BLOCK;
import static org.slotwise.engine.nodes.Placements.NOWHERE;

import org.slotwise.engine.base.Machine;
import org.slotwise.engine.base.Ticks;
import org.slotwise.engine.nodes.IdleRoom;
import org.slotwise.engine.nodes.NodeOutages;
import org.slotwise.engine.nodes.NodeTable;
import org.slotwise.engine.nodes.Placements;
import org.slotwise.engine.nodes.RunsByNode;
import org.slotwise.engine.nodes.Shape;
import org.slotwise.engine.nodes.Shapes;
import org.slotwise.engine.nodes.WholeNodes;
import org.slotwise.job.Node;

/** Books jobs on nodes and finds room for them. As with the totals, a booking is not checked and may overbook. */
public final class NodeBookings {
    public final NodeTable table;
    public final Shapes shapes;
    public final Placements placements = new Placements();
    public final RunsByNode runs = new RunsByNode(placements);
    public final NodeOutages outages;
    public final IdleRoom idleRoom;
    public final NearestRoom nearestRoom;
    public final WholeNodes wholeNodes;
    public final ClosedNodes closed;

    private final Calendar calendar;
    private final BlockReader reader;
    private final NodeSearch search;
    private final Picker picker;
    private final PackCost waste;

    // One for intervals from now and one for later ones, so that tests of backfills leave a reservation's answer in
    // place.
    private final RoomFinder roomsNow;
    private final RoomFinder roomsLater;

    private long now;

    public NodeBookings(Machine machine) {
        table = new NodeTable(machine);
        shapes = new Shapes(table);
        calendar = new Calendar(table);
        closed = calendar.closed;
        outages = new NodeOutages(
                table, (node, sign, from, to) -> calendar.takeWhole(node / BLOCK, 1L << node, sign, from, to));
        idleRoom = new IdleRoom(table, outages, placements);
        wholeNodes = new WholeNodes(table, shapes, placements, idleRoom);
        reader = new BlockReader(calendar, table.resources());
        BranchBounds bounds = new BranchBounds(calendar, reader);
        search = new NodeSearch(table, calendar, bounds);
        roomsNow = new RoomFinder(table, calendar, bounds, reader);
        roomsLater = new RoomFinder(table, calendar, bounds, reader);
        nearestRoom = new NearestRoom(table, new StepsAt(calendar), outages, placements);
        waste = new PackCost(table, calendar, reader, runs);
        picker = switch (machine.placement()) {
            case PACK -> new Pack(table, placements, waste, new RoomFinder(table, calendar, bounds, reader));
            case FIRST_FIT -> new FirstFit(placements);
        };
    }

    public void advanceTo(long tick) {
        now = tick;
        calendar.advanceTo(tick);
    }

    public boolean takesFirstNodes() {
        return picker instanceof FirstFit;
    }

    public int add(Node node) {
        int number = table.add(node);
        calendar.resize(number, resource -> 0);
        return number;
    }

    public void remove(int node) {
        table.remove(node);
        calendar.resize(node, table.kind(node)::size);
        outages.setDrained(node, true, now);
    }

    public void update(int node, Node changed) {
        NodeTable.Kind before = table.kind(node);
        table.update(node, changed);
        calendar.resize(node, before::size);
    }

    /** Returns whether that is a change. */
    public boolean setUp(int node, boolean up, long from, long until) {
        return outages.setUp(node, up, now, Math.max(now, from), until);
    }

    /** Books a job on a placement, or with a sign of -1 releases it. */
    public void book(int row, int placement, long start, long end, int sign) {
        for (int part = placement; part != NOWHERE; part = placements.next(part)) {
            placements.setOwner(part, row);
            calendar.take(
                    placements.block(part),
                    placements.nodes(part),
                    shapes.of(row),
                    (long) sign * placements.chunks(part),
                    start,
                    end);
        }
    }

    /** Whether a job's chunks can share nodes or are very many, so that it mostly fits as soon as the totals do. */
    public boolean followsTotals(int row) {
        return shapes.of(row).mostOnNode() > 1 || shapes.of(row).chunks() > BLOCK;
    }

    public long earliestFit(int row, long from, long length, long latestStart) {
        long first = Math.max(now, from);
        if (first > latestStart || first == NEVER) {
            return NEVER;
        }
        if ((first == latestStart || followsTotals(row)) && fitsAt(row, first, length)) {
            return first;
        }
        return first == latestStart ? NEVER : search.earliestFit(shapes.of(row), first, length, latestStart, false);
    }

    /** Whether the shape of {@code row} fits from now for {@code length} ticks. */
    public boolean fitsNow(int row, long length) {
        return fitsAt(row, now, length);
    }

    public boolean fitsAt(int row, long start, long length) {
        return rooms(start)
                .gather(
                        shapes.of(row),
                        shapes.of(row).nodes(),
                        start,
                        Ticks.plus(start, length),
                        picker.blocksToGather());
    }

    public boolean fitsNow(Shape shape, long length) {
        return roomsNow.gather(shape, shape.nodes(), now, Ticks.plus(now, length), 1);
    }

    public boolean everFits(Shape shape, long length) {
        return search.earliestFit(shape, now, length, NEVER, false) != NEVER;
    }

    /** Whether an earlier search has shown that a shape does not fit from now for a length. */
    public boolean isKnownToMiss(Shape shape, long length) {
        shape.select(calendar.misses, shape.nodes());
        return calendar.misses.skip(calendar.first().spanMisses[0], now, shape.chunks(), length, now + 1) > now;
    }

    /** Where a job's longest stay from a tick on any one set of nodes ends, if that is before a horizon; or NEVER. */
    public long firstShortage(int row, long from, long horizon) {
        long first = Math.max(now, from);
        return first >= horizon ? NEVER : rooms(first).firstShortage(shapes.of(row), first, horizon);
    }

    /**
     * Nodes with room for a job over an interval, or NOWHERE.
     *
     * @param pins whether it cannot be evicted, on a machine where jobs evict each other
     */
    public int place(int row, long start, long end, boolean pins, Backfills backfills) {
        waste.select(pins, backfills);
        long from = Math.max(start, now);
        return from >= end ? NOWHERE : picker.pick(rooms(from), shapes.of(row), from, end);
    }

    /** Adds a job that has just started on a placement to the backfills of a pass. */
    public void addTo(Backfills backfills, int row, int placement) {
        Shape shape = shapes.of(row);
        for (int part = placement; part != NOWHERE && !takesFirstNodes(); part = placements.next(part)) {
            backfills.add(
                    placements.block(part),
                    placements.nodes(part),
                    shape.exclusive() ? Calendar.WHOLE_NODE : shape.perChunk(0) * placements.chunks(part));
        }
    }

    /**
     * Frees the placement of a reservation that only jobs which start now must fit around, and returns one with the nodes
     * that it needs to book. For a job of a few chunks those are the ones with a unit free now. For a larger one they are
     * those on which it leaves a unit, and the others become the {@link ClosedNodes}.
     */
    public int trim(int row, int placement, long start) {
        Shape shape = shapes.of(row);
        boolean closes = shape.chunks() > BLOCK;
        closed.clear();
        for (int part = placement; part != NOWHERE; part = placements.next(part)) {
            reader.need.of(Pages.AMOUNTS, closes ? placements.chunks(part) * shape.perChunk(0) + 1 : 1);
            long kept = closes && shape.exclusive()
                    ? 0
                    : seek(part, closes ? start : now).meeting(placements.nodes(part));
            if (closes) {
                closed.add(placements.block(part), placements.nodes(part) & ~kept);
            }
            if (kept != 0) {
                placements.draft(placements.block(part), kept, placements.chunks(part));
            }
        }
        placements.free(placement);
        return placements.finishDraft();
    }

    /** Nodes that could hold a job if they were idle, or NOWHERE. */
    public int placeByForce(int row) {
        return idleRoom.firstFit(shapes.of(row));
    }

    /**
     * The first tick in [from, to) at which a placement lacks room, or NEVER.
     *
     * @param times 1 to ask for room for the job, or 0 to ask where a booking of it that is in place is overbooked
     */
    public long firstShortageOn(int row, int placement, long from, long to, int times) {
        long start = Math.max(now, from);
        long first = to;
        for (int part = placement; part != NOWHERE && start < first; part = placements.next(part)) {
            reader.need.ofBooking(shapes.of(row), (long) times * placements.chunks(part));
            first = Math.min(first, seek(part, start).firstShortage(placements.nodes(part), start, first));
        }
        return first < to ? first : NEVER;
    }

    /** The last pool of which the first part of a placement that is short has too little for a job at a tick. */
    public int shortPoolOn(int row, int placement, long tick) {
        for (int part = placement; part != NOWHERE; part = placements.next(part)) {
            for (int resource = table.resources() - 1; resource >= 0; resource--) {
                long need = shapes.of(row).perChunk(resource) * placements.chunks(part);
                reader.need.of(Pages.AMOUNTS + resource, need);
                if (need > 0 && seek(part, tick).meeting(placements.nodes(part)) != placements.nodes(part)) {
                    return table.pool(resource);
                }
            }
        }
        return 0;
    }

    /** The earliest start from a tick on at which a job fits on a placement, or NEVER. */
    public long earliestFitOn(int row, int placement, long from, long length) {
        long start = Math.max(now, from);
        for (long shortage;
                start != NEVER
                        && (shortage = firstShortageOn(row, placement, start, Ticks.plus(start, length), 1))
                                != NEVER; ) {
            start = shortage;
            for (int part = placement; part != NOWHERE && start != NEVER; part = placements.next(part)) {
                reader.need.ofBooking(shapes.of(row), placements.chunks(part));
                start = seek(part, start).firstChance(placements.nodes(part), start);
            }
        }
        return start;
    }

    /**
     * False if a job cannot run in the tick before {@code start} with a chunk on one of its own nodes. If none of those
     * has room, the count of releases is stored with the placement, and the next call reads only the nodes that have
     * had a release since. That saves a fifth of a compression on a real log.
     */
    public boolean maySlide(int row, int placement, long start) {
        for (int part = placement; part != NOWHERE; part = placements.next(part)) {
            long released =
                    calendar.releasedSince(placements.block(part), placements.nodes(part), placements.note(placement));
            if (released != 0) {
                reader.need.ofChunk(shapes.of(row));
                if (seek(part, start - 1).meeting(released) != 0) {
                    return shapes.of(row).chunks() == 1 || followsTotals(row) || fitsAt(row, start - 1, 1);
                }
            }
        }
        placements.setNote(placement, calendar.releases());
        return false;
    }

    /** Whether earlier searches have shown that a job has no fit on nodes that starts in [from, to). */
    public boolean isKnownToMiss(int row, long from, long to, long length) {
        return search.isKnownToMiss(shapes.of(row), from, to, length);
    }

    /**
     * The earliest fit before {@code old}, for a job that is known to have none before {@code first}. Unless the job is
     * very wide the search begins at {@code from}, so that the miss which it stores serves the next job too.
     */
    public long searchBefore(int row, long from, long first, long old, long length) {
        Shape shape = shapes.of(row);
        return search.earliestFit(shape, shape.chunks() > BLOCK ? first : from, length, old - 1, true);
    }

    /** Whether a placement meets a job's terms, whatever is booked. */
    public boolean meetsTerms(int row, int placement) {
        Shape shape = shapes.of(row);
        int domain = kindOfFirst(placement, placements.nodes(placement)).domain();
        for (int part = placement; part != NOWHERE; part = placements.next(part)) {
            for (long rest = placements.nodes(part); rest != 0; rest &= rest - 1) {
                NodeTable.Kind kind = kindOfFirst(part, rest);
                if ((shape.asked(placements.block(part)) & Long.lowestOneBit(rest)) == 0
                        || shape.roomOnIdle(kind) < placements.chunks(part)
                        || (shape.together() && kind.domain() != domain)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Whether a placement has a node that a job could use. */
    public boolean suitsSomeOf(int row, int placement) {
        Shape shape = shapes.of(row);
        for (int part = placement; part != NOWHERE; part = placements.next(part)) {
            for (long rest = placements.nodes(part) & shape.allowed(placements.block(part));
                    rest != 0;
                    rest &= rest - 1) {
                if (shape.roomOnIdle(kindOfFirst(part, rest)) > 0) {
                    return true;
                }
            }
        }
        return false;
    }

    private RoomFinder rooms(long start) {
        return start == now ? roomsNow : roomsLater;
    }

    private BlockReader seek(int part, long tick) {
        reader.seek(calendar.periodAt(tick), placements.block(part), tick);
        return reader;
    }

    private NodeTable.Kind kindOfFirst(int part, long nodes) {
        return table.kind(placements.block(part) * BLOCK + Long.numberOfTrailingZeros(nodes));
    }
}
