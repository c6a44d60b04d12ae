package org.slotwise.props.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.slotwise.props.protocol.BadMessageException;
import org.slotwise.props.protocol.Lines;
import org.slotwise.props.protocol.Message;

/** A program that answers each line with one. It does not outlive this object or the JVM, nor do its own children. */
final class Child implements AutoCloseable {
    /** The program broke the protocol or went away. */
    static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1;

        Failure(String message) {
            super(message);
        }
    }

    private static final long SECONDS_TO_EXIT = 2;

    private final Process process;
    private final Lines replies;
    private final Thread reaper = new Thread(this::kill);
    /** Those seen so far, since a program that has died no longer leads to them. */
    private final Set<ProcessHandle> descendants = ConcurrentHashMap.newKeySet();

    private volatile boolean inStep = true;

    Child(List<String> command) throws IOException {
        process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        replies = new Lines(process.getInputStream());
        Runtime.getRuntime().addShutdownHook(reaper);
    }

    /** Whether every line so far got a sound reply. If not, the program's state is unknown. */
    boolean isInStep() {
        return inStep;
    }

    void noteDescendants() {
        process.descendants().forEach(descendants::add);
    }

    /** Waits for the reply without bound. Closing the child ends the wait. */
    Message ask(Message request) {
        inStep = false;
        Message reply = exchange(request).orElseThrow(() -> new Failure(ending() + " instead of answering " + request));
        if (reply.has("error")) {
            throw new Failure("the program answers " + request + " with " + reply);
        }
        inStep = true;
        return reply;
    }

    @Override
    public void close() {
        kill();
        try {
            Runtime.getRuntime().removeShutdownHook(reaper);
        } catch (IllegalStateException shuttingDown) {
            // The hook runs anyway, and finds nothing left to do.
        }
    }

    private Optional<Message> exchange(Message request) {
        try {
            OutputStream requests = process.getOutputStream();
            requests.write((request + "\n").getBytes(UTF_8));
            requests.flush();
            return replies.next();
        } catch (BadMessageException e) {
            throw new Failure("in the reply to " + request + ", " + e.getMessage());
        } catch (IOException pipeIsBroken) {
            return Optional.empty();
        }
    }

    private String ending() {
        return hasExited() ? "the program exits with status " + process.exitValue() : "the program closes its pipe";
    }

    private void kill() {
        noteDescendants();
        // Through its handle, since the process itself would first close a pipe that another thread may be stuck on.
        process.toHandle().destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
        hasExited();
        awaitDescendants();
    }

    /** A killed orphan counts as alive until somebody reaps it, but it loses its command at once. */
    private void awaitDescendants() {
        long began = System.nanoTime();
        while (descendants.stream().anyMatch(other -> other.info().command().isPresent())
                && System.nanoTime() - began < TimeUnit.SECONDS.toNanos(SECONDS_TO_EXIT)) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
        }
    }

    private boolean hasExited() {
        try {
            return process.waitFor(SECONDS_TO_EXIT, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
