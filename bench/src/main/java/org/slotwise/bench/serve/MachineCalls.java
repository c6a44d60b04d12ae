package org.slotwise.bench.serve;

import org.slotwise.Scheduler;
import org.slotwise.props.audit.AccountLimit;
import org.slotwise.props.protocol.Message;

/** The requests that change the machine. */
final class MachineCalls {
    private final Scheduler scheduler;
    private final Pools pools;

    MachineCalls(Scheduler scheduler, Pools pools) {
        this.scheduler = scheduler;
        this.pools = pools;
    }

    Call down(Message request) {
        long from = request.number("from", scheduler.now());
        long until = request.number("until", Scheduler.NEVER);
        int pool = pools.indexOf(request.text("pool", AccountLimit.UNITS));
        long amount = request.number("amount");
        return reply -> scheduler.takeDown(pool, amount, from, until);
    }

    Call up(Message request) {
        long from = request.number("from", scheduler.now());
        long until = request.number("until", Scheduler.NEVER);
        int pool = pools.indexOf(request.text("pool", AccountLimit.UNITS));
        long amount = request.number("amount");
        return reply -> scheduler.bringUp(pool, amount, from, until);
    }
}
