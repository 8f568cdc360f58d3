package dev.texel.compiler.pass;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.compiler.random.Props;
import dev.texel.data.Floats;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import dev.texel.testing.TestDevices;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** Which minima and maxima become those of integers. {@code OwnArraysTest} and the random kernels check the results. */
class IntegerNetworksTest {
    private static final String OF_FLOATS = "float t\\d+ = m(in|ax)";

    private static String listing(Task task) {
        return TestDevices.shared("cpu").source(Graph.of(task));
    }

    @Test
    void aSortAndTheRandomKernelsMedianDo() {
        Floats in = Floats.allocate(16);
        assertThat(listing(Task.fill(Floats.allocate(8), i -> {
                    float[] window = new float[9];
                    for (int k = 0; k < window.length; k++) {
                        window[k] = in.get(i + k);
                    }
                    Arrays.sort(window);
                    return window[4] + Props.median(in.get(i), in.get(i + 1), in.get(i + 2));
                })))
                .doesNotContainPattern(OF_FLOATS);
    }

    @Test
    void aClampAndTheMaximumOfAWindowDoNot() {
        Floats in = Floats.allocate(64);
        assertThat(listing(Task.fill(Floats.allocate(8), i -> {
                    float greatest = Math.min(in.get(i), 1);
                    for (int k = 1; k < 49; k++) {
                        greatest = Math.max(greatest, in.get(i + k));
                    }
                    return greatest;
                })))
                .containsPattern(OF_FLOATS)
                .doesNotContainPattern("int t\\d+ = m(in|ax)");
    }
}
