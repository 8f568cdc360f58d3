package dev.texel.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.texel.device.Device;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.testing.TestDevices;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What no device can run is refused before launch, with the cause, the fix, the line and the chain of calls. */
class RefusedJavaTest {
    private static final Example CHAIN = new Example("chain", """
            static int inner(int n) { return new int[n].length; }
            static int outer(int n) { IntSupplier later = () -> inner(n);
                return later.getAsInt(); }
            public int at(int i) { return outer(i); }
            """, "");

    @AutoClose
    private static URLClassLoader classes;

    static List<Example> examples() throws IOException {
        return Example.read("refused.txt");
    }

    @BeforeAll
    static void compile(@TempDir Path folder) throws IOException {
        classes = Example.load(examples(), folder, "-g");
    }

    @ParameterizedTest
    @MethodSource("examples")
    void isRefused(Example example) {
        assumeTrue(!example.title().endsWith("(slow)") || Boolean.getBoolean("texel.thorough"), "set texel.thorough");
        String place = example.markedLine() == 0 ? "" : " at Case.java:%d: it ".formatted(example.markedLine());

        assertThat(refusal(example, classes))
                .startsWith("task \"" + example.title() + "\" cannot be compiled" + place)
                .contains(example.error());
    }

    @Test
    void theChainOfCallsFollowsTheCause(@TempDir Path folder) throws IOException {
        try (URLClassLoader chain = Example.load(List.of(CHAIN), folder, "-g")) {
            assertThat(refusal(CHAIN, chain).lines().skip(1))
                    .containsExactly(
                            "    at example_chain.Case.inner(Case.java:1)",
                            "    at example_chain.Case.lambda$outer$0(Case.java:2)",
                            "    at example_chain.Case.outer(Case.java:3)",
                            "    at example_chain.Case.at(Case.java:4)");
        }
    }

    @Test
    void withNoLineNumbersTheMethodIsNamed(@TempDir Path folder) throws IOException {
        try (URLClassLoader chain = Example.load(List.of(CHAIN), folder, "-g:none")) {
            assertThat(refusal(CHAIN, chain)).contains("cannot be compiled at example_chain.Case.inner: it makes");
        }
    }

    @Test
    void branchesNestedWithoutMeasureAreRefused(@TempDir Path folder) throws IOException {
        String cases =
                IntStream.range(0, 5000).mapToObj("case %d: i *= 3;"::formatted).collect(Collectors.joining());
        var deep = new Example("deep", "public int at(int i) { switch (i) { %s } return i; }".formatted(cases), "");
        try (URLClassLoader loader = Example.load(List.of(deep), folder, "-g")) {
            assertThat(refusal(deep, loader)).contains("nests its branches and calls too deeply");
        }
    }

    private static String refusal(Example example, ClassLoader loader) {
        Device device = TestDevices.shared("cpu");
        Throwable thrown = catchThrowable(() -> device.run(example.task(loader)));
        assertThat(thrown).isInstanceOf(KernelRefusedException.class);
        return String.valueOf(thrown.getMessage());
    }
}
