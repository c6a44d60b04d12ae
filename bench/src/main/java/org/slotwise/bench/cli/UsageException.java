package org.slotwise.bench.cli;

/** A call that cannot be carried out as given. The user sees the message on one line, and the exit status is 2. */
final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1;

    UsageException(String message) {
        super(message);
    }

    UsageException(String message, Throwable cause) {
        super(message, cause);
    }
}
