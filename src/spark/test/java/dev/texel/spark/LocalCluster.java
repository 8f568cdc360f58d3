package dev.texel.spark;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.jspecify.annotations.Nullable;

/**
 * Two executor processes, which all tests share. As under spark-submit, Texel's classes and the tests' reach them as the
 * application's jars, and not on their class path.
 */
final class LocalCluster {
    /** Each worker offers a GPU that no machine has. */
    private static final String GPUS = """
            [{"id": {"componentName": "spark.worker", "resourceName": "gpu"}, "addresses": ["999"]}]""";

    private static @Nullable SparkContext shared;

    private LocalCluster() {}

    static synchronized SparkContext context() {
        String home = System.getenv("SPARK_HOME");
        assumeTrue(
                home != null && home.endsWith("test-spark-home") && "127.0.0.1".equals(System.getenv("SPARK_LOCAL_IP")),
                "a local cluster needs the environment that this module's POM sets");
        if (shared == null) {
            try {
                shared = start(Path.of(home));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return shared;
    }

    private static SparkContext start(Path home) throws IOException {
        return new SparkContext(new SparkConf()
                .setMaster("local-cluster[2,1,1024]")
                .setAppName("tests")
                .set("spark.jars", String.join(",", layOut(home)))
                .set(
                        "spark.worker.resourcesFile",
                        Files.writeString(home.resolve("gpus.json"), GPUS).toString())
                .set("spark.worker.resource.gpu.amount", "1")
                .set("spark.executor.resource.gpu.amount", "1")
                .set("spark.task.resource.gpu.amount", "1")
                .set("spark.ui.enabled", "false")
                .set("spark.ui.killEnabled", "false")
                .set(
                        "spark.serializer",
                        "org.apache.spark.serializer.%sSerializer"
                                .formatted(Boolean.getBoolean("texel.thorough") ? "Kryo" : "Java"))
                .set("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dtexel.cpu=scalar"));
    }

    /** Makes Spark's home anew from this JVM's class path, and returns the application's jars. */
    private static List<String> layOut(Path home) throws IOException {
        if (Files.exists(home)) {
            try (Stream<Path> old = Files.walk(home)) {
                old.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
            }
        }
        Path jars = Files.createDirectories(home.resolve("jars"));
        Files.createFile(home.resolve("RELEASE"));
        List<String> own = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            Path path = Path.of(entry).toAbsolutePath();
            if (Files.isDirectory(path) && !entry.isEmpty()) {
                String jar = home.resolve("classes-" + own.size() + ".jar").toString();
                ToolProvider.findFirst("jar")
                        .orElseThrow()
                        .run(System.out, System.err, "--create", "--no-compress", "--file", jar, "-C", entry, ".");
                own.add(jar);
            } else if (path.getFileName().toString().startsWith("texel")) {
                own.add(path.toString());
            } else if (Files.isRegularFile(path) && Files.notExists(jars.resolve(path.getFileName()))) {
                Files.createSymbolicLink(jars.resolve(path.getFileName()), path);
            }
        }
        return own;
    }
}
