package org.slotwise.bench.workload;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.ToLongFunction;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.slotwise.bench.input.InputException;
import org.slotwise.bench.input.Limits;
import org.slotwise.bench.input.Source;

/** Walks the elements of an XML file within the input limits. It reads no DTD and resolves no entity. */
final class XmlCursor {
    private final Source source;
    private final XMLStreamReader xml;
    private int depth;
    private long line = 1;
    private long bytesSinceEvent;

    XmlCursor(Source source, InputStream bytes) {
        this.source = source;
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        try {
            xml = factory.createXMLStreamReader(new Bounded(bytes));
        } catch (XMLStreamException e) {
            throw malformed(e);
        }
    }

    /** How many elements are open; pass it to {@link #nextChild} to walk the children of the current one. */
    int depth() {
        return depth;
    }

    /** Moves to the next child of the element at that depth, or past its end, and then returns false. */
    boolean nextChild(int parentDepth) {
        try {
            while (depth >= parentDepth && xml.hasNext()) {
                int event = xml.next();
                bytesSinceEvent = 0;
                line = Math.max(line, xml.getLocation().getLineNumber());
                if (event == XMLStreamConstants.DTD) {
                    throw error("a DOCTYPE is not allowed, since it can refer to other files; remove it");
                } else if (event == XMLStreamConstants.END_ELEMENT) {
                    depth--;
                } else if (event == XMLStreamConstants.START_ELEMENT && enter() == parentDepth + 1) {
                    return true;
                }
            }
            return false;
        } catch (XMLStreamException e) {
            throw malformed(e);
        }
    }

    String name() {
        return xml.getLocalName();
    }

    long line() {
        return line;
    }

    /** The attribute without the spaces around it, or an empty text. */
    String attribute(String name) {
        String value = xml.getAttributeValue(null, name);
        return value == null ? "" : value.strip();
    }

    /** A required attribute, read by a parser that fails with a {@link NumberFormatException}. */
    long number(String name, ToLongFunction<String> parser) {
        String value = attribute(name);
        if (value.isEmpty()) {
            throw error("<" + name() + "> needs the attribute " + name);
        }
        try {
            return parser.applyAsLong(value);
        } catch (NumberFormatException e) {
            throw error("<" + name() + "> " + name + " " + InputException.quote(value) + " " + e.getMessage());
        }
    }

    InputException error(String cause) {
        return source.error(line, cause);
    }

    private int enter() {
        if (depth == Limits.XML_DEPTH) {
            throw error("elements are nested deeper than the limit of " + Limits.XML_DEPTH);
        }
        return ++depth;
    }

    private InputException malformed(XMLStreamException failure) {
        if (failure.getLocation() != null) {
            line = Math.max(line, failure.getLocation().getLineNumber());
        }
        return error(
                "not well-formed XML: " + String.valueOf(failure.getMessage()).replaceFirst("(?s).*?Message: ", ""));
    }

    /** The parser holds a whole tag or comment in memory, so their length is bounded as a line's is. */
    private final class Bounded extends FilterInputStream {
        Bounded(InputStream bytes) {
            super(bytes);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            if (bytesSinceEvent > Limits.LINE_LENGTH) {
                throw error("a tag or comment is longer than the limit of " + Limits.LINE_LENGTH + " bytes");
            }
            int count = in.read(buffer, offset, length);
            bytesSinceEvent += count;
            return count;
        }
    }
}
