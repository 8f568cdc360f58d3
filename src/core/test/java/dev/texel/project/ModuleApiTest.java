package dev.texel.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Records the API of a module that exports one package, as {@link ExportedApiTest} does the library's. */
abstract class ModuleApiTest {
    private final String module;
    private final Path sources;

    ModuleApiTest(String module) {
        this.module = module;
        this.sources = Path.of("src", module, "main/java/dev/texel", module);
    }

    @BeforeEach
    void needsTheSources() {
        Project.assumePresent();
    }

    @Test
    void isAsRecorded() throws IOException {
        ExportedApiTest.assertRecorded(
                types().flatMap(Signatures::withNested),
                Path.of("src", module, "test/exported-api.txt"),
                getClass().getSimpleName());
    }

    @Test
    void hasAnExampleForEachType() {
        assertThat(snippets()).isNotEmpty().noneMatch(List::isEmpty);
    }

    /** Compiles the types' examples, and these samples of the manual, which need the module. */
    final void assertCompilesWith(List<List<Sample>> samples) throws IOException {
        assertThat(SampleCompiler.errors(
                        Stream.concat(snippets(), samples.stream()).toList()))
                .isEmpty();
    }

    private Stream<List<Sample>> snippets() {
        return types().map(type -> Sample.inJavadoc(sources.resolve(type.getSimpleName() + ".java")));
    }

    private Stream<Class<?>> types() {
        return Project.files(sources, ".java").stream()
                .filter(file -> sources.equals(file.getParent()) && !file.endsWith("package-info.java"))
                .map(file -> file.getFileName().toString().replace(".java", ""))
                .<Class<?>>map(name -> Project.load("dev.texel." + module + "." + name))
                .filter(Signatures::isVisible);
    }
}
