package org.slotwise.engine.snapshot;

import static org.slotwise.engine.base.Ticks.NEVER;

import java.nio.ByteBuffer;
import java.util.BitSet;
import org.slotwise.engine.Engine;
import org.slotwise.engine.Wiring;
import org.slotwise.engine.base.Discipline;
import org.slotwise.engine.base.Machine;
import org.slotwise.engine.base.Order;
import org.slotwise.engine.base.Require;
import org.slotwise.engine.base.Rules;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.job.Admission;
import org.slotwise.job.Listener;
import org.slotwise.job.Urgency;

/** Reads the body that {@link SnapshotWriter} writes. It trusts nothing: the result is a sound state or a refusal. */
final class V1Reader {
    private final VarintReader in;

    V1Reader(ByteBuffer body) {
        in = new VarintReader(body);
    }

    Engine read(Listener listener) {
        Machine machine = machine();
        Rules rules = rules();
        int rows = in.count("the number of rows");
        Engine engine = new Engine(machine, rules, listener, Math.max(1, rows));
        Wiring state = engine.state();
        state.timeline.advanceTo(in.between(0, NEVER - 1, "the time"));
        state.jobs.nextRank = in.between(0, NEVER / 2, "the next rank");
        state.queue.draws.restart(in.any());
        outages(state);
        V1JobReader jobs = new V1JobReader(state, in);
        for (int row = 0; row < rows; row++) {
            jobs.read();
        }
        jobs.checkTogether();
        freeRows(state.jobs);
        lastPass(state);
        in.requireEnd();
        return engine;
    }

    private Machine machine() {
        Machine machine = new Machine();
        machine.pools = new long[in.intBetween(1, Machine.MAX_POOLS, "the number of pools")];
        for (int pool = 0; pool < machine.pools.length; pool++) {
            machine.pools[pool] = in.any();
        }
        machine.margin = in.any();
        machine.grace = in.any();
        machine.suspendTime = in.any();
        machine.resumeTime = in.any();
        machine.seed = in.any();
        machine.unitIds = in.flag();
        return machine.checked();
    }

    private Rules rules() {
        Rules rules = new Rules();
        rules.discipline = in.constant(Discipline.class);
        rules.order = in.constant(Order.class);
        rules.depth = in.intBetween(1, Integer.MAX_VALUE, "depth");
        rules.maxWait = in.any();
        rules.compressByRank = in.flag();
        rules.slack = in.any();
        rules.weights = new double[in.intBetween(0, 4, "the number of weights")];
        for (int i = 0; i < rules.weights.length; i++) {
            rules.weights[i] = in.real();
        }
        rules.timeScale = in.any();
        rules.gain = in.any();
        rules.randomTickets = in.any();
        rules.admission = in.constant(Admission.class);
        rules.tightSlack = in.real();
        rules.workLimit = in.intBetween(0, Integer.MAX_VALUE, "work limit");
        rules.urgency = in.constant(Urgency.class);
        rules.threshold = in.real();
        return rules.checked();
    }

    private void outages(Wiring state) {
        long[] pools = state.machine.pools;
        for (int pool = 0; pool < pools.length; pool++) {
            long from = state.timeline.now;
            while (from != NEVER) {
                long down = in.between(0, pools[pool], "the amount down");
                long until = in.between(from + 1, NEVER, "the end of an outage");
                if (down > 0) {
                    state.outages.takeDown(pool, down, from, until);
                }
                from = until;
            }
        }
        for (int left = in.count("the number of units down"); left > 0; left--) {
            state.requireUnitIds();
            int id = (int) in.between(0, pools[0] - 1, "a unit id");
            Require.that(state.unitIds.setDown(id, true), "a unit is down twice");
            state.outages.takeDownOneById();
        }
    }

    private void freeRows(JobTable jobs) {
        BitSet free = new BitSet(jobs.rows);
        for (int row = 0; row < jobs.rows; row++) {
            free.set(row, jobs.state[row] == JobTable.FREE);
        }
        int count = free.cardinality();
        for (int left = in.intBetween(count, count, "the number of free rows"); left > 0; left--) {
            int row = in.intBetween(0, jobs.rows - 1, "a free row");
            Require.that(free.get(row), "a row is listed as free that is not");
            free.clear(row);
            jobs.freeRows.add(row);
        }
    }

    private void lastPass(Wiring state) {
        JobTable jobs = state.jobs;
        for (int left = in.count("the number of winners"); left > 0; left--) {
            int row = in.intBetween(0, jobs.rows - 1, "a winner");
            Require.that(state.queue.draws.isInDraw(row), "a winner is not in the lottery");
            state.queue.draws.makeHead(row);
        }
        state.changed = in.flag();
        state.plan.freed = in.flag();
        BitSet heads = new BitSet();
        for (int left = in.count("the number of heads"); left > 0; left--) {
            int row = in.intBetween(0, jobs.rows - 1, "a head");
            Require.that(!heads.get(row), "a head is listed twice");
            heads.set(row);
            state.heads.add(row, in.time("an estimate"));
        }
    }
}
