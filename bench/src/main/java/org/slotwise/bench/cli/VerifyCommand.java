package org.slotwise.bench.cli;

import com.google.gson.JsonObject;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import org.slotwise.bench.input.Source;
import org.slotwise.bench.replay.Audit;
import org.slotwise.bench.replay.Scenario;
import org.slotwise.bench.workload.format.ScheduleFile;
import org.slotwise.props.audit.Violation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "verify", description = "Audits a schedule, also one that another scheduler made.")
@SuppressWarnings("NullAway.Init")
final class VerifyCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "SCHEDULE", description = "A CSV file in Batsim's columns, or - for standard input.")
    private String schedule;

    @Option(names = "--workload", required = true, paramLabel = "FILE", description = "The jobs that were scheduled.")
    private String workload;

    @Option(names = "--json", description = "Print the verdict as JSON, and nothing else.")
    private boolean json;

    @Mixin
    private ScenarioOptions scenarios;

    @Override
    public Integer call() {
        if (schedule.equals("-") && workload.equals("-")) {
            throw new UsageException("only one of the schedule and the workload can be standard input");
        }
        PrintWriter err = spec.commandLine().getErr();
        Scenario scenario = scenarios.load(workload, err);
        Source source = Source.of(schedule);
        ScheduleFile file = ScheduleFile.read(source);
        List<Violation> violations = Audit.of(scenario, source, file.rows());
        file.warnings().forEach(warning -> ScenarioOptions.warn(err, warning));
        print(
                scenario.size(),
                file.rows().size(),
                violations,
                spec.commandLine().getOut());
        return violations.isEmpty() ? Main.DONE : Main.CHECK_FAILED;
    }

    private void print(int jobs, int rows, List<Violation> violations, PrintWriter to) {
        if (json) {
            JsonObject verdict = new JsonObject();
            verdict.addProperty("jobs", jobs);
            verdict.addProperty("rows", rows);
            verdict.add("violations", ResultJson.of(violations));
            Json.print(to, verdict);
            return;
        }
        violations.forEach(violation -> to.println(TextTable.printable(violation.toString())));
        to.println("Audit " + (violations.isEmpty() ? "passed" : "failed") + ". Jobs: " + jobs + ", rows: " + rows
                + ", violations: " + violations.size() + ".");
    }
}
