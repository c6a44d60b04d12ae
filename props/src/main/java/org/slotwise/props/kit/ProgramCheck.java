package org.slotwise.props.kit;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;

/**
 * Runs the contracts on a program in any language that speaks the line protocol. This is {@code slotwise check}, and it
 * does not load jqwik. The program's standard error is this JVM's. Not thread-safe.
 */
public final class ProgramCheck implements AutoCloseable {
    private final Program program;

    /**
     * Prepares a check. The program starts when it is first needed. O(1).
     *
     * @param command the program and its arguments
     * @param timeout how long it may take to answer one line
     */
    public ProgramCheck(List<String> command, Duration timeout) {
        program = new Program(command, timeout);
    }

    /**
     * Asks the program which contracts it claims.
     *
     * @return their names; {@code capacity} if it names none
     * @throws IOException if the program cannot be started
     * @throws AssertionError if it does not answer as the protocol says
     */
    public List<String> claimedContracts() throws IOException {
        List<String> claimed = program.introduce("easy").contracts();
        return claimed.isEmpty() ? List.of("capacity") : claimed;
    }

    /**
     * Refuses a name that {@link #check} would refuse. O(1).
     *
     * @param contract a name, such as {@code easy}
     * @throws IllegalArgumentException if there is no such contract, with a list of those that there are
     */
    public static void requireKnown(String contract) {
        NamedContract.of(contract);
    }

    /**
     * Holds the program to one contract.
     *
     * @param contract its name, such as {@code easy}
     * @param workloads how many to try
     * @param seed fixes them
     * @return each feature and situation that was exercised, with the number of workloads that did so
     * @throws IOException if the program cannot be started
     * @throws AssertionError if the contract fails, with what went wrong and the shrunk workload
     */
    public Map<String, Integer> check(String contract, int workloads, long seed) throws IOException {
        NamedContract named = NamedContract.of(contract);
        Rule rule = named.rule().apply(program.introduce(named.policy()).longestWait());
        SplittableRandom seeds = new SplittableRandom(seed);
        Map<String, Integer> exercised = new TreeMap<>();
        for (int index = 0; index < workloads; index++) {
            Judge.check(rule, program, new Workload(seeds.nextLong(), index, workloads))
                    .forEach(name -> exercised.merge(name, 1, Integer::sum));
        }
        rule.mustExercise().filter(needed -> !exercised.containsKey(needed)).ifPresent(needed -> {
            throw new AssertionError("nothing was checked, since it never happens that " + needed);
        });
        return exercised;
    }

    /** Ends the program and whatever it has started. */
    @Override
    public void close() {
        program.close();
    }
}
