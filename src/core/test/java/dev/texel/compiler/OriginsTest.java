package dev.texel.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.texel.kernel.Task;
import dev.texel.testing.Javac;
import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Kernels come from wherever Java does: each test runs a program in a JVM of its own. */
class OriginsTest {
    private static final String IMPORTS =
            "import dev.texel.data.*; import dev.texel.device.*; import dev.texel.kernel.*; import dev.texel.texture.*;\n";

    private static final String MEMBERS = """
            enum Turn { LEFT, RIGHT }
            class Gain { int value = 10; }
            class Kernels {
                static int turn(Turn turn, int x) { return switch (turn) { case LEFT -> -x; case RIGHT -> x; }; }
                static void add(Ints out, int term) { for (@Parallel int i = 0; i < out.length(); i++) out.set(i, out.get(i) + term); }
                static void show(Ints out, Task task) {
                    try (Device device = Device.open("cpu")) {
                        device.verify(Graph.of(task)).requireIdentical();
                        System.out.println(java.util.Arrays.toString(out.toArray()));
                    } catch (KernelRefusedException refused) {
                        System.out.println(refused.getMessage().lines().findFirst().get());
                    }
                }
            }
            """;

    private static final String STATEMENTS = """
            Ints out = Ints.allocate(3);
            int two = out.toArray().length - 1;
            Gain gain = new Gain();
            Kernels.show(out, Task.fill(out, i -> Kernels.turn(i == 1 ? Turn.LEFT : Turn.values()[1], two * i)));
            Kernels.show(out, Task.parallel(() -> Kernels.add(out, two)));
            Kernels.show(out, Task.fill(out, i -> gain.value * i));
            """;

    private static final String PROGRAM =
            IMPORTS + "public class Main { public static void main(String[] args) {\n" + STATEMENTS + "} }\n" + MEMBERS;

    private static final String[] RESULTS = {"[0, -2, 4]", "[2, 0, 6]", "[0, 10, 20]"};

    /** The jars that Texel's module requires. */
    private static final String LIBRARIES = ".*(jspecify|jackson-|common-|commons-io|imageio-)[\\w.-]*\\.jar";

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"-g", "-g:source,lines", "-g:none"})
    void theClassPath(String debugOption) throws Exception {
        Javac.compile(Map.of("Main.java", PROGRAM), folder, debugOption);

        assertThat(run("java", "-cp", texel() + File.pathSeparator + folder, "Main"))
                .containsExactly(RESULTS);
    }

    @Test
    void theSourceLauncher() throws Exception {
        Path source = Files.writeString(folder.resolve("Main.java"), PROGRAM);

        assertThat(run("java", "-cp", texel().toString(), source.toString())).containsExactly(RESULTS);
    }

    @Test
    void aModuleThatIsOpen() throws Exception {
        assertThat(inModule("opens app to dev.texel;")).containsExactly(RESULTS);
    }

    @Test
    void aModuleThatIsClosedKeepsOnlyItsFields() throws Exception {
        assertThat(inModule(""))
                .containsExactly(
                        RESULTS[0],
                        RESULTS[1],
                        "task \"fill\" cannot be compiled at Main.java:8: it reads Gain.value, which its module does not"
                                + " open; read it on the host and capture the value, or add `opens app to dev.texel;`"
                                + " to module-info.java");
    }

    @Test
    void jshellWithAMethodThatIsThenRedefined() throws Exception {
        Path script = Files.writeString(folder.resolve("script.jsh"), IMPORTS + MEMBERS + STATEMENTS + """
                int f(int x) { return x + 1; }
                Kernels.show(out, Task.fill(out, i -> f(i)));
                int f(int x) { return x + 2; }
                Kernels.show(out, Task.fill(out, i -> f(i)));
                /exit
                """);

        // The preferences are kept out of the user's home.
        List<String> printed = run(
                "jshell",
                "-J-Djava.util.prefs.userRoot=" + folder,
                "--class-path",
                texel().toString(),
                script.toString());

        assertThat(printed).containsExactly(RESULTS[0], RESULTS[1], RESULTS[2], "[1, 2, 3]", "[2, 3, 4]");
    }

    private List<String> inModule(String directive) throws Exception {
        assumeTrue(ModuleFinder.of(texel()).find("dev.texel").isPresent(), "Texel was built with no module-info");
        String modules = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> entry.matches(LIBRARIES))
                .collect(Collectors.joining(File.pathSeparator, texel() + File.pathSeparator, ""));
        String descriptor = "module app { requires dev.texel; " + directive + " }";
        Javac.compile(
                Map.of("module-info.java", descriptor, "app/Main.java", "package app; " + PROGRAM),
                folder,
                "-p",
                modules);
        return run("java", "-p", modules + File.pathSeparator + folder, "-m", "app/app.Main");
    }

    private static Path texel() throws URISyntaxException {
        return Path.of(
                Task.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    private List<String> run(String tool, String... arguments) throws IOException, InterruptedException {
        Path program = Path.of(System.getProperty("java.home"), "bin", tool);
        List<String> command = Stream.concat(Stream.of(program.toString()), Stream.of(arguments))
                .toList();
        Path errors = folder.resolve("errors.txt");
        Process process =
                new ProcessBuilder(command).redirectError(errors.toFile()).start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(Files.readString(errors)).isZero();
        assertThat(Files.readString(errors)).doesNotContain("Exception");
        return output.lines().toList();
    }
}
