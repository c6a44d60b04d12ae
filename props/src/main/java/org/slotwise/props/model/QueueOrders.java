package org.slotwise.props.model;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.slotwise.props.audit.JobSpec;

/** The queue orders. Each maps the queue in rank order to the order of a pass; stable sorts leave ties by rank. */
public final class QueueOrders {
    private QueueOrders() {}

    /** First come, first served. */
    public static UnaryOperator<List<JobSpec>> byRank() {
        return List::copyOf;
    }

    /** Any order that compares two jobs by themselves. */
    public static UnaryOperator<List<JobSpec>> by(Comparator<JobSpec> first) {
        return queue -> queue.stream().sorted(first).toList();
    }

    /** Most urgent first. */
    public static UnaryOperator<List<JobSpec>> multiQueue() {
        return by(Comparator.comparingInt(JobSpec::priority));
    }

    /** Shortest limit first. */
    public static UnaryOperator<List<JobSpec>> shortestFirst() {
        return by(Comparator.comparingLong(JobSpec::limit));
    }

    /** Longest limit first. */
    public static UnaryOperator<List<JobSpec>> longestFirst() {
        return by(Comparator.comparingLong(JobSpec::limit).reversed());
    }

    /** Smallest width times limit first. Of unlimited jobs that is the narrowest. */
    public static UnaryOperator<List<JobSpec>> smallestAreaFirst() {
        return by(
                Comparator.comparing(job -> BigInteger.valueOf(job.width()).multiply(BigInteger.valueOf(job.limit()))));
    }

    /** Highest score first, for weights of wait, width, limit and priority. */
    public static UnaryOperator<List<JobSpec>> weighted(double[] weights, long capacity, long scale) {
        return by((a, b) -> {
            double leadOfA = weights[0] * (double) (b.earliest() - a.earliest()) / (double) scale
                    - weights[1] * (double) (a.width() - b.width()) / (double) capacity
                    - weights[2] * (double) (a.limit() - b.limit()) / (double) scale
                    - weights[3] * (a.priority() - b.priority());
            return -(int) Math.signum(leadOfA);
        });
    }

    /** The balanced spiral over widths. */
    public static UnaryOperator<List<JobSpec>> spiral() {
        return queue ->
                spiral(by(Comparator.comparingLong(JobSpec::width).reversed()).apply(queue));
    }

    private static List<JobSpec> spiral(List<JobSpec> widestFirst) {
        List<JobSpec> left = new ArrayList<>();
        List<JobSpec> right = new ArrayList<>();
        for (int i = 1; i < widestFirst.size(); i++) {
            if (i == 2 || (i > 2 && summedWidth(left) < summedWidth(right))) {
                left.add(widestFirst.get(i));
            } else {
                right.add(0, widestFirst.get(i));
            }
        }
        left.addAll(right);
        widestFirst.stream().limit(1).forEach(left::add);
        return left;
    }

    private static long summedWidth(List<JobSpec> arm) {
        return arm.stream().mapToLong(JobSpec::width).sum();
    }
}
