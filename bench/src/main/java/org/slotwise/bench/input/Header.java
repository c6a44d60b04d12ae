package org.slotwise.bench.input;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;

/** The names of a table's columns, and which of them a reader has asked for. */
final class Header {
    private final Row row;
    private final List<String> keys;
    private final BitSet asked = new BitSet();

    Header(Row row) {
        this.row = row;
        this.keys = row.cells().stream().map(Header::key).toList();
    }

    /** What two spellings of one name share: {@code Run Time}, {@code run_time} and {@code # runtime} are alike. */
    static String key(String name) {
        StringBuilder key = new StringBuilder(name.length());
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if (c != '_' && c != '-' && c != '#' && !Character.isSpaceChar(c)) {
                key.append(c);
            }
        }
        return key.toString().toLowerCase(Locale.ROOT);
    }

    Row row() {
        return row;
    }

    boolean names(String name) {
        return keys.contains(key(name));
    }

    Column column(String name) {
        int index = keys.indexOf(key(name));
        if (index < 0) {
            return new Column(name, -1);
        }
        if (index != keys.lastIndexOf(key(name))) {
            throw row.error("two columns are named " + InputException.quote(name) + "; remove or rename one");
        }
        asked.set(index);
        return new Column(name, index);
    }

    List<Integer> asked() {
        return asked.stream().boxed().toList();
    }

    /** The names that no reader has asked for. */
    List<String> unknown() {
        List<String> unknown = new ArrayList<>();
        for (int index = asked.nextClearBit(0); index < row.size(); index = asked.nextClearBit(index + 1)) {
            if (!keys.get(index).isEmpty()) {
                unknown.add(row.cells().get(index));
            }
        }
        return unknown;
    }
}
