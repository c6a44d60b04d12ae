package org.slotwise.cloud;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongHeapIndirectPriorityQueue;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.slotwise.Policy;
import org.slotwise.Scheduler;
import org.slotwise.cloud.Decision.Booking;
import org.slotwise.job.Kind;
import org.slotwise.job.Listener;
import org.slotwise.job.Preemption;
import org.slotwise.job.Quote;
import org.slotwise.job.Request;
import org.slotwise.job.UnitVisitor;
import org.slotwise.util.Require;

/**
 * Sends each job to the VM that suits its deadline and budget best. Every VM has its own {@linkplain
 * Policy#conservative conservative} scheduler, so a job keeps to its quote or its deadline. Drive it as one {@link Scheduler}: advance,
 * finish and cancel, submit, dispatch.
 *
 * <p>A job's limit is work at speed 1. On a VM it lasts {@link Datacenter#ticksFor} that work, and costs price x width x
 * those ticks. A best-effort job is accepted only with a promise that meets its deadline, and so is never made
 * preemptible. Not thread-safe; a submission allocates.
 */
public final class MetaScheduler {
    private final Goal goal;
    private final Datacenter[] datacenters;
    private final int[] datacenterOf;
    private final int[] cores;
    private final Listener listener;
    private final Int2ObjectMap<Scheduler> schedulers = new Int2ObjectOpenHashMap<>();
    private final long[] nextEvents;
    private final LongHeapIndirectPriorityQueue vmsByNextEvent;
    private final Request local = new Request();
    private long now;
    private boolean dispatching;

    /**
     * Creates idle VMs at tick 0. O(VMs).
     *
     * @param vms the VMs; of equal quotes, the first in this list is taken
     * @param listener hears the orders of all VMs, and may not change this meta-scheduler. Handles repeat between VMs,
     *     so tell jobs apart by their tags
     */
    public MetaScheduler(List<Placement> vms, Goal goal, Listener listener) {
        this.goal = Objects.requireNonNull(goal, "goal");
        this.listener = Objects.requireNonNull(listener, "listener");
        datacenters = vms.stream().map(vm -> vm.host().datacenter()).distinct().toArray(Datacenter[]::new);
        Map<Datacenter, Integer> indexes = new HashMap<>();
        datacenterOf = vms.stream()
                .mapToInt(vm -> indexes.computeIfAbsent(vm.host().datacenter(), first -> indexes.size()))
                .toArray();
        cores = vms.stream().mapToInt(placement -> placement.vm().cores()).toArray();
        nextEvents = new long[cores.length];
        vmsByNextEvent = new LongHeapIndirectPriorityQueue(nextEvents);
    }

    /** Moves the clock to a tick that is not in the past and not {@link Scheduler#NEVER}. Starts nothing. O(1). */
    public void advanceTo(long tick) {
        requireOutsideListener();
        now = Require.range(tick, now, Scheduler.NEVER - 1, "the time");
    }

    /**
     * Books a job on the best VM and returns a {@link Decision.Booking}; or changes nothing and returns a {@link
     * Decision.Rejection}. Costs at most one quote from each VM that has enough cores.
     *
     * @param request only its width, limit, earliest time, deadline, kind and tag are used, and for a deadline job its
     *     preemption
     * @param budget the most that it may cost
     * @throws IllegalArgumentException if the request is unlimited, and so has no price, or needs a further pool
     */
    public Decision submit(Request request, BigDecimal budget) {
        return submit(request, new Auction(goal, request.deadline(), Objects.requireNonNull(budget, "budget")));
    }

    /** As {@link #submit(Request, BigDecimal)}, at any cost. */
    public Decision submit(Request request) {
        return submit(request, new Auction(goal, request.deadline(), null));
    }

    private Decision submit(Request request, Auction auction) {
        requireOutsideListener();
        Require.that(request.limit() != Request.UNLIMITED, "a job needs a limit to be priced");
        Require.that(request.lastPool() == 0, "a VM has cores and no further pool");
        collectQuotes(request, auction);
        Auction.Bid winner = auction.winner();
        if (winner == null) {
            return auction.rejection();
        }
        int vm = winner.vm();
        long job = current(vm).submit(onVm(request, datacenters[datacenterOf[vm]].ticksFor(request.limit())));
        noteNextEvent(vm);
        return new Booking(vm, job, winner.quote().start(), winner.quote().finish(), winner.cost());
    }

    /** Reports the end of a job that has started. Costs as {@link Scheduler#finish}. */
    public void finish(Booking booking) {
        requireOutsideListener();
        current(booking.vm()).finish(booking.job());
        noteNextEvent(booking.vm());
    }

    /** Removes a job in any state. Costs as {@link Scheduler#cancel}. */
    public void cancel(Booking booking) {
        requireOutsideListener();
        current(booking.vm()).cancel(booking.job());
        noteNextEvent(booking.vm());
    }

    /**
     * Gives the listener every order that is due now. If the listener throws, the VMs not yet served stay due. Costs
     * O(log VMs) and a dispatch for each VM that is due.
     */
    public void dispatch() {
        requireOutsideListener();
        while (nextEvent() == now) {
            dispatch(vmsByNextEvent.first());
        }
    }

    /** When to dispatch again if nothing else happens first, or {@link Scheduler#NEVER}. O(1). */
    public long nextEvent() {
        return vmsByNextEvent.isEmpty() ? Scheduler.NEVER : Math.max(now, nextEvents[vmsByNextEvent.first()]);
    }

    /**
     * Passes the numbers, from 0, of the cores that a started job holds on its VM to {@code visitor}. A listener may
     * call it. O(ranges).
     */
    public void cores(Booking booking, UnitVisitor visitor) {
        scheduler(booking.vm()).units(booking.job(), visitor);
    }

    private void collectQuotes(Request request, Auction auction) {
        long[] ticks = new long[datacenters.length];
        BigDecimal[] costs = new BigDecimal[datacenters.length];
        for (int site = 0; site < datacenters.length; site++) {
            ticks[site] = datacenters[site].ticksFor(request.limit());
            costs[site] = datacenters[site].costOf(request.width(), ticks[site]);
        }
        // No VM beats a start at once. When even that would change nothing, the rest of its datacenter is not asked.
        boolean[] outbid = new boolean[datacenters.length];
        int bidding = datacenters.length;
        for (int vm = 0; vm < cores.length && bidding > 0; vm++) {
            int site = datacenterOf[vm];
            if (outbid[site] || cores[vm] < request.width()) {
                continue;
            }
            if (auction.needsQuote(finishIfIdle(request, ticks[site]), costs[site])) {
                ask(vm, onVm(request, ticks[site]), costs[site], auction);
            } else {
                outbid[site] = true;
                bidding--;
            }
        }
    }

    private void ask(int vm, Request request, BigDecimal cost, Auction auction) {
        Scheduler scheduler = current(vm);
        Quote quote = scheduler.quote(request);
        if (quote.accepted()) {
            auction.bid(vm, quote, cost);
        } else {
            auction.note(scheduler.refusal().earliestFinish(), cost);
        }
    }

    private long finishIfIdle(Request request, long ticks) {
        long start = request.kind() == Kind.IMMEDIATE ? now : Math.max(now, request.earliest());
        return ticks > Scheduler.NEVER - start ? Scheduler.NEVER : start + ticks;
    }

    private Request onVm(Request request, long ticks) {
        return local.width(request.width())
                .limit(ticks)
                .earliest(request.earliest())
                .deadline(request.deadline())
                .kind(request.kind())
                .preemption(request.kind() == Kind.BEST_EFFORT ? Preemption.NONE : request.preemption())
                .tag(request.tag());
    }

    private void dispatch(int vm) {
        dispatching = true;
        try {
            current(vm).dispatch();
        } finally {
            dispatching = false;
            noteNextEvent(vm);
        }
    }

    private void noteNextEvent(int vm) {
        nextEvents[vm] = scheduler(vm).nextEvent();
        if (vmsByNextEvent.contains(vm)) {
            vmsByNextEvent.changed(vm);
        } else {
            vmsByNextEvent.enqueue(vm);
        }
    }

    /** A VM's scheduler is built, and its clock moved, only when the VM is used. */
    private Scheduler current(int vm) {
        Scheduler scheduler = scheduler(vm);
        scheduler.advanceTo(now);
        return scheduler;
    }

    private Scheduler scheduler(int vm) {
        if (!schedulers.containsKey(vm)) {
            Scheduler.Builder builder = Scheduler.builder().capacity(cores[vm]).policy(Policy.conservative());
            schedulers.put(vm, builder.unitIds(true).listener(listener).build());
        }
        return Objects.requireNonNull(schedulers.get(vm));
    }

    private void requireOutsideListener() {
        Require.state(!dispatching, "a listener may not change the meta-scheduler");
    }
}
