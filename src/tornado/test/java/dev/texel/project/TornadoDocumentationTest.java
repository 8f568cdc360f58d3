package dev.texel.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Compiles the samples that {@link DocumentationTest} leaves out, since they need TornadoVM. */
class TornadoDocumentationTest {
    @Test
    void samplesCompile() throws IOException {
        Project.assumePresent();
        assertThat(SampleCompiler.errors(
                        DocumentationTest.samples(sample -> !sample.needsSpark() && !sample.needsTomography())))
                .isEmpty();
    }
}
