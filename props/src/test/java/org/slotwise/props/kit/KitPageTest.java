package org.slotwise.props.kit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KitPageTest {
    private static final Path DOCS = Path.of("..", "docs");

    @ParameterizedTest
    @ValueSource(strings = {"pom.xml", "src/test/java/MyFcfsTest.java"})
    void thePageShowsTheProjectThatCiBuilds(String file) throws IOException {
        assertThat(Files.readString(DOCS.resolve("verification.md")))
                .contains(
                        Files.readString(DOCS.resolve("examples/own-scheduler").resolve(file)));
    }
}
