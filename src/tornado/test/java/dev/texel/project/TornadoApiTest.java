package dev.texel.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The adapter's API is recorded as the library's is. */
class TornadoApiTest {
    private static final Path SOURCES = Path.of("src/tornado/main/java/dev/texel/tornado");

    @BeforeEach
    void needsTheSources() {
        Project.assumePresent();
    }

    private static List<Class<?>> types() {
        return Project.files(SOURCES, ".java").stream()
                .filter(file -> SOURCES.equals(file.getParent()) && !file.endsWith("package-info.java"))
                .<Class<?>>map(file -> Project.load(
                        "dev.texel.tornado." + file.getFileName().toString().replace(".java", "")))
                .filter(Signatures::isVisible)
                .toList();
    }

    @Test
    void isAsRecorded() throws IOException {
        ExportedApiTest.assertRecorded(
                types().stream().flatMap(Signatures::withNested),
                Path.of("src/tornado/test/exported-api.txt"),
                "TornadoApiTest");
    }

    @Test
    void hasAnExampleForEachType() {
        assertThat(types())
                .isNotEmpty()
                .noneMatch(type -> Sample.inJavadoc(SOURCES.resolve(type.getSimpleName() + ".java"))
                        .isEmpty());
    }
}
