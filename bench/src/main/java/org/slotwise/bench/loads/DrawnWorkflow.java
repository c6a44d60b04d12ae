package org.slotwise.bench.loads;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.slotwise.Policy;
import org.slotwise.Scheduler;
import org.slotwise.bench.baseline.FlatWorkflow;
import org.slotwise.bench.loads.JobStream.Widths;
import org.slotwise.job.Kind;
import org.slotwise.job.Request;

/**
 * A seeded workflow on units and four further pools. Every fourth member needs over half of pool 1, so those run one at a
 * time. That gives a deadline that no schedule meets, though neither the critical path nor any pool's work rules it out.
 */
public final class DrawnWorkflow {
    private static final int POOLS = 5;
    private static final int POOL_SIZE = 30;
    private static final int LARGE_EVERY = 4;
    private static final int REACH = 40;

    private final int[] length;
    private final int[][] needs;
    private final int[][] after;

    public DrawnWorkflow(int members) {
        JobStream stream = new JobStream(Widths.ANY);
        length = new int[members];
        needs = new int[members][POOLS];
        after = new int[members][];
        for (int member = 0; member < members; member++) {
            length[member] = 1 + stream.next(10);
            Arrays.setAll(needs[member], pool -> 1 + stream.next(10));
            needs[member][0] = 1;
            needs[member][1] = member % LARGE_EVERY == 0 ? POOL_SIZE / 2 + 1 : stream.next(4);
            int own = member;
            after[member] = IntStream.generate(() -> own - 1 - stream.next(REACH))
                    .limit(1 + stream.next(2))
                    .filter(before -> before >= 0)
                    .distinct()
                    .toArray();
        }
    }

    /** An empty machine under the default admission. */
    public Scheduler machine() {
        long[] further = new long[POOLS - 1];
        Arrays.fill(further, POOL_SIZE);
        return Scheduler.builder()
                .capacity(POOL_SIZE)
                .pools(further)
                .policy(Policy.easy())
                .listener((job, tag) -> {})
                .build();
    }

    public FlatWorkflow flat() {
        int[] sizes = new int[POOLS];
        Arrays.fill(sizes, POOL_SIZE);
        return new FlatWorkflow(sizes, length, needs, after);
    }

    public List<Request> dueBy(long deadline) {
        List<Request> members = new ArrayList<>();
        for (int member = 0; member < length.length; member++) {
            Request request = new Request()
                    .kind(Kind.DEADLINE)
                    .deadline(deadline)
                    .width(needs[member][0])
                    .limit(length[member]);
            for (int pool = 1; pool < POOLS; pool++) {
                request.need(pool, needs[member][pool]);
            }
            Arrays.stream(after[member]).forEach(request::afterMember);
            members.add(request);
        }
        return members;
    }

    /** Time enough to run the members one by one. */
    public int looseDeadline() {
        return Arrays.stream(length).sum();
    }

    /** One tick less than the large members take. Throws if a simple bound would refuse it. */
    public int unreachableDeadline() {
        int deadline = IntStream.range(0, length.length)
                        .filter(member -> 2 * needs[member][1] > POOL_SIZE)
                        .map(member -> length[member])
                        .sum()
                - 1;
        int[] finish = new int[length.length];
        int[] work = new int[POOLS];
        for (int member = 0; member < length.length; member++) {
            finish[member] = length[member]
                    + Arrays.stream(after[member])
                            .map(before -> finish[before])
                            .max()
                            .orElse(0);
            Checks.that(finish[member] <= deadline, "the critical path rules the deadline out");
            for (int pool = 0; pool < POOLS; pool++) {
                work[pool] += length[member] * needs[member][pool];
                Checks.that(work[pool] <= deadline * POOL_SIZE, "a pool's work rules the deadline out");
            }
        }
        return deadline;
    }

    /** Throws unless the starts keep to the prerequisites, the pools and the deadline, tick by tick. */
    public void check(long[] starts, int deadline) {
        int[][] held = new int[deadline][POOLS];
        for (int member = 0; member < length.length; member++) {
            Checks.that(
                    starts[member] >= 0 && starts[member] <= deadline - length[member],
                    "a member is outside its window");
            for (int before : after[member]) {
                Checks.that(
                        starts[before] + length[before] <= starts[member],
                        "a member starts before its prerequisite ends");
            }
            for (int tick = (int) starts[member]; tick < starts[member] + length[member]; tick++) {
                for (int pool = 0; pool < POOLS; pool++) {
                    held[tick][pool] += needs[member][pool];
                    Checks.that(held[tick][pool] <= POOL_SIZE, "a pool is overbooked");
                }
            }
        }
    }
}
