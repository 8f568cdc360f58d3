package dev.texel.project;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class CtApiTest extends ModuleApiTest {
    CtApiTest() {
        super("ct");
    }

    @Test
    void samplesCompile() throws IOException {
        assertCompilesWith(DocumentationTest.samples(Sample::needsTomography));
    }
}
