package dev.texel.spark;

import dev.texel.cli.Cluster;
import dev.texel.cli.Replay;
import dev.texel.data.Header;
import dev.texel.data.Source;
import dev.texel.io.FileOptions;
import dev.texel.ops.ValueRange;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.apache.spark.SparkContext;
import org.jspecify.annotations.Nullable;

/** Spark, as the command sees it. It starts at first need, so that a mistake in the options is reported at once. */
final class SparkCluster implements Cluster, AutoCloseable {
    private final Callable<SparkContext> start;
    private @Nullable SparkContext context;
    private @Nullable IOException failure;

    SparkCluster(Callable<SparkContext> start) {
        this.start = start;
    }

    @Override
    public void checkDevice(String name) {
        TaskSettings.checkDevice(name);
    }

    @Override
    public List<ValueRange> measure(Order order, Header header) throws IOException {
        return executor(order).valueRanges(recipe(order.replay()), header);
    }

    @Override
    public Outcome write(Order order, Source source, Path store, FileOptions options) throws IOException {
        SparkExecutor.Report report =
                executor(order).write(recipe(order.replay()), source, new Inputs(order.warnings()), store, options);
        int executors = report.executors().size();
        String remark = "by %d executor%s".formatted(executors, executors == 1 ? "" : "s")
                + (report.devices().isEmpty() ? "" : " on " + String.join(" and ", report.devices()))
                + (order.verify()
                        ? "; identical bits: %,d elements match the reference".formatted(report.verified())
                        : "");
        return new Outcome(report.header(), remark);
    }

    private static Recipe recipe(Replay replay) {
        return inputs -> inputs.keep(replay.run(inputs::warn)).source();
    }

    private SparkExecutor executor(Order order) throws IOException {
        SparkExecutor plain = SparkExecutor.on(context())
                .withDevice(order.device())
                .withFiltering(order.filtering())
                .withProgress(order.progress());
        SparkExecutor limited =
                order.memory().isPresent() ? plain.withMemory(order.memory().getAsLong()) : plain;
        return order.verify() ? limited.verifying() : limited;
    }

    private synchronized SparkContext context() throws IOException {
        if (context == null && failure == null) {
            try {
                context = start.call();
            } catch (Exception e) {
                String reason =
                        String.valueOf(e.getMessage()).lines().findFirst().orElse("");
                failure = new IOException("Spark did not start: " + reason, e);
            }
        }
        if (context == null) {
            throw Objects.requireNonNull(failure);
        }
        return context;
    }

    @Override
    public synchronized void close() {
        if (context != null) {
            context.stop();
        }
    }
}
