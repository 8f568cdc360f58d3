package dev.texel.compiler.pass;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Floats;
import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import dev.texel.testing.TestDevices;
import org.junit.jupiter.api.Test;

class IfConversionTest {
    @Test
    void aConditionalThatFollowsALoadBecomesASelect() {
        Floats in = Floats.of(-1, 2, -3, 4);
        Floats out = Floats.allocate(4);
        Graph graph = Graph.of(Task.fill(out, i -> {
            float value = in.get(i);
            return value < 0 ? 0 : 2 * value;
        }));
        Device device = TestDevices.shared("cpu");
        assertThat(device.source(graph)).contains("select").doesNotContain("jump");
        device.run(graph);
        assertThat(out.toArray()).containsExactly(0, 4, 0, 8);
    }
}
