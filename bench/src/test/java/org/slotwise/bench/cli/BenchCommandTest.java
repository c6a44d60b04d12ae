package org.slotwise.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slotwise.bench.cli.Call.slotwise;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchCommandTest {
    @Test
    void listsEachMethodWithItsParameters() {
        assertThat(slotwise("bench", "--list").succeeded().out()).contains("churn.flat  size=100,1000,10000,100000\n");
        assertThat(slotwise("bench", "churn", "--list").succeeded().out()).hasLineCount(2);
    }

    @Test
    void refusesABadChoiceBeforeRunningAnything() {
        slotwise("bench", "fil").refused("no benchmark is named 'fil'", "fill");
        slotwise("bench", "fill", "-p", "jobs=5").refused("parameter 'jobs'");
        slotwise("bench", "fill", "-p", "size=0").refused("size must be", "'0'");
        slotwise("bench", "-p", "size=5").refused("needs a SUITE");
        slotwise("bench", "--smoke", "--against", "HEAD").refused("mutually exclusive");
    }

    @Test
    void replaysAUsersOwnLog(@TempDir Path folder) throws IOException {
        Path log = Files.writeString(
                folder.resolve("my log, v2.csv"), "id,submit,width,limit,runtime\na,0,2,10,5\nb,1,2,unlimited,7\n");

        assertThat(slotwise("bench", "--smoke", "--workload", log, "--capacity", 3)
                        .succeeded()
                        .out()
                        .lines())
                .containsExactly(
                        "ok  replay.kernel policy=easy size=20000 workload=my_log__v2.swf",
                        "ok  replay.kernel policy=conservative size=20000 workload=my_log__v2.swf");
        slotwise("bench", "--workload", log).refused("give --capacity");
        slotwise("bench", "--workload", log, "--capacity", 1).refused("no job fits");
        slotwise("bench", "fill", "--workload", log, "--capacity", 3).refused("parameter 'workload'");
        slotwise("bench", "--workload", folder.resolve("none.swf")).refused("none.swf");
    }

    @Test
    void refusesABadRevision() {
        Call call = slotwise("bench", "--against", "no-such-revision");
        call.refused("slotwise: ");
        assertThat(call.err()).containsAnyOf("'no-such-revision' names no commit", "needs a git checkout");
    }

    @Test
    void aSmokeRunNamesWhatRanAndFailsIfABenchmarkDoes() {
        assertThat(slotwise("bench", "churn", "--smoke").succeeded().out().lines())
                .containsExactly("ok  churn.flat size=100", "ok  churn.tree size=100");

        Call failed = slotwise("bench", "queue", "--smoke", "-p", "policy=easy,hard");
        assertThat(failed.status()).isEqualTo(Main.CHECK_FAILED);
        assertThat(failed.out()).hasLineCount(1);
        assertThat(failed.err()).hasLineCount(1).contains("policy=hard", "no policy is named 'hard'");
    }
}
