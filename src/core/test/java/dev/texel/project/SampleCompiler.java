package dev.texel.project;

import static java.util.stream.Collectors.joining;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Compiles samples as the statements of a method, in a package of their own, with the imports supplied. */
final class SampleCompiler {
    private static final List<String> IMPORTS = List.of(
            "module java.base", "org.junit.jupiter.api.Test", "static org.assertj.core.api.Assertions.assertThat");
    private static final List<String> TORNADO_IMPORTS = List.of(
            "dev.texel.tornado.*",
            "uk.ac.manchester.tornado.api.*",
            "uk.ac.manchester.tornado.api.annotations.Parallel",
            "uk.ac.manchester.tornado.api.enums.*",
            "uk.ac.manchester.tornado.api.math.TornadoMath",
            "uk.ac.manchester.tornado.api.types.arrays.*",
            "uk.ac.manchester.tornado.api.types.collections.*",
            "uk.ac.manchester.tornado.api.types.images.*",
            "uk.ac.manchester.tornado.api.types.matrix.*",
            "uk.ac.manchester.tornado.api.types.vectors.Float3");
    private static final Pattern IMPORT = Pattern.compile("(?m)^ *import ([\\w.* ]+);");
    private static final Pattern MEMBERS = Pattern.compile("(\\s|//.*)*(@Test|static|public|private|void)\\s");

    private SampleCompiler() {}

    /** Returns the errors, each with its file and line. A sample sees those before it in its list. */
    static List<String> errors(List<List<Sample>> sequences) throws IOException {
        Map<JavaFileObject, Sample> units = new LinkedHashMap<>();
        for (List<Sample> samples : sequences) {
            String name = "Sample" + units.size();
            var uri = URI.create("string:///" + name + ".java");
            units.put(SimpleJavaFileObject.forSource(uri, source(name, samples)), samples.getFirst());
        }
        var diagnostics = new DiagnosticCollector<JavaFileObject>();
        var options = List.of("-proc:none", "--should-stop=ifError=FLOW", "-Xmaxerrs", "1000");
        ((JavacTask) ToolProvider.getSystemJavaCompiler()
                        .getTask(null, null, diagnostics, options, null, units.keySet()))
                .analyze();

        List<String> errors = new ArrayList<>();
        for (var found : diagnostics.getDiagnostics()) {
            if (found.getKind() == Diagnostic.Kind.ERROR) {
                Sample first = units.get(found.getSource());
                String place = first == null ? "" : first.file() + ":" + found.getLineNumber() + ": ";
                errors.add(place + found.getMessage(Locale.ROOT));
            }
        }
        return errors.stream().sorted().toList();
    }

    /**
     * Every sample keeps its line numbers. Each lies in a class within the one before, so that it may use that one's
     * names or declare them anew. One that starts as a method does is taken as members of the class.
     */
    private static String source(String name, List<Sample> samples) {
        var source = new StringBuilder("package sample; " + imports(samples) + " class " + name + " { void run() {");
        for (Sample sample : samples) {
            String code = IMPORT.matcher(sample.code()).replaceAll("");
            String method = "void block%d() throws Throwable {".formatted(sample.line());
            boolean members = MEMBERS.matcher(code).lookingAt();
            source.append(" class Block%d { %s".formatted(sample.line(), members ? "" : method));
            source.repeat('\n', sample.line() - (int) source.toString().lines().count());
            source.append(code).append(members ? method : " ");
        }
        return source.repeat("}}", samples.size() + 1).toString();
    }

    private static String imports(List<Sample> samples) {
        return Stream.of(
                        IMPORTS.stream(),
                        Project.exportedPackages().stream().map(name -> name + ".*"),
                        TORNADO_IMPORTS.stream().filter(_ -> samples.stream().anyMatch(Sample::needsTornado)),
                        Stream.of("dev.texel.ct.*").filter(_ -> samples.stream().anyMatch(Sample::needsTomography)),
                        Stream.of("dev.texel.spark.*", "org.apache.spark.SparkContext")
                                .filter(_ -> samples.stream().anyMatch(Sample::needsSpark)),
                        samples.stream()
                                .flatMap(sample -> IMPORT.matcher(sample.code()).results())
                                .map(line -> line.group(1)))
                .flatMap(names -> names)
                .collect(joining("; import ", "import ", ";"));
    }
}
