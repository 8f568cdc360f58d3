package dev.texel.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Public sample files, which are kept outside the project. The property {@code texel.samples} moves their folder. */
public final class Samples {
    private static final Path FOLDER = Path.of(System.getProperty("texel.samples", "../shared/samples"));

    private Samples() {}

    /** Returns a sample file or folder, and skips the test if it is absent. */
    public static Path path(String name) {
        Path path = FOLDER.resolve(name);
        assumeTrue(Files.exists(path), () -> "the sample " + path + " is absent");
        return path;
    }
}
