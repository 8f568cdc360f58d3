package dev.texel.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Compiles Java that a test has written, against the tests' own class path. */
public final class Javac {
    private Javac() {}

    /** Compiles sources, by the names of their files, into a folder. */
    public static void compile(Map<String, String> sources, Path folder, String... options) {
        List<String> all = new ArrayList<>(List.of("-proc:none", "-nowarn", "-d", folder.toString()));
        all.addAll(List.of(options));
        var units = sources.entrySet().stream()
                .map(file -> SimpleJavaFileObject.forSource(URI.create("string:///" + file.getKey()), file.getValue()))
                .toList();
        var errors = new StringWriter();
        boolean compiled = ToolProvider.getSystemJavaCompiler()
                .getTask(errors, null, null, all, null, units)
                .call();
        assertThat(compiled).as("javac: %s", errors).isTrue();
    }

    /** Compiles sources, and returns the loader of their classes. */
    public static URLClassLoader load(Map<String, String> sources, Path folder, String... options) throws IOException {
        compile(sources, folder, options);
        return new URLClassLoader(new URL[] {folder.toUri().toURL()}, Javac.class.getClassLoader());
    }

    /** Returns a new object of a public class. */
    public static <T> T make(ClassLoader loader, String name, Class<T> type) {
        try {
            return loader.loadClass(name).asSubclass(type).getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name + " cannot be made", e);
        }
    }
}
