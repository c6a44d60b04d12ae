package org.slotwise.engine.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slotwise.engine.base.Ticks.NEVER;
import static org.slotwise.engine.nodes.Placements.NOWHERE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slotwise.engine.base.Machine;
import org.slotwise.engine.base.Timing;
import org.slotwise.job.Node;
import org.slotwise.job.NodePlacement;
import org.slotwise.job.Request;

/** Plans that are deep enough for many periods, or wide enough for a tree of blocks, beside a table of every node and tick. */
class CalendarTest {
    private static final int DOMAINS = 3;
    private static final int LONGEST = 24;

    private record Booking(int row, Request job, int placement, int start, int end) {}

    private final List<Node> nodes = new ArrayList<>();
    private final List<Booking> booked = new ArrayList<>();
    private SplittableRandom random;
    private NodeBookings bookings;
    private int now;

    /** By node and tick: the units and GPUs that are held, and the bookings of the whole node. */
    private int[][][] held;

    @ParameterizedTest
    @CsvSource({
        "20, 4000, FIRST_FIT",
        "130, 5000, FIRST_FIT",
        "130, 4000, PACK",
        "600, 7000, PACK",
        "600, 5000, FIRST_FIT"
    })
    void everyAnswerIsThatOfTheTable(int count, int calls, NodePlacement placement) {
        random = new SplittableRandom(Long.getLong("slotwise.seed", 1) + count);
        bookings =
                new NodeBookings(new Machine(List.of(1L, 1L), new Timing(0, 1, 0, 0, false), 0, false, 3, placement));
        held = new int[count][400 + 150 * calls / count][3];
        while (nodes.size() < count - 3) {
            addNode();
        }
        int waited = 0;
        for (int row = 0; row < calls; row++) {
            waited += book(row) ? 1 : 0;
            if (random.nextInt(4) == 0 && !booked.isEmpty()) {
                change(booked.remove(random.nextInt(booked.size())), -1);
            }
            if (random.nextInt(count) == 0) {
                now += random.nextInt(12);
                bookings.advanceTo(now);
            }
            if (random.nextInt(1000) == 0 && nodes.size() < count) {
                addNode();
            }
        }
        assertThat(waited).isGreaterThan(calls / 4);

        // On the larger machines this is enough releases in a row to drop all misses.
        booked.sort(Comparator.comparingInt(Booking::start));
        while (booked.size() > calls / 20) {
            change(booked.remove(booked.size() - 1), -1);
        }
        for (int row = calls; row < calls + 300; row++) {
            book(row);
        }
    }

    private void addNode() {
        Node node = Node.of("n" + nodes.size(), 4L << random.nextInt(2))
                .withPool(1, random.nextInt(3) == 0 ? 2 : 0)
                .withLabels(random.nextBoolean() ? "a" : "b")
                .withDomain("d" + nodes.size() % DOMAINS);
        nodes.add(node);
        bookings.add(node);
    }

    /** Returns whether the job was booked for later than it asked. */
    private boolean book(int row) {
        int chunks = random.nextInt(3) > 0 ? 1 : 2 + random.nextInt(random.nextInt(30) == 0 ? 90 : 6);
        Request job = new Request()
                .chunks(chunks)
                .width(chunks * (1L + random.nextInt(6)))
                .need(1, random.nextInt(6) == 0 ? chunks : 0)
                .spread(random.nextBoolean())
                .together(random.nextInt(5) == 0)
                .exclusive(random.nextInt(8) == 0)
                .where(random.nextInt(5) == 0 ? "a" : "");
        bookings.shapes.open(row, job);
        if (bookings.idleRoom.onPresent(bookings.shapes.of(row)) < chunks) {
            return false;
        }
        int length = 1 + random.nextInt(LONGEST);
        int from = now + (random.nextInt(4) == 0 ? random.nextInt(60) : 0);
        int start = from;
        while (!fits(job, start, start + length)) {
            start++;
        }
        long latest = random.nextBoolean() ? NEVER : from + random.nextLong(2L * (start - from) + 1);
        assertThat(bookings.earliestFit(row, from, length, latest)).isEqualTo(start <= latest ? start : NEVER);
        assertThat(bookings.isKnownToMiss(row, from, start + 1L, length)).isFalse();
        assertThat(bookings.fitsNow(row, length)).isEqualTo(fits(job, now, now + length));
        if (row % 8 == 0) {
            checkLongestStay(row, job, start, start + length);
        }
        int placement = bookings.place(row, start, start + length, false, new Backfills());
        assertThat(placement).isNotEqualTo(NOWHERE);
        assertThat(bookings.meetsTerms(row, placement)).isTrue();
        int first = start;
        bookings.placements.visit(
                placement,
                (node, some) ->
                        assertThat(room(job, node, first, first + length)).isGreaterThanOrEqualTo(some));
        booked.add(new Booking(row, job, placement, start, start + length));
        change(booked.get(booked.size() - 1), 1);
        return start > from;
    }

    private void checkLongestStay(int row, Request job, int start, int atLeast) {
        int horizon = start + 2 * LONGEST;
        int end = atLeast;
        while (end < horizon && fits(job, start, end + 1)) {
            end++;
        }
        assertThat(bookings.firstShortage(row, start, horizon)).isEqualTo(end == horizon ? NEVER : end);
    }

    private void change(Booking booking, int sign) {
        Request job = booking.job();
        bookings.book(booking.row(), booking.placement(), booking.start(), booking.end(), sign);
        bookings.placements.visit(booking.placement(), (node, chunks) -> {
            for (int tick = booking.start(); tick < booking.end(); tick++) {
                held[node][tick][0] += sign * chunks * (int) (job.width() / job.chunks());
                held[node][tick][1] += sign * chunks * (int) (job.need(1) / job.chunks());
                held[node][tick][2] += job.exclusive() ? sign : 0;
            }
        });
    }

    private boolean fits(Request job, int from, int to) {
        long[] rooms = new long[DOMAINS];
        for (int node = 0; node < nodes.size(); node++) {
            rooms[job.together() ? node % DOMAINS : 0] += room(job, node, from, to);
        }
        return Arrays.stream(rooms).anyMatch(room -> room >= job.chunks());
    }

    private long room(Request job, int node, int from, int to) {
        Node its = nodes.get(node);
        long room = !job.where().isEmpty() && !its.labels().contains(job.where()) ? 0 : job.spread() ? 1 : job.chunks();
        for (int tick = from; tick < to && room > 0; tick++) {
            int[] here = held[node][tick];
            boolean isTaken = here[2] > 0 || (job.exclusive() && here[0] > 0);
            room = isTaken ? 0 : Math.min(room, (its.units() - here[0]) * job.chunks() / job.width());
            room = job.need(1) == 0 ? room : Math.min(room, its.amount(1) - here[1]);
        }
        return room;
    }
}
