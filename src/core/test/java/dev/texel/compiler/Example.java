package dev.texel.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.texel.data.Ints;
import dev.texel.kernel.Kernel;
import dev.texel.kernel.Task;
import dev.texel.testing.Javac;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A kernel as text: the members of a class {@code Case}, in a package of its own. They are kept in resources because
 * linters object to much of the Java that a compiler must be tested on.
 *
 * @param error what the refusal must say, if there is to be one
 */
record Example(String title, String members, String error) {
    static final int INDICES = 37;

    private static final String HEAD = "import module java.base; import dev.texel.data.*;"
            + " import dev.texel.kernel.*; import dev.texel.texture.*;"
            + " public class Case implements Kernel.";

    /** Reads the cases of a resource. Each starts with "== title", and may end with "=> error". */
    static List<Example> read(String resource) throws IOException {
        try (InputStream file = Objects.requireNonNull(Example.class.getResourceAsStream(resource))) {
            return Stream.of(new String(file.readAllBytes(), UTF_8).split("\\R== ", -1))
                    .skip(1)
                    .map(text -> text.split("\\R", 2))
                    .map(parts -> {
                        String[] halves = (parts[1] + "\n=> ").split("\\R=> ", -1);
                        return new Example(parts[0], halves[0], halves[1].strip());
                    })
                    .toList();
        }
    }

    static URLClassLoader load(List<Example> examples, Path folder, String debugOption) throws IOException {
        var sources = examples.stream().collect(Collectors.toMap(e -> e.packageName() + "/Case.java", Example::source));
        return Javac.load(sources, folder, debugOption);
    }

    Task task(ClassLoader classes) {
        Kernel kernel = Javac.make(classes, packageName() + ".Case", Kernel.class);
        return kernel instanceof Kernel.Loops loops
                ? Task.parallel(loops).named(title)
                : Task.fill(Ints.allocate(INDICES), (Kernel.Int1D) kernel).named(title);
    }

    /** Returns the number of the line that is marked "here", or 0. */
    int markedLine() {
        return (int)
                members.substring(0, members.indexOf("// here") + 1).lines().count();
    }

    String source() {
        String shape = members.contains("void run()") ? "Loops" : "Int1D";
        return "package %s; %s%s { Ints out = Ints.allocate(9); %s%n}".formatted(packageName(), HEAD, shape, members);
    }

    String packageName() {
        return "example_" + title.replaceAll("\\W+", "_");
    }

    @Override
    public String toString() {
        return title;
    }
}
