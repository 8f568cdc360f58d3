package dev.texel.spark;

import dev.texel.device.DeviceException;
import dev.texel.kernel.KernelException;
import java.io.IOException;
import java.io.Serial;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.util.Collections;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.apache.spark.SimpleFutureAction;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import scala.collection.Iterator;
import scala.concurrent.ExecutionContext;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/** The driver's side of a job: it shares a {@link Session} with the executors, and has them work on ranges of numbers. */
final class SparkJob implements AutoCloseable {
    /** The driver keeps a few kilobytes for each task. Past this count the tasks grow instead. */
    private static final int MOST_TASKS = 4096;

    /** With fewer, the last to end would leave the others idle for long. */
    private static final int TASKS_PER_CORE = 4;

    /** Spark takes milliseconds to start a task, and the task must plan its chunks. This much work for each core repays both. */
    private static final double BYTES_PER_CORE = 1 << 28;

    private final JavaSparkContext spark;
    private final Broadcast<Session> session;

    /** A task's work on some of the numbers, with its result. It may capture paths. */
    interface Step<R extends Serializable> extends Serializable {
        R run(Session.Visit visit, long first, long end) throws IOException;
    }

    SparkJob(SparkContext context, Recipe recipe, TaskSettings settings) throws IOException {
        spark = JavaSparkContext.fromSparkContext(context);
        session = spark.broadcast(new Session(recipe, settings));
    }

    /**
     * Has each of some numbered units worked on, and hands each task's result over on this thread.
     *
     * @param bytes how much all the units make together
     */
    <R extends Serializable> void run(
            long units, double bytes, Step<R> step, Consumer<R> results, DoubleConsumer progress) throws IOException {
        if (units > 1 && !spark.isLocal() && spark.sc().statusTracker().getExecutorInfos().length <= 1) {
            // Only the driver is listed. The others' cores can be counted once a first task has run.
            run(1, 0, (_, _, _) -> true, _ -> {}, _ -> {});
        }
        double cores = Math.max(spark.getConf().getDouble("spark.task.cpus", 1), 1);
        long wanted = (long) Math.ceil(
                Math.max(TASKS_PER_CORE * (double) spark.defaultParallelism(), bytes / BYTES_PER_CORE) / cores);
        int tasks = (int) Math.min(units, Math.min(wanted, MOST_TASKS));
        if (tasks == 0) {
            return;
        }
        // Spark calls back on its scheduler's thread, which must not wait for the user's listener.
        BlockingQueue<Runnable> events = new LinkedBlockingQueue<>();
        SimpleFutureAction<BoxedUnit> action = spark.sc()
                .submitJob(
                        spark.parallelize(Collections.<Boolean>emptyList(), tasks)
                                .rdd(),
                        new RangeTask<R>(session, new Parcel<>(step), units),
                        CollectionConverters.asScala(IntStream.range(0, tasks)
                                        .<Object>mapToObj(Integer::valueOf)
                                        .toList())
                                .toSeq(),
                        (_, result) -> {
                            events.add(() -> results.accept(result));
                            return BoxedUnit.UNIT;
                        },
                        () -> BoxedUnit.UNIT);
        CompletableFuture<Boolean> ended = new CompletableFuture<>();
        action.onComplete(
                outcome -> {
                    if (outcome.isFailure()) {
                        events.add(() -> rethrow(outcome.failed().get()));
                    }
                    return ended.complete(true);
                },
                ExecutionContext.fromExecutor(Runnable::run));
        try {
            for (int done = 1; done <= tasks; done++) {
                events.take().run();
                progress.accept((double) done / tasks);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new KernelException("the operation was interrupted", e);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } finally {
            if (!action.isCompleted()) {
                action.cancel();
                ended.join(); // By then the tasks have been told to stop.
            }
        }
    }

    /** Throws what the last attempt of a task threw, where that explains itself, and otherwise Spark's own reason. */
    private static void rethrow(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            switch (cause) {
                case IOException file -> throw new UncheckedIOException(file);
                case UncheckedIOException _, SparkException _, InternalError _ -> {}
                case RuntimeException own -> throw own;
                default -> {}
            }
        }
        String reason = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
        throw new UncheckedIOException(new IOException("Spark: " + reason, failure));
    }

    /** Has the executors close their inputs and devices, and waits for that. */
    @Override
    public void close() {
        // Spark would swallow an interrupt, and not wait. A cancelled task ends after its chunk.
        boolean interrupted = Thread.interrupted();
        try {
            if (!spark.sc().isStopped()) {
                session.destroy(/* blocking= */ true);
            }
        } catch (Exception e) { // Scala throws checked ones unannounced.
            // An executor that hangs must not cost the result, which the others have completed.
            Inputs.LOG.log(Level.WARNING, "not every executor has said that it closed its inputs", e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Runs a step on the share of the units that goes with the task's partition. */
    private static final class RangeTask<R extends Serializable> extends AbstractFunction1<Iterator<Boolean>, R>
            implements Serializable {
        @Serial
        private static final long serialVersionUID = 1;

        private final Broadcast<Session> session;
        private final Parcel<Step<R>> step;
        private final long units;

        RangeTask(Broadcast<Session> session, Parcel<Step<R>> step, long units) {
            this.session = session;
            this.step = step;
            this.units = units;
        }

        @Override
        public R apply(Iterator<Boolean> nothing) {
            TaskContext task = TaskContext.get();
            long first = units * task.partitionId() / task.numPartitions();
            long end = units * (task.partitionId() + 1) / task.numPartitions();
            try (Session.Visit visit = session.value().enter()) {
                return step.unpack().run(visit, first, end);
            } catch (IOException e) {
                throw new UncheckedIOException(e.getMessage(), e);
            } catch (DeviceException e) {
                if (e.isFatal() && !SparkEnv.get().executorId().equals("driver")) {
                    // A lost GPU stays lost in this process. After an error of the JVM's, Spark replaces the executor.
                    throw new InternalError(e.getMessage(), e);
                }
                throw e;
            }
        }
    }
}
