package dev.texel.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs scripts in a Python that has tifffile and nibabel, which are readers that share nothing with Texel. */
public final class Python {
    private static final Optional<String> INTERPRETER = Stream.of("python3", "/usr/bin/python3")
            .filter(Python::hasTheReaders)
            .findFirst();

    private Python() {}

    /** Returns what a script prints. The test fails if the script does, and is skipped if there is no such Python. */
    public static String run(String script, Object... arguments) throws IOException, InterruptedException {
        assumeTrue(INTERPRETER.isPresent(), "no python3 has tifffile and nibabel");
        List<String> command = new ArrayList<>(List.of(INTERPRETER.orElseThrow(), "-X", "utf8", "-"));
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        try (var input = process.outputWriter(UTF_8)) {
            input.write(script);
        }
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output.strip();
    }

    private static boolean hasTheReaders(String interpreter) {
        try {
            ProcessBuilder probe = new ProcessBuilder(interpreter, "-c", "import tifffile, nibabel");
            return probe.redirectError(ProcessBuilder.Redirect.DISCARD).start().waitFor() == 0;
        } catch (IOException | InterruptedException _) {
            return false;
        }
    }
}
