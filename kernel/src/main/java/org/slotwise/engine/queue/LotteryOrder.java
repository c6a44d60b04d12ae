package org.slotwise.engine.queue;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.slotwise.engine.base.Noise;
import org.slotwise.engine.base.Rules;
import org.slotwise.engine.jobs.JobTable;
import org.slotwise.lottery.Lottery;

/**
 * The lottery among queued jobs. A queued job is either in the sampler, under its row, or is a head: a winner that
 * has not yet started. While a job is out of the sampler its tickets are in the job table.
 */
public final class LotteryOrder {
    public static final long MAX_TICKETS = Lottery.MAX_TICKETS;

    /** The winners that still wait, in the order in which they won. */
    public final IntArrayList heads = new IntArrayList(0);

    private final JobTable jobs;
    private final Rules rules;
    private final long seed;
    private Lottery sampler;

    LotteryOrder(JobTable jobs, Rules rules, long seed) {
        this.jobs = jobs;
        this.rules = rules;
        this.seed = seed;
        sampler = new Lottery(seed);
    }

    /** Gives a new job its first tickets. Random ones depend on the seed and its rank alone. */
    public void issueTickets(int row, long own) {
        long most = rules.randomTickets;
        jobs.key[row] = most == 0 ? own : 1 + Long.remainderUnsigned(Noise.of(seed, jobs.rank[row]), most);
    }

    public void rewardSuspension(int row) {
        jobs.key[row] = Math.min(jobs.key[row] + rules.gain, MAX_TICKETS);
    }

    public boolean isInDraw(int row) {
        return sampler.contains(row);
    }

    public long tickets(int row) {
        return sampler.contains(row) ? sampler.tickets(row) : jobs.key[row];
    }

    void enter(int row) {
        sampler.add(row, jobs.key[row]);
    }

    public void leave(int row) {
        if (sampler.contains(row)) {
            jobs.key[row] = sampler.tickets(row);
            sampler.remove(row);
        } else {
            heads.rem(row);
        }
    }

    public boolean canDraw() {
        return sampler.size() > 0;
    }

    /** Adds a head. */
    public void draw() {
        int winner = sampler.draw();
        makeHead(winner);
        jobs.key[winner] = Math.max(1, jobs.key[winner] - 1);
        sampler.ageAll(rules.gain);
    }

    public void makeHead(int row) {
        leave(row);
        heads.add(row);
    }

    public long randomState() {
        return sampler.randomState();
    }

    /** Goes on from a saved random state. The queue must be empty. */
    public void restart(long randomState) {
        sampler = new Lottery(randomState);
    }
}
