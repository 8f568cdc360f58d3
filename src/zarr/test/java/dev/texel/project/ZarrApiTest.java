package dev.texel.project;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ZarrApiTest extends ModuleApiTest {
    ZarrApiTest() {
        super("zarr");
    }

    @Test
    void samplesCompile() throws IOException {
        assertCompilesWith(List.of());
    }
}
