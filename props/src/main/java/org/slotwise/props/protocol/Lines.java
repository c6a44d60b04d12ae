package org.slotwise.props.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;

/** Reads messages from a stream, one a line, and holds no more than one line of bounded length. */
public final class Lines {
    /** The longest line in bytes, without its line feed. */
    public static final int LONGEST = 64 << 20;

    private final InputStream in;
    private boolean withinLongLine;

    /** Reads from where the stream stands. */
    public Lines(InputStream in) {
        this.in = new BufferedInputStream(in);
    }

    /**
     * Waits for the next line; empty at the end of the stream.
     *
     * @throws BadMessageException if the line is no message. The next call reads the line after it
     */
    public Optional<Message> next() throws IOException {
        while (withinLongLine) {
            int skipped = in.read();
            withinLongLine = skipped != '\n' && skipped >= 0;
        }
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        int next = in.read();
        for (; next != '\n' && next >= 0; next = in.read()) {
            if (line.size() == LONGEST) {
                withinLongLine = true;
                throw new BadMessageException("the line is longer than " + LONGEST + " bytes");
            }
            line.write(next);
        }
        return next < 0 && line.size() == 0 ? Optional.empty() : Optional.of(Message.parse(decode(line)));
    }

    private static String decode(ByteArrayOutputStream line) {
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(line.toByteArray()))
                    .toString();
        } catch (CharacterCodingException e) {
            throw new BadMessageException("the line is not UTF-8", e);
        }
    }
}
