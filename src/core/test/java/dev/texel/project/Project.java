package dev.texel.project;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The source tree, for the tests that read it. */
final class Project {
    static final Path MAIN = Path.of("src/core/main/java");

    private static final Path MODULE = MAIN.resolve("module-info.java");

    private Project() {}

    /** Skips the test where there are only jars. */
    static void assumePresent() {
        assumeTrue(Files.exists(MODULE), "the source tree is not in the working folder");
    }

    static List<String> exportedPackages() {
        return Pattern.compile("exports ([\\w.]+);")
                .matcher(read(MODULE))
                .results()
                .map(match -> match.group(1))
                .sorted()
                .toList();
    }

    /** Returns the public top-level types of the exported packages. */
    static List<Class<?>> exportedTypes() {
        List<String> packages = exportedPackages();
        return files(MAIN, ".java").stream()
                .filter(file -> !file.toString().endsWith("-info.java"))
                .map(Project::className)
                .filter(name -> packages.contains(name.substring(0, name.lastIndexOf('.'))))
                .<Class<?>>map(Project::load)
                .filter(Signatures::isVisible)
                .toList();
    }

    /** Returns the file that a class of the library would come from. */
    static Path sourceOf(String className) {
        return MAIN.resolve(className.replaceFirst("\\$.*", "").replace('.', '/') + ".java");
    }

    /** Returns the README, the changelog and the manual. */
    static List<Path> pages() {
        return Stream.concat(
                        Stream.of("README.md", "CHANGELOG.md").map(Path::of), files(Path.of("docs"), ".md").stream())
                .toList();
    }

    static List<Path> files(Path folder, String ending) {
        try (Stream<Path> all = Files.exists(folder) ? Files.walk(folder) : Stream.empty()) {
            return all.filter(file -> file.toString().endsWith(ending)).sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String className(Path source) {
        return MAIN.relativize(source).toString().replaceFirst("\\.java$", "").replaceAll("[/\\\\]", ".");
    }

    static Class<?> load(String name) {
        try {
            return Class.forName(name, false, Project.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(name + " has not been compiled", e);
        }
    }
}
