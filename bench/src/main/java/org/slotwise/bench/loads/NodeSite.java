package org.slotwise.bench.loads;

import java.util.stream.IntStream;
import org.slotwise.Scheduler;
import org.slotwise.job.Node;
import org.slotwise.job.NodePlacement;
import org.slotwise.job.Request;

/** Sixteen nodes in two racks, half of them labelled, and jobs with every term of placement. */
final class NodeSite implements Site {
    private static final int NODES = 16;
    private static final int UNITS = JobStream.CAPACITY / NODES;

    private final NodePlacement placement;

    NodeSite(NodePlacement placement) {
        this.placement = placement;
    }

    @Override
    public Scheduler.Builder machine(Scheduler.Builder builder, int units) {
        return builder.placement(placement)
                .nodes(IntStream.range(0, NODES)
                        .mapToObj(node -> Node.of("n" + node, units / NODES)
                                .withLabels(node % 2 == 0 ? "new" : "old")
                                .withDomain("rack" + 2 * node / NODES))
                        .toList());
    }

    @Override
    public void addTerms(Request request, JobStream stream, CountingHost host) {
        int chunks = (int) ((request.width() + UNITS - 1) / UNITS);
        request.width(request.width() / chunks * chunks).chunks(chunks);
        switch (stream.next(8)) {
            case 0 -> request.spread(true);
            case 1 -> request.exclusive(true);
            case 2 -> request.together(true);
            case 3 -> request.where("new");
            default -> {}
        }
    }

    @Override
    public void check(SteadyLoad load) {
        Checks.same("the number of nodes", load.host.scheduler.nodes().size(), NODES);
    }
}
