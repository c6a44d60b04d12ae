package org.slotwise.bench.cli;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slotwise.bench.replay.Window;
import org.slotwise.bench.workload.Epoch;
import org.slotwise.bench.workload.Workload;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that say which stretch of time the figures cover. */
final class WindowOptions {
    private static final Pattern DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

    @Option(
            names = "--from",
            paramLabel = "T",
            description = "Cover only the time from this tick or, for sacct, this date. Jobs that the record shows"
                    + " running then are adopted.")
    private @Nullable String from;

    @Option(names = "--until", paramLabel = "T", description = "Cover only the time before this tick or date.")
    private @Nullable String until;

    boolean opensLate() {
        return from != null;
    }

    Window windowOf(Workload workload) {
        Window window = new Window(
                from == null ? Window.OPEN : Math.max(0, tick("--from", from, workload)),
                until == null ? Long.MAX_VALUE : tick("--until", until, workload));
        if (from != null && until != null && tick("--from", from, workload) >= window.until()) {
            throw new UsageException("--from " + from + " must be before --until " + until);
        }
        if (workload.jobs().stream().noneMatch(job -> window.holds(job.ready()))) {
            throw new UsageException(workload.name() + ": no job becomes ready within --from and --until; its jobs come"
                    + " from " + spell(workload.jobs().get(0).submit(), workload) + " to "
                    + spell(workload.jobs().get(workload.jobs().size() - 1).submit(), workload));
        }
        return window;
    }

    private static long tick(String option, String value, Workload workload) {
        String text = value.strip();
        Epoch epoch = workload.epoch();
        try {
            if (!DAY.matcher(text).lookingAt()) {
                return new DurationConverter().convert(text);
            }
            if (epoch == null) {
                throw new UsageException(option + " " + value + ": " + workload.name() + " has no dates; give a tick");
            }
            LocalDateTime time =
                    LocalDateTime.parse(DAY.matcher(text).matches() ? text + "T00:00" : text.replace(' ', 'T'));
            return time.atZone(zoneOf(epoch)).toEpochSecond() - epoch.second();
        } catch (DateTimeException | TypeConversionException e) {
            throw new UsageException(
                    option + " " + value + ": not a tick, a time such as 36h, or a date such as 2025-04-01 or"
                            + " 2025-04-01T08:00",
                    e);
        }
    }

    private static String spell(long tick, Workload workload) {
        Epoch epoch = workload.epoch();
        return "tick " + tick
                + (epoch == null
                        ? ""
                        : " (" + LocalDateTime.ofInstant(Instant.ofEpochSecond(epoch.second() + tick), zoneOf(epoch))
                                + ")");
    }

    /** A date means what it would to sacct: the file's own wall clock or, if the file has none, this computer's. */
    private static ZoneId zoneOf(Epoch epoch) {
        return epoch.zoned() ? ZoneId.systemDefault() : ZoneOffset.UTC;
    }
}
