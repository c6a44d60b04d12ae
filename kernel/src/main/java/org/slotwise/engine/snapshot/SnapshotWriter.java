package org.slotwise.engine.snapshot;

import static org.slotwise.engine.base.Ticks.NEVER;

import it.unimi.dsi.fastutil.ints.IntCollection;
import java.io.ByteArrayOutputStream;
import org.slotwise.engine.Wiring;
import org.slotwise.engine.base.IntervalLists;
import org.slotwise.engine.base.Machine;
import org.slotwise.engine.base.Rules;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.engine.plan.Runs;

/**
 * Writes the body of a snapshot: settings, clock, outages, jobs, and what the last pass left. Profiles and indexes are
 * not written, since they follow from the jobs. Each number is zigzag coded, increased by two (which wraps "never"
 * to 0), and written seven bits to the byte, the lowest first.
 */
final class SnapshotWriter {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final Wiring state;
    private final JobTable jobs;

    SnapshotWriter(Wiring state) {
        this.state = state;
        jobs = state.jobs;
    }

    /** Returns the body with room before and after it. */
    byte[] write(int before, int after) {
        out.writeBytes(new byte[before]);
        machine(state.machine);
        rules(state.rules);
        put(jobs.rows);
        put(state.timeline.now);
        put(jobs.nextRank);
        put(state.queue.draws.randomState());
        outages();
        for (int row = 0; row < jobs.rows; row++) {
            put(jobs.generation[row]);
            put(jobs.state[row]);
            if (jobs.state[row] != JobTable.FREE) {
                job(row);
            }
        }
        list(jobs.freeRows);
        list(state.queue.draws.heads);
        lastPass();
        out.writeBytes(new byte[after]);
        return out.toByteArray();
    }

    private void machine(Machine machine) {
        put(machine.pools.length);
        for (long size : machine.pools) {
            put(size);
        }
        put(machine.margin);
        put(machine.grace);
        put(machine.suspendTime);
        put(machine.resumeTime);
        put(machine.seed);
        put(machine.unitIds);
    }

    private void rules(Rules rules) {
        put(rules.discipline);
        put(rules.order);
        put(rules.depth);
        put(rules.maxWait);
        put(rules.compressByRank);
        put(rules.slack);
        put(rules.weights.length);
        for (double weight : rules.weights) {
            put(Double.doubleToLongBits(weight));
        }
        put(rules.timeScale);
        put(rules.gain);
        put(rules.randomTickets);
        put(rules.admission);
        put(Double.doubleToLongBits(rules.tightSlack));
        put(rules.workLimit);
        put(rules.urgency);
        put(Double.doubleToLongBits(rules.threshold));
    }

    /** For each pool, what is down and until when, step by step up to "never"; then the units down by id. */
    private void outages() {
        for (int pool = 0; pool < state.machine.pools.length; pool++) {
            long tick = state.timeline.now;
            while (tick != NEVER) {
                put(state.machine.pools[pool] - state.outages.upByCount(pool, tick));
                tick = state.outages.nextChange(pool, tick);
                put(tick);
            }
        }
        list(state.unitIds.down);
    }

    private void job(int row) {
        put(jobs.flags[row]);
        for (int pool = 0; pool < state.machine.pools.length; pool++) {
            put(jobs.need(row, pool));
        }
        put(jobs.priority[row]);
        put(jobs.rank[row]);
        put(jobs.tag[row]);
        put(jobs.limit[row]);
        put(jobs.done[row]);
        put(jobs.waitingSince[row]);
        put(jobs.earliest[row]);
        put(jobs.deadline[row]);
        put(jobs.promise[row]);
        put(state.queue.draws.tickets(row));
        put(state.arrivals.contains(row));
        if (jobs.holdsUnits(row)) {
            run(row);
        }
        if (jobs.hasSlot(row)) {
            put(jobs.start[row]);
            put(jobs.end[row]);
        }
        intervals(state.plan.chains, jobs.laterSlots[row]);
    }

    private void run(int row) {
        Runs runs = state.runs;
        put(runs.startedAt[row]);
        put(runs.workStart[row]);
        put(runs.until[row]);
        put(runs.fullEnd[row]);
        put(runs.stopAt[row]);
        put(runs.grace[row]);
        if (state.machine.unitIds) {
            intervals(state.unitIds.ranges, state.unitIds.firstRange(row));
        }
    }

    private void lastPass() {
        put(state.changed);
        put(state.plan.freed);
        put(state.heads.size());
        for (int i = 0; i < state.heads.size(); i++) {
            put(state.heads.row(i));
            put(state.lastPassHolds() ? state.heads.start(i) : NEVER);
        }
    }

    /** Starts and ends, closed by a start of "never". */
    private void intervals(IntervalLists chains, int list) {
        for (int link = list; link != IntervalLists.END; link = chains.next[link]) {
            put(chains.from[link]);
            put(chains.to[link]);
        }
        put(NEVER);
    }

    private void list(IntCollection values) {
        put(values.size());
        for (int value : values.toIntArray()) {
            put(value);
        }
    }

    /** By name, so that constants can be added anywhere. */
    private void put(Enum<?> constant) {
        put(constant.name().length());
        constant.name().chars().forEach(this::put);
    }

    private void put(boolean value) {
        put(value ? 1 : 0);
    }

    private void put(long value) {
        long bits = (value << 1 ^ value >> 63) + 2;
        while ((bits & ~0x7FL) != 0) {
            out.write((int) (bits | 0x80));
            bits >>>= 7;
        }
        out.write((int) bits);
    }
}
