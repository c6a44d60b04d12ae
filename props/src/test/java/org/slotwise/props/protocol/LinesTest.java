package org.slotwise.props.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LinesTest {
    @ParameterizedTest
    @ValueSource(strings = {"", "null", "[]", "7", "{", "{a:1}", "{'a':1}", "{\"a\":1,}", "{\"a\":NaN}", "{} {}"})
    void aLineThatIsNotOneObjectIsRefusedAndTheNextIsRead(String line) throws IOException {
        assertRefusedAlone(line, "the line is");
    }

    @Test
    void soIsOneThatIsNestedTooDeeply() throws IOException {
        assertRefusedAlone("{\"a\":" + "[".repeat(100_000) + "]".repeat(100_000) + "}", "not one JSON object");
    }

    @Test
    void soIsOneThatIsTooLong() throws IOException {
        assertRefusedAlone("{}" + " ".repeat(Lines.LONGEST), "longer than 67108864 bytes");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-1", "1.5", "\"1\"", "true", "[1]", "9223372036854775808", "1e999999999"})
    void aNumberMustBeWholeAndInRange(String value) {
        assertThatExceptionOfType(BadMessageException.class)
                .isThrownBy(() -> Message.parse("{\"now\":" + value + "}").number("now"))
                .withMessageStartingWith("'now' needs a whole number from 0");
    }

    @Test
    void aTimeBeyondADoubleIsExactAndNeverIsNull() {
        String line = new Message()
                .with("a", Long.MAX_VALUE - 1)
                .with("b", Long.MAX_VALUE)
                .toString();
        assertThat(line).isEqualTo("{\"a\":9223372036854775806,\"b\":null}");
        assertThat(Message.parse(line).time("a")).isEqualTo(Long.MAX_VALUE - 1);
        assertThat(Message.parse(line).time("b")).isEqualTo(Long.MAX_VALUE);
    }

    private static void assertRefusedAlone(String line, String cause) throws IOException {
        Lines lines = new Lines(new ByteArrayInputStream((line + "\n{\"now\":7}\n").getBytes(UTF_8)));
        assertThatExceptionOfType(BadMessageException.class)
                .isThrownBy(lines::next)
                .withMessageContaining(cause);
        assertThat(lines.next().orElseThrow().number("now")).isEqualTo(7);
        assertThat(lines.next()).isEmpty();
    }
}
