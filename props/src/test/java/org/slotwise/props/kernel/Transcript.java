package org.slotwise.props.kernel;

import java.util.ArrayList;
import java.util.List;

/** The calls and orders of a history, a line for each tick, and apart from them the scheduler's decisions alone. */
final class Transcript {
    private final StringBuilder text = new StringBuilder();
    private final List<String> decisions = new ArrayList<>();
    private long now;

    Transcript(History history) {
        text.append(history);
    }

    void advance(long time) {
        now = time;
        text.append("\n  @").append(time).append(':');
    }

    void note(String call) {
        text.append(' ').append(call).append(';');
    }

    void decided(String decision) {
        decisions.add("@" + now + " " + decision);
    }

    /** Fails at the first decision that differs. */
    void assertSameDecisionsAs(Transcript expected) {
        for (int i = 0; i < Math.max(decisions.size(), expected.decisions.size()); i++) {
            if (!decision(i).equals(expected.decision(i))) {
                throw new AssertionError("'" + expected.decision(i) + "'\nin " + expected + "\nbecame '" + decision(i)
                        + "'\nin " + this);
            }
        }
    }

    private String decision(int index) {
        return index < decisions.size() ? decisions.get(index) : "nothing more";
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
