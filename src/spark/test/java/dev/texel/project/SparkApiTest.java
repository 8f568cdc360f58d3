package dev.texel.project;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class SparkApiTest extends ModuleApiTest {
    SparkApiTest() {
        super("spark");
    }

    @Test
    void samplesCompile() throws IOException {
        assertCompilesWith(DocumentationTest.samples(Sample::needsSpark));
    }
}
