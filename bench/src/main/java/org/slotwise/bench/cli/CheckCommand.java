package org.slotwise.bench.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.slotwise.props.kit.ProgramCheck;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "check", description = "Runs the kit's contracts on a scheduler that speaks the line protocol.")
@SuppressWarnings("NullAway.Init")
final class CheckCommand implements Callable<Integer> {
    private static final long LONGEST_TIMEOUT = 86_400;

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "COMMAND", arity = "1..*", description = "The program and its arguments, after --.")
    private List<String> command;

    @Option(
            names = "--contract",
            paramLabel = "NAME",
            split = ",",
            description = "capacity, promises, deadlines, fcfs, first-fit, easy, easy:DEPTH, conservative,"
                    + " conservative-by-rank, no-starvation, no-idling or work-conserving."
                    + " Default: those that the program claims.")
    private List<String> contracts = List.of();

    @Option(names = "--tries", paramLabel = "N", description = "Workloads for each contract. Default: 1000.")
    private int tries = 1000;

    @Option(names = "--seed", paramLabel = "N", description = "Seeds the workloads. Default: 0.")
    private long seed;

    @Option(
            names = "--timeout",
            paramLabel = "T",
            converter = DurationConverter.class,
            description = "How many seconds the program may take over one line. Default: 10.")
    private long timeout = 10;

    @Override
    public Integer call() throws IOException {
        ScenarioOptions.requireRange("--tries", tries, 1, Integer.MAX_VALUE);
        ScenarioOptions.requireRange("--timeout", timeout, 1, LONGEST_TIMEOUT);
        requireKnown(contracts, "--contract");
        try (ProgramCheck program = new ProgramCheck(command, Duration.ofSeconds(timeout))) {
            List<String> claimed = program.claimedContracts();
            List<String> chosen = contracts.isEmpty() ? requireKnown(claimed, "the program's claims") : contracts;
            boolean passed = true;
            for (String contract : chosen) {
                passed &= passes(program, contract);
            }
            return passed ? Main.DONE : Main.CHECK_FAILED;
        } catch (AssertionError unfit) {
            print("The program cannot be checked: " + unfit.getMessage());
            return Main.CHECK_FAILED;
        }
    }

    private boolean passes(ProgramCheck program, String contract) throws IOException {
        try {
            Map<String, Integer> exercised = program.check(contract, tries, seed);
            String counts = exercised.entrySet().stream()
                    .map(entry -> entry.getKey() + " (" + entry.getValue() + ")")
                    .collect(Collectors.joining(", "));
            print(contract + ": passed " + tries + " workloads" + (counts.isEmpty() ? "" : "\n  exercised: " + counts));
            return true;
        } catch (AssertionError failure) {
            print(contract + ": FAILED\n" + failure.getMessage());
            return false;
        }
    }

    private void print(String lines) {
        PrintWriter out = spec.commandLine().getOut();
        lines.lines().map(TextTable::printable).forEach(out::println);
        out.flush();
    }

    private static List<String> requireKnown(List<String> names, String source) {
        try {
            names.forEach(ProgramCheck::requireKnown);
            return names;
        } catch (IllegalArgumentException e) {
            throw new UsageException(source + ": " + e.getMessage(), e);
        }
    }
}
