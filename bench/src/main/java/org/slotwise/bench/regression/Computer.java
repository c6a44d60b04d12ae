package org.slotwise.bench.regression;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What a run was measured on. */
public record Computer(String processor, int cores, String os, String java) {
    /** The one that runs this program. Where the system does not name its processor, the architecture stands in. */
    public static Computer current() throws IOException {
        Path cpuinfo = Path.of("/proc/cpuinfo");
        String processor = (Files.isReadable(cpuinfo) ? Files.readString(cpuinfo) : "")
                .lines()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(System.getProperty("os.arch"));
        return new Computer(
                processor,
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.name") + " " + System.getProperty("os.version"),
                System.getProperty("java.vm.name") + " " + Runtime.version());
    }

    @Override
    public String toString() {
        return processor + ", " + cores + (cores == 1 ? " core, " : " cores, ") + os + ", " + java;
    }
}
