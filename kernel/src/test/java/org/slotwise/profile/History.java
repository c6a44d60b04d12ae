package org.slotwise.profile;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.slotwise.profile.Profile.NEVER;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/** A seeded run of random calls on a profile and on its model, which must agree after each. */
final class History {
    enum Reached {
        SPLIT,
        MERGED_STEPS,
        LEAF_MERGED_AWAY,
        LEAF_FORGOTTEN,
        THREE_LEVELS,
        LOST_LEVEL,
        GATHERED,
        CLASSES_FULL,
        NEGATIVE_FREE,
        REFUSED_BOOK,
        REFUSED_OVERBOOK,
        REFUSED_RELEASE,
        SATURATED_END,
        NO_FIT
    }

    private record Booking(long start, long end, long width) {}

    final Set<Reached> reached = EnumSet.noneOf(Reached.class);

    private final Profile profile;
    private final MapProfile model;
    private final SplittableRandom random;
    private final List<Booking> bookings = new ArrayList<>();
    private final long capacity;
    private final long longest;

    History(Shape shape, long capacity, long origin, long longest, long seed) {
        this.capacity = capacity;
        this.longest = longest;
        profile = new Profile(capacity, shape);
        model = new MapProfile(capacity);
        random = new SplittableRandom(seed);
        profile.forgetBefore(origin);
        model.forgetBefore(origin);
    }

    /** Grows the plan, churns it and drains it, {@code calls} times each. */
    void run(int calls) {
        for (int releasePercent : new int[] {10, 45, 85}) {
            for (int call = 0; call < calls; call++) {
                change(releasePercent);
                query();
                if (random.nextInt(calls) < 10) {
                    compareWhole();
                }
            }
            compareWhole();
            if (random.nextInt(10) == 0) {
                profile.clear();
                model.clear();
                bookings.clear();
            }
        }
    }

    private void change(int releasePercent) {
        Tree tree = profile.tree();
        int leaves = TreeCheck.leaves(tree);
        int height = tree.height;
        int breakpoints = profile.breakpoints();
        boolean forgets = random.nextInt(100) < 3;
        if (forgets) {
            forget();
        } else if (random.nextInt(100) < 1) {
            spanThePlan();
        } else if (random.nextInt(100) < 6) {
            changeBlindly();
        } else if (random.nextInt(100) < releasePercent) {
            releaseBooking();
        } else {
            bookAtEarliestFit();
        }
        assertEquals(model.steps.size(), profile.breakpoints(), "breakpoints");
        int growth = TreeCheck.leaves(tree) - leaves;
        note(Reached.SPLIT, growth > 0);
        note(forgets ? Reached.LEAF_FORGOTTEN : Reached.LEAF_MERGED_AWAY, growth < 0 && tree.height > 0);
        note(Reached.MERGED_STEPS, !forgets && profile.breakpoints() < breakpoints);
        note(Reached.THREE_LEVELS, tree.height >= 2);
        note(tree.height == 0 ? Reached.GATHERED : Reached.LOST_LEVEL, tree.height < height);
        note(Reached.CLASSES_FULL, tree.nodes.classes.isFull());
    }

    private void forget() {
        long tick = Math.min(random.nextInt(40) == 0 ? tick() : plus(model.origin(), duration() / 4), NEVER - 1);
        if (tick < NEVER - 1 || random.nextInt(20) == 0) {
            profile.forgetBefore(tick);
            model.forgetBefore(tick);
        }
    }

    private void bookAtEarliestFit() {
        long from = random.nextInt(4) == 0 ? tick() : 0;
        long width = width();
        long duration = duration();
        long start = profile.earliestFit(from, width, duration);
        assertEquals(model.earliestFit(from, width, duration), start, "earliest fit");
        note(Reached.NO_FIT, start == NEVER);
        if (start != NEVER) {
            note(Reached.SATURATED_END, plus(start, duration) == NEVER);
            book(new Booking(start, plus(start, duration), width));
        }
    }

    private void releaseBooking() {
        if (bookings.isEmpty()) {
            return;
        }
        Booking booking = bookings.remove(random.nextInt(bookings.size()));
        long cut = random.nextInt(5) == 0 ? random.nextLong(booking.start, booking.end) : booking.start;
        release(new Booking(cut, booking.end, booking.width));
        if (cut > booking.start) {
            bookings.add(new Booking(booking.start, cut, booking.width));
        }
    }

    /** Books and releases one long job twice, with searches between. */
    private void spanThePlan() {
        long start = Math.min(plus(model.origin(), random.nextInt(2) * duration()), NEVER - 1);
        long end = Math.max(start + 1, random.nextBoolean() ? NEVER : model.steps.lastKey() - duration());
        Booking booking = new Booking(start, end, random.nextBoolean() ? 1 : width());
        for (int round = 0; round < 2; round++) {
            overbook(booking);
            query();
        }
    }

    private void changeBlindly() {
        long start = random.nextInt(4) == 0 ? model.origin() : Math.min(tick(), NEVER - 1);
        long end = random.nextBoolean() ? plus(start, duration()) : Math.max(start + 1, tick());
        Booking booking = new Booking(start, end, random.nextBoolean() ? 1 : width());
        switch (random.nextInt(4)) {
            case 0 -> book(booking);
            case 1 -> release(booking);
            case 2 -> overbook(booking);
            default -> overbook(new Booking(start, end, random.nextLong(1, 2 * capacity + 2)));
        }
    }

    private void book(Booking b) {
        boolean allowed = model.add(b.start, b.end, -b.width, 0);
        if (call(allowed, Reached.REFUSED_BOOK, () -> profile.book(b.start, b.end, b.width))) {
            bookings.add(b);
        }
    }

    private void overbook(Booking b) {
        boolean allowed = model.add(b.start, b.end, -b.width, -Integer.MAX_VALUE);
        if (call(allowed, Reached.REFUSED_OVERBOOK, () -> profile.overbook(b.start, b.end, b.width))) {
            note(Reached.NEGATIVE_FREE, model.freeAt(b.start) < 0);
            query();
            if (random.nextInt(10) == 0) {
                TreeCheck.verify(profile.tree(), model);
            }
            if (random.nextInt(4) == 0) {
                bookings.add(b);
            } else {
                release(b);
            }
        }
    }

    private void release(Booking b) {
        boolean allowed = model.add(b.start, b.end, b.width, Long.MIN_VALUE);
        if (call(allowed, Reached.REFUSED_RELEASE, () -> profile.release(b.start, b.end, b.width))
                && random.nextBoolean()) {
            searchWhereTheCursorIs(b);
        }
    }

    /** What a release leaves pending above the cursor shows only to a search that starts there. */
    private void searchWhereTheCursorIs(Booking released) {
        long width = Math.max(1, model.leastFree(released.start, released.end));
        long duration = released.end - released.start;
        assertEquals(
                model.earliestFit(released.start, width, duration),
                profile.earliestFit(released.start, width, duration),
                "fit in the time just released");
    }

    private boolean call(boolean allowed, Reached refusal, Runnable change) {
        if (allowed) {
            change.run();
        } else {
            assertThrows(IllegalStateException.class, change::run);
            reached.add(refusal);
        }
        return allowed;
    }

    private void query() {
        long tick = tick();
        long width = random.nextInt(10) == 0 ? 0 : width();
        switch (random.nextInt(8)) {
            case 0 -> assertEquals(model.freeAt(tick), profile.freeAt(tick), "free at");
            case 1 -> assertEquals(model.nextBreakpoint(tick), profile.nextBreakpoint(tick), "next breakpoint");
            case 2 -> assertEquals(model.firstShortage(tick, width), profile.firstShortage(tick, width), "shortage");
            case 3 -> assertEquals(model.freeSince(tick, width), profile.freeSince(tick, width), "free since");
            case 4 -> {
                long end = Math.max(tick, tick());
                assertEquals(model.leastFree(tick, end), profile.leastFree(tick, end), "least free");
            }
            default -> {
                long from = random.nextBoolean() ? 0 : tick;
                long duration = random.nextInt(20) == 0 ? NEVER : duration();
                long fit = model.earliestFit(from, width, duration);
                long latest = random.nextBoolean() ? tick() : fit - random.nextInt(2);
                assertEquals(fit <= latest ? fit : NEVER, profile.earliestFit(from, width, duration, latest), "fit");
            }
        }
    }

    private void compareWhole() {
        TreeCheck.verify(profile.tree(), model);
        long tick = profile.origin();
        for (var step : model.steps.entrySet()) {
            assertEquals(step.getKey(), tick, "breakpoint");
            assertEquals(step.getValue(), profile.freeAt(tick), "free units");
            tick = profile.nextBreakpoint(tick);
        }
        assertEquals(NEVER, tick, "end of the walk");
        if (random.nextInt(10) == 0) {
            long[] ticks = new long[profile.breakpoints()];
            long[] free = new long[ticks.length];
            int count = profile.getSteps(ticks, free);
            profile.clear();
            profile.setSteps(ticks, free, count);
            compareWhole();
        }
    }

    /** Returns a tick in or around the plan, most often on a breakpoint or next to one. */
    private long tick() {
        long tick = random.nextLong(Math.max(0, model.origin() - 2), plus(model.steps.lastKey(), longest));
        return switch (random.nextInt(4)) {
            case 0 -> tick;
            case 1 -> model.nextBreakpoint(tick) - 1;
            default -> model.nextBreakpoint(tick);
        };
    }

    private long width() {
        return 1 + random.nextLong(Math.max(1, capacity >> random.nextInt(6)));
    }

    private long duration() {
        return 1 + random.nextLong(longest);
    }

    private void note(Reached what, boolean happened) {
        if (happened) {
            reached.add(what);
        }
    }

    private static long plus(long tick, long duration) {
        return duration > NEVER - tick ? NEVER : tick + duration;
    }
}
