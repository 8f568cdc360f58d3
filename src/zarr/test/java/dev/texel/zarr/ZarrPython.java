package dev.texel.zarr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs scripts in a Python that has zarr-python 3: the one that {@code TEXEL_ZARR_PYTHON} names, or else python3. */
final class ZarrPython {
    private static final Optional<String> NAMED = Optional.ofNullable(System.getenv("TEXEL_ZARR_PYTHON"));
    private static final String INTERPRETER = NAMED.orElse("python3");

    /** One that is named must work, so that its tests cannot be skipped unnoticed. */
    private static final boolean PRESENT = NAMED.isPresent() || hasZarr();

    private ZarrPython() {}

    /** Returns the lines that a script prints. The test fails if the script does, and is skipped with no such Python. */
    static List<String> run(String script, Object... arguments) throws IOException, InterruptedException {
        assumeTrue(PRESENT, "python3 has no zarr-python 3, and TEXEL_ZARR_PYTHON names no other");
        List<String> command = new ArrayList<>(List.of(INTERPRETER, "-X", "utf8", "-"));
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        try (InputStream text = ZarrPython.class.getResourceAsStream(script);
                OutputStream input = process.getOutputStream()) {
            text.transferTo(input);
        }
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output.lines().toList();
    }

    private static boolean hasZarr() {
        try {
            ProcessBuilder probe = new ProcessBuilder(INTERPRETER, "-c", "from zarr import create_array");
            return probe.redirectError(ProcessBuilder.Redirect.DISCARD).start().waitFor() == 0;
        } catch (IOException | InterruptedException _) {
            return false;
        }
    }
}
