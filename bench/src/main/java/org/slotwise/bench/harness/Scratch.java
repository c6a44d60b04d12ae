package org.slotwise.bench.harness;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A temporary directory that goes away on closing, or when the JVM is told to stop. */
public final class Scratch implements AutoCloseable {
    private final Path path;
    private final Thread cleaner;

    /** Makes the directory. */
    public Scratch() throws IOException {
        File directory =
                Files.createTempDirectory("slotwise-bench-").toAbsolutePath().toFile();
        path = directory.toPath();
        cleaner = new Thread(() -> delete(directory));
        Runtime.getRuntime().addShutdownHook(cleaner);
    }

    /** Where it is. */
    public Path path() {
        return path;
    }

    @Override
    public void close() {
        Shutdown.forget(cleaner);
        delete(path.toFile());
    }

    /** Removes what it can. A file left in the temporary directory is no reason to fail a finished run. */
    private static void delete(File file) {
        File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
        for (File child : children == null ? new File[0] : children) {
            delete(child);
        }
        file.delete();
    }
}
