package org.slotwise.engine;

import static org.slotwise.engine.base.Ticks.NEVER;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.slotwise.engine.base.Require;
import org.slotwise.engine.capacity.Bookings;
import org.slotwise.engine.capacity.Outages;
import org.slotwise.engine.dispatch.Wakeups;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.lifecycle.Repair;
import org.slotwise.engine.plan.Runs;
import org.slotwise.job.JobVisitor;
import org.slotwise.job.Node;
import org.slotwise.job.NodeVisitor;
import org.slotwise.job.Nodes;
import org.slotwise.job.Request;

/** The host's view of the nodes, and its changes to them. */
record NodeChanges(
        JobTable jobs,
        Bookings bookings,
        Outages outages,
        Runs runs,
        Repair repair,
        CapacityChanges capacityChanges,
        Adoption adoption,
        Wakeups wakeups)
        implements Nodes {
    @Override
    public int size() {
        return bookings.nodes().table.size();
    }

    @Override
    public Node get(int node) {
        return bookings.nodes().table.get(known(node));
    }

    @Override
    public int indexOf(String name) {
        return bookings.nodes().table.indexOf(name);
    }

    @Override
    public int add(Node node) {
        wakeups.beginChange();
        int number = bookings.addNodes(List.of(node));
        outages.refresh();
        capacityChanges.afterGain();
        return number;
    }

    @Override
    public void remove(int node) {
        bookings.nodes().remove(present(node));
        afterLoss();
    }

    @Override
    public void drain(int node) {
        takeDown(node, bookings.now(), NEVER);
    }

    @Override
    public void takeDown(int node, long from, long until) {
        if (setUp(node, false, from, until)) {
            afterLoss();
        }
    }

    @Override
    public void bringUp(int node, long from, long until) {
        if (setUp(node, true, from, until)) {
            outages.refresh();
            capacityChanges.afterGain();
        }
    }

    @Override
    public void of(long job, NodeVisitor visitor) {
        int row = jobs.rowOf(job);
        Require.state(jobs.holdsUnits(row), "the job holds no units");
        bookings.nodes().placements.visit(runs.placement(row), visitor);
    }

    @Override
    public void jobsOn(int node, JobVisitor visitor) {
        known(node);
        List<Long> found = IntStream.range(0, runs.size())
                .map(runs::rowAt)
                .filter(row -> bookings.nodes().placements.contains(runs.placement(row), node))
                .boxed()
                .sorted(Comparator.comparingLong(jobs::rank))
                .map(jobs::handle)
                .toList();
        for (long job : found) {
            if (jobs.isLive(job)) {
                visitor.job(job, jobs.tag((int) job), runs.startedAt((int) job));
            }
        }
    }

    @Override
    public long adoptRunning(Request request, long start, int... nodeOfEachChunk) {
        return adoption.adoptRunningOn(request, start, nodeOfEachChunk);
    }

    private boolean setUp(int node, boolean up, long from, long until) {
        Require.range(from, 0, NEVER - 1, "the start of the window");
        return bookings.nodes()
                .setUp(present(node), up, from, Require.range(until, from, NEVER, "the end of the window"));
    }

    private void afterLoss() {
        outages.refresh();
        repair.afterChange();
        repair.commit();
        wakeups.announce();
    }

    private int known(int node) {
        return (int) Require.range(node, 0, size() - 1, "the node");
    }

    private int present(int node) {
        wakeups.beginChange();
        Require.that(bookings.nodes().table.isPresent(known(node)), "the node has been removed");
        return node;
    }
}
