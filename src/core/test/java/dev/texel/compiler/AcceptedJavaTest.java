package dev.texel.compiler;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.texel.device.Device;
import dev.texel.device.Verification;
import dev.texel.kernel.Graph;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.TestDevices;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Ordinary Java gives the JVM's results. */
class AcceptedJavaTest {
    /** javac itself runs out of stack at twice as many. */
    private static final int BRANCHES = 300;

    @AutoClose
    private static URLClassLoader classes;

    static List<Example> examples() throws IOException {
        List<Example> all = new ArrayList<>(Example.read("accepted.txt"));
        all.add(longMethod("ifs", "%s", "if ((x + #) % 7 < 3) x = x * 3 + #;"));
        all.add(longMethod("else ifs", "%s x = 0;", "if (x == 3 * #) x = x / (# + 1) + #; else"));
        all.add(longMethod("returns", "%s", "if (x == 3 * #) return x + #;"));
        all.add(longMethod("cases", "switch (x) { %s }", "case 3 * #: x = x * x + #; break;"));
        all.add(longMethod("conditions", "if (%s x == 5) x = 0;", "x == 3 * # ||"));
        all.add(longMethod("loops", "%s", "while (x > 2000 - #) x -= 3;"));
        return all;
    }

    private static Example longMethod(String kind, String frame, String branch) {
        String branches = IntStream.range(0, BRANCHES)
                .mapToObj(n -> branch.replace("#", Integer.toString(n)))
                .collect(joining("\n"));
        String method = "public int at(int i) { int x = 50 * i; %s return x; }".formatted(frame.formatted(branches));
        return new Example("hundreds of " + kind, method, "");
    }

    @BeforeAll
    static void compile(@TempDir Path folder) throws IOException {
        classes = Example.load(examples(), folder, "-g:none");
    }

    @ParameterizedTest
    @MethodSource("examples")
    void onTheCpu(Example example) {
        verify(TestDevices.shared("cpu"), example);
    }

    @OnEveryDevice(except = {"reference", "cpu"})
    void onOtherDevices(Device device) throws IOException {
        assumeTrue(TestDevices.isThorough(device), "these take long to build here: set texel.thorough");
        assertAll(examples().stream().map(example -> () -> verify(device, example)));
    }

    private static void verify(Device device, Example example) {
        Verification found = device.verify(Graph.of(example.task(classes)));

        found.requireIdentical();
        assertThat(found.compared()).isEqualTo(Example.INDICES);
    }
}
