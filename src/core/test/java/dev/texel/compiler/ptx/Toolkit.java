package dev.texel.compiler.ptx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The CUDA toolkit and the C compiler. A test that needs one is skipped where it is absent. */
public final class Toolkit {
    private Toolkit() {}

    /** Returns the option that lets a C compiler find {@code cuda.h}. */
    public static String headers() {
        return "-I" + includeFolder();
    }

    /** Returns the folder that holds {@code cuda.h}. */
    public static Path includeFolder() {
        return Stream.of(System.getenv().getOrDefault("CUDA_HOME", "/usr/local/cuda") + "/include", "/usr/include")
                .filter(directory -> Files.exists(Path.of(directory, "cuda.h")))
                .findFirst()
                .map(Path::of)
                .orElseGet(() -> abort("cuda.h is absent: install the CUDA toolkit, or set CUDA_HOME"));
    }

    /** Feeds a program some text, and asserts that it has no complaint. */
    public static void run(String input, String... command) {
        Process process;
        try {
            process = new ProcessBuilder(command).redirectErrorStream(true).start();
        } catch (IOException _) {
            process = abort(command[0] + " is not on the PATH");
        }
        try {
            try (OutputStream in = process.getOutputStream()) {
                in.write(input.getBytes(UTF_8));
            }
            assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                    .isEmpty();
            assertThat(process.onExit().join().exitValue()).isZero();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
