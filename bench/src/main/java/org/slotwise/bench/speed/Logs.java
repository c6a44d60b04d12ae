package org.slotwise.bench.speed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A directory of SWF logs under the names that the Parallel Workloads Archive gives them. */
record Logs(Path directory, List<Path> files) {
    static final String RICC = "RICC";
    static final String CURIE = "CEA-Curie";

    static Logs in(Path directory) throws IOException {
        if (!Files.isDirectory(directory)) {
            throw new IOException(directory + ": no such directory");
        }
        try (Stream<Path> entries = Files.list(directory)) {
            List<Path> files = entries.filter(file -> file.toString().matches(".*\\.swf(\\.gz)?"))
                    .sorted()
                    .toList();
            if (files.isEmpty()) {
                throw new IOException(directory + ": holds no .swf or .swf.gz file");
            }
            return new Logs(directory, files);
        }
    }

    /** A log's name up to its year: {@code CEA-Curie} for {@code CEA-Curie-2011-2.1-cln.swf.gz}. */
    static String site(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("(-\\d{4}|\\.swf).*", "");
    }

    Path of(String site) throws IOException {
        return files.stream()
                .filter(file -> site(file).equals(site))
                .findFirst()
                .orElseThrow(() -> new IOException(directory + ": holds no log of " + site));
    }
}
