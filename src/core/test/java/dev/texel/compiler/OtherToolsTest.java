package dev.texel.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.texel.kernel.Graph;
import dev.texel.testing.TestDevices;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;
import org.jacoco.core.instr.Instrumenter;
import org.jacoco.core.runtime.OfflineInstrumentationAccessGenerator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Classes that Eclipse's compiler made, or JaCoCo instrumented offline, are accepted. With {@code texel.thorough} this
 * tries all the Java that is accepted from javac.
 */
class OtherToolsTest {
    @TempDir
    private Path folder;

    @BeforeAll
    static void requireTheTools() {
        assumeTrue(
                OtherToolsTest.class.getResource("/org/jacoco/core/JaCoCo.class") != null,
                "the GPU bundle leaves out Eclipse's compiler and JaCoCo");
        System.setProperty("jacoco-agent.output", "none");
    }

    private static List<Example> examples() throws IOException {
        List<Example> all = new ArrayList<>(Example.read("other-tools.txt"));
        if (Boolean.getBoolean("texel.thorough")) {
            all.addAll(Example.read("accepted.txt"));
        }
        return all;
    }

    @Test
    void eclipsesCompilerAndThenJacoco() throws IOException {
        Tools.compileWithEclipse(examples(), folder);
        verifyAll();
        Tools.instrument(folder);
        verifyAll();
    }

    @Test
    void javacAndThenJacoco() throws IOException {
        Example.load(examples(), folder, "-g").close();
        Tools.instrument(folder);
        verifyAll();
    }

    private void verifyAll() throws IOException {
        try (var classes = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            assertAll(examples().stream()
                    .map(example -> () -> TestDevices.shared("cpu")
                            .verify(Graph.of(example.task(classes)))
                            .requireIdentical()));
        }
    }

    /** These are apart, so that the tests' own class loads where the tools are absent. */
    private static final class Tools {
        static void compileWithEclipse(List<Example> examples, Path folder) throws IOException {
            for (Example example : examples) {
                Path home = Files.createDirectory(folder.resolve(example.packageName()));
                Files.writeString(home.resolve("Case.java"), example.source());
            }
            String texel = home(Graph.class) + File.pathSeparator + home(Distant.class);
            String[] arguments = {"-25", "-g", "-nowarn", "-proc:none", "-cp", texel, folder.toString()};
            var errors = new StringWriter();
            boolean compiled = BatchCompiler.compile(arguments, new PrintWriter(errors), new PrintWriter(errors), null);
            assertThat(compiled).as("ecj: %s", errors).isTrue();
        }

        private static Path home(Class<?> type) {
            return Path.of(URI.create(
                    type.getProtectionDomain().getCodeSource().getLocation().toString()));
        }

        static void instrument(Path folder) throws IOException {
            var jacoco = new Instrumenter(new OfflineInstrumentationAccessGenerator());
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file :
                        files.filter(it -> it.toString().endsWith(".class")).toList()) {
                    Files.write(file, jacoco.instrument(Files.readAllBytes(file), file.toString()));
                }
            }
        }
    }
}
