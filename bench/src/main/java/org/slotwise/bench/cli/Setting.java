package org.slotwise.bench.cli;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.slotwise.Policy;
import org.slotwise.bench.input.MatrixFile;
import org.slotwise.bench.input.Source;
import org.slotwise.job.Urgency;
import picocli.CommandLine.TypeConversionException;

/** The options that tune a policy. Each is named for its flag, and they are applied in this order. */
enum Setting {
    MATRIX("FILE", "The ahp order's comparisons of wait, width, limit and priority.", Setting::withMatrix),
    DEPTH("K", "How many blocked jobs hold a reservation. Default: 1.", (p, v) -> p.withDepth(whole(v))),
    MAX_WAIT("T", "Put jobs that have waited this long ahead of all others.", (p, v) -> p.withMaxWait(ticks(v))),
    SLACK("T", "How far slack may push back a job of priority 0.", (p, v) -> p.withSlack(ticks(v))),
    COMPRESSION("ORDER", "Compress the plan by planned 'start' (default) or by 'rank'.", Setting::withCompression),
    TIME_SCALE("T", "The time scale of the ahp order. Default: 3600.", (p, v) -> p.withTimeScale(ticks(v))),
    GAIN("N", "The tickets that a lost draw earns. Default: 1.", (p, v) -> p.withGain(whole(v))),
    RANDOM_TICKETS("N", "Draw each job's first tickets from 1 to N.", (p, v) -> p.withRandomTickets(whole(v))),
    PREEMPT(
            "URGENCY",
            "Let urgent jobs evict others, by 'deadline' or 'priority'.",
            (p, v) -> p.withPreemption(choice(Urgency.class, v))),
    THRESHOLD(
            "SHARE",
            "Spare a job that has done more than this of its limit. Default: 0.8.",
            (p, v) -> p.withCompletionThreshold(decimal(v))),
    TIGHT_SLACK(
            "RATIO",
            "Never split or move a lease with so small a window / limit. Default: 1.1.",
            (p, v) -> p.withTightSlack(decimal(v))),
    WORK_LIMIT("N", "The jobs that one search for a new plan may place.", (p, v) -> p.withWorkLimit(whole(v)));

    private static final List<String> CRITERIA = List.of("wait", "width", "limit", "priority");
    private static final List<String> UNNAMED = List.of("1", "2", "3", "4");

    private enum Compression {
        START,
        RANK
    }

    final String valueLabel;
    final String description;

    @SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
    private final BiFunction<Policy, String, Policy> change;

    Setting(String valueLabel, String description, BiFunction<Policy, String, Policy> change) {
        this.valueLabel = valueLabel;
        this.description = description;
        this.change = change;
    }

    String flag() {
        return "--" + spell(this);
    }

    /** Throws a {@link UsageException} if the value is bad or the policy does not take this setting. */
    Policy apply(Policy policy, String value) {
        try {
            return change.apply(policy, value);
        } catch (IllegalArgumentException | TypeConversionException e) {
            throw new UsageException(flag() + " " + value + ": " + e.getMessage(), e);
        }
    }

    static String spell(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static long ticks(String value) {
        return new DurationConverter().convert(value);
    }

    /** Comes first, since it makes the policy anew. A matrix that names its criteria may have them in any order. */
    private static Policy withMatrix(Policy policy, String file) {
        if (!policy.name().equals("ahp")) {
            throw new IllegalArgumentException(policy.name() + " does not take a matrix");
        }
        MatrixFile matrix = MatrixFile.read(Source.of(file));
        List<String> names = matrix.names().equals(UNNAMED)
                ? CRITERIA
                : matrix.names().stream()
                        .map(name -> name.toLowerCase(Locale.ROOT))
                        .toList();
        if (names.size() != CRITERIA.size() || !names.containsAll(CRITERIA)) {
            throw new IllegalArgumentException("the matrix must compare " + CRITERIA + ", not " + matrix.names());
        }
        double[] weights = CRITERIA.stream()
                .mapToDouble(name -> matrix.analysis().weights()[names.indexOf(name)])
                .toArray();
        return Policy.ahp(Arrays.stream(weights)
                .mapToObj(row ->
                        Arrays.stream(weights).map(column -> row / column).toArray())
                .toArray(double[][]::new));
    }

    private static Policy withCompression(Policy policy, String order) {
        Policy byRank = policy.withCompressionByRank(); // Refuses a policy with no plan, whichever order is asked for.
        return choice(Compression.class, order) == Compression.RANK ? byRank : policy;
    }

    private static <E extends Enum<E>> E choice(Class<E> type, String value) {
        E[] constants = type.getEnumConstants();
        return Arrays.stream(constants)
                .filter(constant -> spell(constant).equalsIgnoreCase(value))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("use one of "
                        + Arrays.stream(constants).map(Setting::spell).collect(Collectors.joining(", "))));
    }

    private static int whole(String value) {
        try {
            return Integer.parseInt(value);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("not a whole number below 2^31", e);
        }
    }

    private static double decimal(String value) {
        try {
            return Double.parseDouble(value);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("not a number", e);
        }
    }
}
