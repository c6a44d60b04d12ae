package org.slotwise.props.kernel;

import static org.slotwise.Scheduler.NEVER;
import static org.slotwise.props.model.TickTable.end;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.slotwise.props.kernel.History.Loss;
import org.slotwise.props.kernel.History.Outage;
import org.slotwise.props.kernel.Host.Phase;

/** Takes capacity away and gives it back, and knows what is down. Together at most 2^31 - 1 of a pool is. */
final class Outages {
    private record Window(int pool, long amount, long from, long until) {}

    final BitSet unitsDown = new BitSet();

    private final Host host;
    private final List<Window> windows = new ArrayList<>();

    Outages(Host host) {
        this.host = host;
    }

    void schedule(Outage outage) {
        host.at(end(host.site.origin(), outage.at()), Phase.CHANGE, () -> {
            if (host.site.tenants().exist() && outage.at() % 2 == 0) {
                host.accountChanges.strike(outage);
            } else if (host.site.liesOnNodes(Math.min(outage.pool(), host.site.furtherPools()))) {
                host.nodeOutages.strike(outage);
            } else if (outage.loss() == Loss.UNIT && host.site.unitIds()) {
                loseUnit((int) (outage.share() * host.site.capacity() / 100), outage.length());
            } else {
                loseAmount(outage);
            }
        });
    }

    /** The amount that is down by count in a tick. */
    long down(int pool, long tick) {
        return windows.stream()
                .filter(window -> window.pool == pool && window.from <= tick && tick < window.until)
                .mapToLong(Window::amount)
                .sum();
    }

    private long leftToLose(int pool) {
        long promised = windows.stream()
                .filter(window -> window.pool == pool && window.until > host.now)
                .mapToLong(Window::amount)
                .sum();
        long left = Integer.MAX_VALUE - promised - (pool == 0 ? unitsDown.cardinality() : 0);
        return Math.min(host.site.size(pool), left);
    }

    private void loseUnit(int id, long length) {
        if (leftToLose(0) > 0) {
            unitsDown.set(id);
            host.call("takeDownUnit(" + id + ")", () -> host.scheduler.takeDownUnit(id));
            host.at(end(host.now, length), Phase.CHANGE, () -> {
                unitsDown.clear(id);
                host.call("bringUpUnit(" + id + ")", () -> host.scheduler.bringUpUnit(id));
            });
        }
    }

    private void loseAmount(Outage outage) {
        int pool = Math.min(outage.pool(), host.site.furtherPools());
        long amount = Math.min(1 + outage.share() * host.site.size(pool) / 100, leftToLose(pool));
        boolean open = outage.loss() == Loss.OPEN_ENDED;
        long from = end(host.now, outage.delay());
        long back = end(from, outage.length());
        if (amount == 0 || back == NEVER) {
            return;
        }
        Window window = new Window(pool, amount, from, open ? NEVER : back);
        windows.add(window);
        String arguments = "(" + pool + ", " + amount + ", ";
        host.call(
                "takeDown" + arguments + from + ", " + (open ? "NEVER" : back) + ")",
                () -> host.scheduler.takeDown(pool, amount, from, window.until));
        if (open) {
            host.at(back, Phase.CHANGE, () -> {
                windows.remove(window);
                host.call(
                        "bringUp" + arguments + back + ", NEVER)",
                        () -> host.scheduler.bringUp(pool, amount, back, NEVER));
            });
        }
    }
}
