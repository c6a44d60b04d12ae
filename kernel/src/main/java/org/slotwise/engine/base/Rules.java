package org.slotwise.engine.base;

import org.slotwise.job.Admission;
import org.slotwise.job.Urgency;

/** The parts that a policy picks. A policy changes only a fresh copy, so rules that the engine sees never change. */
public final class Rules {
    public Discipline discipline = Discipline.RESERVE;
    public Order order = Order.RANK;
    public int depth = 1;
    public long maxWait = Ticks.NEVER;
    public boolean compressByRank;
    public long slack = 14_400;

    /** For the weighted order: the weights of waiting, width, limit and priority. */
    public double[] weights = {};

    public long timeScale = 3600;
    public long gain = 1;

    /** The most first tickets that a job may draw, or 0 if it brings its own. */
    public long randomTickets;

    public Admission admission = Admission.REPLAN;
    public double tightSlack = 1.1;
    public int workLimit = 20_000;
    public Urgency urgency = Urgency.NONE;
    public double threshold = 0.8;

    public Rules copy() {
        Rules copy = new Rules();
        copy.discipline = discipline;
        copy.order = order;
        copy.depth = depth;
        copy.maxWait = maxWait;
        copy.compressByRank = compressByRank;
        copy.slack = slack;
        copy.weights = weights;
        copy.timeScale = timeScale;
        copy.gain = gain;
        copy.randomTickets = randomTickets;
        copy.admission = admission;
        copy.tightSlack = tightSlack;
        copy.workLimit = workLimit;
        copy.urgency = urgency;
        copy.threshold = threshold;
        return copy;
    }

    /** Returns these rules, or throws if a value is out of range or the parts do not go together. */
    public Rules checked() {
        Require.range(depth, 1, Integer.MAX_VALUE, "depth");
        Require.range(maxWait, 0, Ticks.NEVER, "max-wait");
        Require.range(slack, 0, Ticks.NEVER, "slack");
        Require.range(timeScale, 1, Ticks.NEVER, "time scale");
        Require.range(gain, 0, 1_000_000, "gain");
        Require.range(randomTickets, 0, Integer.MAX_VALUE, "random tickets");
        Require.range(workLimit, 0, 100_000_000, "work limit");
        Require.that(tightSlack >= 0 && Double.isFinite(tightSlack), "the tight slack bound must be 0 or more");
        Require.that(threshold >= 0 && threshold <= 1, "the completion threshold must be from 0 to 1");
        Require.that(weights.length == (order == Order.WEIGHTED ? 4 : 0), "the ahp order weighs four criteria");
        Require.that(order == Order.RANK || discipline == Discipline.RESERVE, "only easy takes a queue order");
        Require.that(
                urgency == Urgency.NONE || allowsPreemption(),
                "preemption goes with fcfs, first-fit and easy, and by priority also with multi-queue");
        return this;
    }

    private boolean allowsPreemption() {
        return !discipline.plans() && (order == Order.RANK || (order == Order.PRIORITY && urgency == Urgency.PRIORITY));
    }
}
