package dev.texel.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** This module's API is recorded as the library's is, and its examples are compiled here. */
class ZarrApiTest {
    private static final Path SOURCES = Path.of("src/zarr/main/java/dev/texel/zarr");

    @BeforeEach
    void needsTheSources() {
        Project.assumePresent();
    }

    private static List<Class<?>> types() {
        return Project.files(SOURCES, ".java").stream()
                .filter(file -> SOURCES.equals(file.getParent()) && !file.endsWith("package-info.java"))
                .<Class<?>>map(file -> Project.load(
                        "dev.texel.zarr." + file.getFileName().toString().replace(".java", "")))
                .filter(Signatures::isVisible)
                .toList();
    }

    @Test
    void isAsRecorded() throws IOException {
        ExportedApiTest.assertRecorded(
                types().stream().flatMap(Signatures::withNested),
                Path.of("src/zarr/test/exported-api.txt"),
                "ZarrApiTest");
    }

    @Test
    void eachTypeHasAnExampleThatCompiles() throws IOException {
        List<List<Sample>> snippets = types().stream()
                .map(type -> Sample.inJavadoc(SOURCES.resolve(type.getSimpleName() + ".java")))
                .toList();
        assertThat(snippets).isNotEmpty().noneMatch(List::isEmpty);
        assertThat(SampleCompiler.errors(snippets)).isEmpty();
    }
}
