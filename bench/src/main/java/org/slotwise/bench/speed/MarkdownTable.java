package org.slotwise.bench.speed;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** A table that is printed as it grows, and that can update its marked copy in a page row by row. */
final class MarkdownTable {
    private final String name;
    private final Consumer<String> out;
    private final List<String> lines = new ArrayList<>();

    MarkdownTable(String name, Consumer<String> out, String... columns) {
        this.name = name;
        this.out = out;
        out.accept("");
        row(columns);
        row(Collections.nCopies(columns.length, "---").toArray(String[]::new));
    }

    void row(String... cells) {
        String line = "| " + String.join(" | ", cells) + " |";
        lines.add(line);
        out.accept(line);
    }

    /**
     * Updates the lines between {@code <!-- name -->} and {@code <!-- /name -->}. A row replaces the one with the same
     * first cell or else goes last, so that steps which measure different rows share a table.
     */
    List<String> mergeInto(List<String> page) {
        int open = page.indexOf("<!-- " + name + " -->");
        int close = page.indexOf("<!-- /" + name + " -->");
        if (open < 0 || close < open) {
            throw new IllegalArgumentException("the page has no place marked <!-- " + name + " -->");
        }
        List<String> rows = new ArrayList<>(page.subList(open + 1, close));
        rows.removeIf(line -> !line.startsWith("|"));
        for (String line : lines) {
            int old = rows.stream().map(MarkdownTable::firstCell).toList().indexOf(firstCell(line));
            if (old < 0) {
                rows.add(line);
            } else {
                rows.set(old, line);
            }
        }
        List<String> merged = new ArrayList<>(page.subList(0, open + 1));
        merged.add("");
        merged.addAll(rows);
        merged.add("");
        merged.addAll(page.subList(close, page.size()));
        return merged;
    }

    private static String firstCell(String line) {
        return line.substring(1, line.indexOf('|', 1)).strip();
    }
}
