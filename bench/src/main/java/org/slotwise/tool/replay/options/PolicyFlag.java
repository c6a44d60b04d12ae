package org.slotwise.tool.replay.options;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.slotwise.tool.input.MatrixFile;
import org.slotwise.tool.input.Source;
import org.slotwise.tool.workload.slurm.SlurmConfig;

/**
 * The flags that are short for a policy's {@code key=value}, with their help. Which values and policies a key takes is
 * for {@link org.slotwise.Policy#parse} to say, and a setting needs no flag: {@code --policy 'easy key=value'} takes them all.
 * A label lists the flags in this order.
 */
public enum PolicyFlag {
    MATRIX("FILE", "The ahp order's comparisons of wait, width, limit and priority."),
    DEPTH("K", "How many blocked jobs hold a queue reservation, or 'all'. Default: 1."),
    MAX_WAIT("T", "Put jobs that have waited this long ahead of all others."),
    SLACK("T", "How far slack may push back a job of priority 0."),
    COMPRESSION("ORDER", "Compress the plan by planned 'start' (default) or by 'rank'."),
    COMPRESS_FIRST("N", "Move up only the first N planned jobs, which bounds a dispatch. Default: all."),
    TIME_SCALE("T", "The time scale of the ahp order. Default: 3600."),
    WEIGHTS(
            "fair=F,age=A,size=S,priority=P",
            "The parts of a fair-share score; job-size=J adds Slurm's size factor. One that is left out keeps its default."),
    BILL("POOL=W,...", "What a tick of each pool adds to usage, as in units=1,gpu=16. Default: the units alone."),
    HALF_LIFE("T", "The time in which an account's usage fades by half, or 0 for never. Default: 7d."),
    PERIOD("T", "How often fair-share scores are worked out. Default: 5m."),
    MAX_AGE("T", "The wait that earns the whole weight of age. Default: 7d."),
    GAIN("N", "The tickets that a lost draw earns. Default: 1."),
    RANDOM_TICKETS("N", "Draw each job's first tickets from 1 to N."),
    PREEMPT("URGENCY", "Let urgent jobs evict others, by 'deadline' or 'priority'."),
    THRESHOLD("SHARE", "Spare a job that has done more than this of its limit. Default: 0.8."),
    MIN_RUN("T", "How long a job works before another best-effort job may evict it. Default: 1."),
    TIGHT_SLACK("RATIO", "Never split or move a deadline job with so small a window / limit. Default: 1.1."),
    WORK_LIMIT("N", "The jobs that one search for a new plan may place.");

    private static final List<String> CRITERIA = List.of("wait", "width", "limit", "priority");
    private static final List<String> PARTS = List.of("fair", "age", "size", SlurmConfig.JOB_SIZE, "priority");
    private static final List<String> UNNAMED = List.of("1", "2", "3", "4");

    final String valueLabel;
    final String description;

    PolicyFlag(String valueLabel, String description) {
        this.valueLabel = valueLabel;
        this.description = description;
    }

    /** The option's name, with its dashes. */
    public String flag() {
        return "--" + Usage.spell(this);
    }

    boolean isTime() {
        return valueLabel.equals("T");
    }

    /**
     * The value of each of the kernel's keys that this option sets.
     *
     * @throws IllegalArgumentException if a time, a list or a file is bad
     */
    Map<String, String> settings(String policy, String value) {
        if (this == MATRIX && !policy.equals("ahp")) {
            throw new IllegalArgumentException(policy + " does not take a matrix");
        }
        return switch (this) {
            case MATRIX -> Map.of("weights", weightsOfMatrix(value));
            case WEIGHTS -> weights(value);
            case HALF_LIFE -> Map.of(Usage.spell(this), halfLife(value));
            default ->
                Map.of(
                        Usage.spell(this),
                        isTime() ? ticks(value) : value.strip().toLowerCase(Locale.ROOT));
        };
    }

    private static String ticks(String value) {
        return new DurationConverter().convert(value).toString();
    }

    private static String halfLife(String value) {
        return ticks(ticks(value).equals("0") ? "unlimited" : value);
    }

    /** A matrix that names its criteria may have them in any order. */
    private static String weightsOfMatrix(String file) {
        MatrixFile matrix = MatrixFile.read(Source.of(file));
        List<String> names = matrix.names().equals(UNNAMED)
                ? CRITERIA
                : matrix.names().stream()
                        .map(name -> name.toLowerCase(Locale.ROOT))
                        .toList();
        if (names.size() != CRITERIA.size() || !names.containsAll(CRITERIA)) {
            throw new IllegalArgumentException("the matrix must compare " + CRITERIA + ", not " + matrix.names());
        }
        return CRITERIA.stream()
                .map(name -> String.valueOf(matrix.analysis().weights()[names.indexOf(name)]))
                .collect(Collectors.joining(","));
    }

    private static Map<String, String> weights(String list) {
        Map<String, String> weights = new LinkedHashMap<>();
        for (String item : list.split(",", -1)) {
            String[] pair = item.split("=", 2);
            String part = pair[0].strip().toLowerCase(Locale.ROOT);
            if (!PARTS.contains(part)) {
                throw new IllegalArgumentException("use one of " + String.join(", ", PARTS));
            }
            if (pair.length < 2 || weights.put(part, pair[1].strip()) != null) {
                throw new IllegalArgumentException(part + " needs one value, as in " + part + "=1000");
            }
        }
        return weights;
    }
}
