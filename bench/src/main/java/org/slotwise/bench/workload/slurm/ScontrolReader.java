package org.slotwise.bench.workload.slurm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slotwise.bench.input.InputException;
import org.slotwise.bench.input.Lines;
import org.slotwise.bench.input.Numbers;
import org.slotwise.bench.input.Source;
import org.slotwise.bench.workload.NodeCollector;
import org.slotwise.bench.workload.NodeList;

/** Reads the output of {@code scontrol show nodes}, with or without {@code -o}. Units are CPUs. */
public final class ScontrolReader {
    private static final String NAME = "NodeName";
    private static final Pattern FREE_TEXT = Pattern.compile("Reason|Comment|Extra");
    private static final Pattern OUT_OF_SERVICE = Pattern.compile("DOWN|DRAIN|FAIL|MAINT");
    private static final Pattern SOCKETS = Pattern.compile("\\([^()]*\\)");

    private final Source source;
    private final NodeCollector nodes;
    private final List<String> partitions;
    private final Map<String, String> fields = new HashMap<>();
    private final Set<String> inAnyPartition = new HashSet<>();
    private final Set<String> wanted = new HashSet<>();
    private final List<String> outOfService = new ArrayList<>();
    private long line;
    private int count;

    private ScontrolReader(Source source, List<String> partitions) {
        this.source = source;
        this.partitions = partitions;
        nodes = new NodeCollector(source);
    }

    /** Whether a line of a file shows that it is such output. */
    public static boolean beginsANode(String line) {
        return line.strip().startsWith(NAME + "=");
    }

    /**
     * Reads the nodes that can run jobs.
     *
     * @param partitions those whose nodes to keep; none for all
     */
    public static NodeList read(Source source, List<String> partitions, Consumer<String> warn) {
        ScontrolReader reader = new ScontrolReader(source, partitions);
        try (Lines lines = new Lines(source)) {
            for (String text; (text = lines.next()) != null; ) {
                reader.readLine(text, lines.number());
            }
        }
        reader.endNode();
        return reader.build(warn);
    }

    private void readLine(String text, long number) {
        if (beginsANode(text)) {
            endNode();
            line = number;
        }
        for (StringTokenizer words = new StringTokenizer(text); line > 0 && words.hasMoreTokens(); ) {
            String word = words.nextToken();
            int sign = word.indexOf('=');
            if (sign > 0 && FREE_TEXT.matcher(word).region(0, sign).matches()) {
                return; // Anything may follow, also what looks like a field.
            }
            if (sign > 0) {
                fields.putIfAbsent(word.substring(0, sign), word.substring(sign + 1));
            }
        }
    }

    private void endNode() {
        if (line > 0 && !text("State").contains("FUTURE")) {
            String name = text(NAME);
            List<String> own = list("Partitions");
            nodes.add(line, node(name, own));
            count++;
            if (!own.isEmpty()) {
                inAnyPartition.add(name);
            }
            if (partitions.isEmpty() || own.stream().anyMatch(partitions::contains)) {
                wanted.add(name);
            }
            if (OUT_OF_SERVICE.matcher(text("State")).find()) {
                outOfService.add(name);
            }
        }
        fields.clear();
    }

    private NodeList.Entry node(String name, List<String> ownPartitions) {
        Set<String> labels = new LinkedHashSet<>(ownPartitions);
        labels.addAll(list(fields.containsKey("AvailableFeatures") ? "AvailableFeatures" : "Features"));
        long gpus = number("Gres", gres -> countGpus(gres, labels), 0);
        long memory = required(name, "RealMemory") - number("MemSpecLimit", Numbers::whole, 0);
        long cpus = number("CPUEfctv", Numbers::whole, required(name, "CPUTot"));
        Map<String, Long> pools = new HashMap<>();
        pools.put(Tres.MEMORY, memory);
        pools.put(
                Tres.GPU,
                gpus > 0 ? gpus : number("CfgTRES", tres -> Tres.parse(tres).amount(Tres.GPU), 0));
        pools.values().removeIf(amount -> amount <= 0);
        return new NodeList.Entry(name, cpus, Map.copyOf(pools), List.copyOf(labels), "");
    }

    /** Adds up {@code gpu:a100:4(S:0-1),gpu:2,shard:8}, and makes a label {@code gpu:a100} of each type. */
    private static long countGpus(String gres, Set<String> labels) {
        long gpus = 0;
        for (String item : SOCKETS.matcher(gres).replaceAll("").split(",", -1)) {
            List<String> parts = List.of(item.split(":", -1));
            if (parts.get(0).equals(Tres.GPU) && !parts.contains("no_consume")) {
                String last = parts.get(parts.size() - 1);
                boolean hasCount = parts.size() > 2 || Numbers.isNumber(last);
                gpus += hasCount ? Math.min(Tres.count(last), Integer.MAX_VALUE + 1L) : 1;
                if (parts.size() > (hasCount ? 2 : 1)) {
                    labels.add(Tres.poolOf(Tres.GPU + ":" + parts.get(1)));
                }
            }
        }
        return gpus;
    }

    private NodeList build(Consumer<String> warn) {
        NodeList list = nodes.build(node ->
                wanted.contains(node.name()) && (inAnyPartition.isEmpty() || inAnyPartition.contains(node.name())));
        if (!inAnyPartition.isEmpty() && inAnyPartition.size() < count) {
            warn.accept(source.warning(
                    InputException.NO_LINE, "nodes in no partition are left out: " + (count - inAnyPartition.size())));
        }
        outOfService.removeIf(name -> list.indexOf(name) < 0);
        if (!outOfService.isEmpty()) {
            warn.accept(source.warning(
                    InputException.NO_LINE,
                    "read but not modelled: State. Nodes that are down or drained count as up: " + outOfService.size()
                            + ", such as " + InputException.quote(outOfService.get(0))));
        }
        return list;
    }

    private long required(String node, String key) {
        if (text(key).isEmpty()) {
            throw source.error(line, "node " + InputException.quote(node) + " lacks " + key + "; is the file cut off?");
        }
        return number(key, Numbers::whole, 0);
    }

    private long number(String key, ToLongFunction<String> parser, long ifMissing) {
        try {
            return text(key).isEmpty() ? ifMissing : parser.applyAsLong(text(key));
        } catch (NumberFormatException e) {
            throw source.error(line, key + " " + InputException.quote(text(key)) + " " + e.getMessage());
        }
    }

    private List<String> list(String key) {
        return Stream.of(text(key).split(",", -1))
                .filter(word -> !word.isEmpty())
                .toList();
    }

    private String text(String key) {
        String value = fields.getOrDefault(key, "");
        if (value.indexOf('\uFFFD') >= 0) {
            throw source.error(line, key + " " + InputException.quote(value) + " is not UTF-8; save the file as UTF-8");
        }
        return value.equals("(null)") ? "" : value;
    }
}
