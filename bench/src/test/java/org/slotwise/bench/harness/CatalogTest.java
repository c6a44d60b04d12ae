package org.slotwise.bench.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slotwise.bench.regression.RegressionRun;

class CatalogTest {
    private final Catalog catalog = new Catalog(Map.of(
            "a.HardCaseBenchmark.tree", Map.of("size", List.of("20", "100"), "shape", List.of("x", "y")),
            "a.HardCaseBenchmark.flat", Map.of("size", List.of("30"))));

    @Test
    void selectsBySuiteOrMethodWithOtherValues() {
        assertThat(catalog.suites()).containsExactly("hard-case");
        assertThat(catalog.select("hard-case")).hasSize(5);
        assertThat(catalog.select("hard")).isEmpty();
        assertThat(catalog.select("hard-case shape=z size=7"))
                .map(Case::toString)
                .containsExactly("hard-case.flat size=7", "hard-case.tree shape=z size=7");
    }

    @Test
    void theSmallestSizeKeepsEveryOtherValue() {
        assertThat(Catalog.smallest(catalog.select(Catalog.ALL)))
                .map(Case::toString)
                .containsExactly(
                        "hard-case.flat size=30", "hard-case.tree shape=x size=20", "hard-case.tree shape=y size=20");
    }

    @Test
    void aMethodWithOtherParametersIsAnotherBenchmark() {
        Catalog older = new Catalog(Map.of(
                "a.HardCaseBenchmark.tree", Map.of("size", List.of("20")),
                "a.HardCaseBenchmark.flat", Map.of("size", List.of("5"))));
        assertThat(older.has(catalog.select("hard-case.tree").get(0))).isFalse();
        assertThat(older.has(catalog.select("hard-case.flat").get(0))).isTrue();
    }

    @Test
    void aBuildWithoutBenchmarksHasNoSuites(@TempDir Path empty) throws IOException {
        assertThat(Catalog.read(empty.toString()).suites()).isEmpty();
    }

    @Test
    void theDefaultSetNamesBenchmarksOfTheKernel() throws IOException {
        Catalog own = Catalog.read(Jmh.ownClassPath());
        assertThat(RegressionRun.DEFAULT_SET)
                .allSatisfy(text -> assertThat(own.select(text)).isNotEmpty().noneMatch(Case::isBaseline));
    }
}
