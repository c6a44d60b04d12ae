package org.slotwise.bench.workload.format;

import java.util.List;
import org.slotwise.bench.input.Source;

/**
 * A schedule as some scheduler wrote it, in Batsim's CSV.
 *
 * @param rows in the file's order
 * @param warnings one line each, with file and line
 */
public record ScheduleFile(List<ScheduleRow> rows, List<String> warnings) {
    public static ScheduleFile read(Source source) {
        return ScheduleReader.read(source);
    }
}
