package org.slotwise.props.protocol;

/** A line that breaks the protocol. The message says how, in one sentence for whoever sent it. */
public final class BadMessageException extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int LONGEST_QUOTE = 80;

    /** With the sentence. */
    public BadMessageException(String message) {
        super(message);
    }

    /** With the sentence, and what noticed the fault. */
    public BadMessageException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Foreign text, in quotes and cut to a length that suits a message. */
    public static String quote(String text) {
        return "'" + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text) + "'";
    }
}
