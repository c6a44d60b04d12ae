package org.slotwise.props.kit;

import static org.slotwise.props.audit.JobSpec.NEVER;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.slotwise.props.audit.JobSpec;
import org.slotwise.props.audit.MachineSpec;
import org.slotwise.props.audit.NodeSpec;
import org.slotwise.props.protocol.BadMessageException;
import org.slotwise.props.protocol.Codec;
import org.slotwise.props.protocol.Message;

/** Speaks the line protocol to a program's scheduler that is open. Fields of a reply that it does not know pass. */
final class ProcessAdapter implements SchedulerAdapter {
    private enum Order {
        START,
        RESUME,
        SUSPEND,
        CANCEL
    }

    private final Child child;
    private final List<String> nodes;
    private final Map<String, Long> promises = new HashMap<>();
    private long clock;
    private long next = NEVER;
    private boolean accepted;

    ProcessAdapter(Child child, MachineSpec machine) {
        this.child = child;
        nodes = machine.nodes().stream().map(NodeSpec::name).toList();
    }

    static Message op(String name) {
        return new Message().with("op", name);
    }

    @Override
    public boolean submit(long now, JobSpec job) {
        tell(now, Codec.writeJob(job, op("submit")));
        return accepted;
    }

    @Override
    public void finish(long now, String id) {
        tell(now, op("finish").with("id", id));
    }

    @Override
    public void cancelledByHost(long now, String id) {
        tell(now, op("cancel").with("id", id));
    }

    @Override
    public void dispatch(long now, Orders orders) {
        advance(now);
        ask(op("dispatch"), order -> carryOut(order, orders));
    }

    @Override
    public long promisedStart(String id) {
        return promises.getOrDefault(id, NEVER);
    }

    @Override
    public long nextDispatch(long now) {
        return next;
    }

    private void advance(long now) {
        if (now != clock) {
            clock = now;
            tell(now, op("advance").with("now", now));
        }
    }

    private void tell(long now, Message request) {
        advance(now);
        ask(request, order -> {
            throw new BadMessageException("there are orders, which only the reply to a dispatch may give");
        });
    }

    private void ask(Message request, Consumer<Message> takeOrder) {
        Message reply = child.ask(request);
        try {
            reply.objects("orders").forEach(takeOrder);
            Message promised = reply.object("promises");
            promised.names().forEach(id -> promises.put(id, promised.time(id)));
            next = reply.number("next", NEVER);
            accepted = reply.flag("accepted", true);
        } catch (BadMessageException e) {
            throw new Child.Failure("at " + clock + ": in the reply to " + request + ", " + e.getMessage());
        }
    }

    private void carryOut(Message order, Orders orders) {
        String id = order.text("id");
        switch (Message.constant(Order.class, "order", order.text("order"))) {
            case START, RESUME -> start(id, order, orders);
            case SUSPEND -> orders.suspend(id);
            case CANCEL -> orders.cancel(id);
        }
    }

    private void start(String id, Message order, Orders orders) {
        if (nodes.isEmpty()) {
            orders.start(id, order.indexes("units"));
            return;
        }
        Message chunks = order.object("nodes");
        orders.startOnNodes(
                id,
                chunks.names().stream()
                        .flatMapToInt(
                                node -> IntStream.of(indexOf(node), (int) chunks.number(node, 1, Integer.MAX_VALUE)))
                        .toArray());
    }

    private int indexOf(String node) {
        if (!nodes.contains(node)) {
            throw new BadMessageException("the machine has no node " + BadMessageException.quote(node));
        }
        return nodes.indexOf(node);
    }
}
