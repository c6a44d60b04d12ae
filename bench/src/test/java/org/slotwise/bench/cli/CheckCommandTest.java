package org.slotwise.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slotwise.bench.cli.Call.slotwise;
import static org.slotwise.bench.cli.Processes.pythonExample;
import static org.slotwise.bench.cli.Processes.words;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@DisabledOnOs(OS.WINDOWS)
class CheckCommandTest {
    @TempDir
    Path folder;

    @Test
    void thePythonSchedulerPassesWhatItClaims() {
        assertThat(check(List.of("--tries", 300), pythonExample("easy.py"))
                        .succeeded()
                        .out())
                .startsWith("easy: passed 300 workloads\n")
                .contains("cancellations", "overruns", "times past 2^31", "over 64 jobs waiting")
                .doesNotContain("pools");
    }

    @Test
    void itsPlantedFaultShrinksToAFewJobsThatReplay() throws IOException {
        Call call = check(List.of(), pythonExample("easy.py", "--plant-fault"));

        assertThat(call.status()).isEqualTo(Main.CHECK_FAILED);
        assertThat(call.out()).startsWith("easy: FAILED\n").contains("should start at");
        List<String> printed = call.out()
                .substring(call.out().indexOf("failure.csv --"))
                .lines()
                .toList();
        assertThat(printed).hasSizeBetween(2 + 3, 2 + 6);
        Path jobs = Files.write(folder.resolve("failure.csv"), printed.subList(1, printed.size()));
        List<String> flags = List.of(printed.get(0).replace("failure.csv ", "").split(" ", -1));
        slotwise(words("replay", jobs, flags, "--verify").toArray()).succeeded();
    }

    @Test
    void eachContractIsJudgedByItself() {
        Call call = check(
                List.of("--contract", "first-fit,no-starvation,promises,easy:2", "--tries", 200),
                pythonExample("easy.py"));

        assertThat(call.status()).isEqualTo(Main.CHECK_FAILED);
        assertThat(call.out())
                .containsSubsequence(
                        "first-fit: FAILED",
                        "no-starvation: passed",
                        "promises: FAILED\nnothing was checked",
                        "easy:2: FAILED");
    }

    @Test
    void servePassesTheContractsOfEasyAndConservative() {
        assertThat(check(List.of("--tries", 150), Processes.slotwise("serve"))
                        .succeeded()
                        .out())
                .containsSubsequence("easy: passed", "conservative: passed", "promises: passed", "deadlines: passed");
    }

    @Test
    void serveKeepsThePolicyThatItWasGiven() {
        Call call = check(List.of("--contract", "easy"), Processes.slotwise("serve", "--policy", "fcfs"));
        assertThat(call.status()).isEqualTo(Main.CHECK_FAILED);
        assertThat(call.out()).contains("should start at");
    }

    /** The program answers every line soundly, but for a dispatch. It has a child that would outlive it. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "exit 3                                             | exits with status 3 instead of answering",
                "wait                                               | hangs in dispatch",
                "echo debugging                                     | not one JSON object: 'debugging'",
                "echo '{\"error\":\"oops\"}'                        | with {\"error\":\"oops\"}",
                "echo '{\"orders\":[{\"order\":\"go\",\"id\":\"1\"}]}' | 'order' must be one of start",
                "echo '{\"orders\":[{\"order\":\"start\",\"id\":\"x\"}]}' | job x gets an order but was not accepted",
            })
    void aProgramThatMisbehavesIsReportedWithItsWorkloadAndNotLeftRunning(String onDispatch, String report)
            throws IOException {
        Path pids = folder.resolve("pids");
        String script = "sleep 600 >/dev/null 2>&1 & echo $$ $! >>'" + pids + "'; while read -r line; do case $line in"
                + " *dispatch*) " + onDispatch + ";; *) echo '{\"protocol\":1}';; esac; done";

        Call call = check(List.of("--timeout", 2), List.of("sh", "-c", script));

        assertThat(call.status()).isEqualTo(Main.CHECK_FAILED);
        assertThat(call.out()).contains("capacity: FAILED", report, "id,submit,width,limit,runtime\n1,");
        assertThat(Files.readString(pids).strip().split("\\s+", -1))
                .isNotEmpty()
                .noneMatch(CheckCommandTest::stillRuns);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "exit 0                            | exits with status 0",
                "exec sleep 600                    | Does the program flush each reply?",
                "read -r line; echo '{\"protocol\":2}' | must say \"protocol\":1",
            })
    void aProgramThatDoesNotOpenCannotBeChecked(String script, String report) {
        Call call = check(List.of("--timeout", 2), List.of("sh", "-c", script));
        assertThat(call.status()).isEqualTo(Main.CHECK_FAILED);
        assertThat(call.out()).startsWith("The program cannot be checked: ").contains(report);
    }

    @Test
    void refusesABadCall() {
        check(List.of("--contract", "fast"), List.of("true")).refused("no contract 'fast'", "conservative");
        check(List.of("--tries", 0), List.of("true")).refused("--tries");
        check(List.of(), List.of(folder.resolve("missing").toString())).refused("missing");
        slotwise("check").refused("COMMAND");
    }

    /** One that was killed but that its parent has not reaped yet has no command any more. */
    private static boolean stillRuns(String pid) {
        return ProcessHandle.of(Long.parseLong(pid))
                .flatMap(process -> process.info().command())
                .isPresent();
    }

    private static Call check(List<?> options, List<String> command) {
        return slotwise(words("check", options, "--", command).toArray());
    }
}
