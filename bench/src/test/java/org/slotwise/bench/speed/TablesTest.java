package org.slotwise.bench.speed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TablesTest {
    @Test
    void aRowGivesTheRatioAndItsError() {
        List<String> lines = new ArrayList<>();
        RatioTable ratios = new RatioTable(lines::add);
        ratios.faster("a", "b", new Estimate(500, 0.03), new Estimate(60_000, 0.039));
        ratios.within("c", "d", Estimate.of(95, 115), Estimate.of(100, 100));
        assertThat(lines)
                .endsWith(
                        "| a | b | 500 ns | 60.0 µs | 120x faster | ±5% |",
                        "| c | d | 105 ns | 100 ns | 1.05x the time | ±10% |");
    }

    @Test
    void aStepReplacesItsOwnRowsAndKeepsTheRest() {
        MarkdownTable table = new MarkdownTable("t", line -> {}, "Row", "Figure");
        table.row("b", "new");
        table.row("c", "added");
        List<String> page = List.of(
                "before",
                "<!-- t -->",
                "| Row | Figure |",
                "|---|---|",
                "| a | kept |",
                "| b | old |",
                "<!-- /t -->",
                "after");

        List<String> merged = table.mergeInto(page);

        assertThat(String.join("\n", merged))
                .isEqualTo(
                        "before\n<!-- t -->\n\n| Row | Figure |\n| --- | --- |\n| a | kept |\n| b | new |\n| c | added |\n\n<!-- /t -->\nafter");
        assertThat(table.mergeInto(merged)).isEqualTo(merged);
        assertThatIllegalArgumentException().isThrownBy(() -> table.mergeInto(List.of("no marks")));
    }
}
