package dev.texel.device.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Ints;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import dev.texel.testing.TestDevices;
import org.junit.jupiter.api.Test;

class OpenClSourceTest {
    /** Clang tries to fold a const at each use, and the random kernel of seed 131 then took it minutes. */
    @Test
    void intermediateValuesAreNotConst() {
        Graph graph = Graph.of(Task.fill(Ints.allocate(8), i -> i > 3 ? i * i : -i));

        assertThat(TestDevices.shared("opencl").source(graph))
                .containsPattern("int t\\d+ = ")
                .doesNotContainPattern("const \\w+ t\\d+ = ");
    }
}
