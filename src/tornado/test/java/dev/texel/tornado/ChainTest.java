package dev.texel.tornado;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.FIRST_EXECUTION;

import dev.texel.device.Filtering;
import dev.texel.kernel.Parameter;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.images.ImageFloat3;

/** Texture tasks among TornadoVM's own, over several executions: never stale, and copied only when changed. */
class ChainTest {
    private static final int RUNS = 4;

    private final ImageFloat in = Rig.image(0);
    private final ImageFloat between = Rig.image(1);
    private final ImageFloat out = Rig.image(2);

    enum Launching {
        PLAIN,
        CUDA_GRAPH;

        TornadoExecutionPlan plan(TextureTaskGraph graph) {
            assumeTrue(this == PLAIN || Rig.isCuda(), "only the cuda backend captures texture tasks");
            TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot());
            return this == PLAIN ? plan : plan.withCUDAGraph();
        }
    }

    @BeforeEach
    void needsTornado() {
        Rig.assumeTornado();
    }

    /** Point sampling is exact on every device, so these graphs always use the hardware. */
    private static TextureTaskGraph graph() {
        return new TextureTaskGraph("s").withFiltering(Filtering.NATIVE);
    }

    private static float[] shifted(ImageFloat image, float factor, float addend) {
        float[] expected = new float[image.size()];
        for (int i = 0; i < expected.length; i++) {
            expected[i] = factor * image.get(Math.min(i % image.X() + 1, image.X() - 1), i / image.X()) + addend;
        }
        return expected;
    }

    @ParameterizedTest
    @EnumSource
    void followsChangingInputBetweenCompiledTasks(Launching launching) throws TornadoExecutionPlanException {
        TextureTaskGraph graph = graph().transferToDevice(EVERY_EXECUTION, in)
                .transferToDevice(FIRST_EXECUTION, between)
                .task("twice", Rig::twice, in, between)
                .textureTask("shift", Rig::shift, between, Rig.POINT, out, 1f)
                .task("increment", Rig::increment, out)
                .transferToHost(EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = launching.plan(graph)) {
            for (int run = 0; run < RUNS; run++) {
                Rig.fill(in.getArray(), run);
                plan.execute();
                assertThat(Rig.pixels(out)).isEqualTo(shifted(in, 2, 1));
                System.gc(); // A CUDA graph must hold no address in the heap.
            }
            assertThat(graph.statistics().uploadedBytes() + graph.statistics().downloadedBytes())
                    .isZero();
            assertThat(graph.statistics().textures()).isOne();
        }
    }

    @ParameterizedTest
    @EnumSource
    void followsEachTransferOfAnArray(Launching launching) throws TornadoExecutionPlanException {
        FloatArray values = new FloatArray(100);
        FloatArray reversed = new FloatArray(100);
        TextureTaskGraph graph = graph().transferToDevice(EVERY_EXECUTION, values)
                .textureTask("reverse", Rig::reverse, values, reversed)
                .transferToHost(EVERY_EXECUTION, reversed);
        try (TornadoExecutionPlan plan = launching.plan(graph)) {
            for (int run = 0; run < RUNS; run++) {
                Rig.fill(values, run);
                plan.execute();
                assertThat(IntStream.range(0, 100)).allMatch(i -> reversed.get(i) == values.get(99 - i));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void followsEachTransferOfThreeChannels(Launching launching) throws TornadoExecutionPlanException {
        ImageFloat3 colours = new ImageFloat3(9, 5);
        ImageFloat3 mirrored = new ImageFloat3(9, 5);
        ImageFloat3 expected = new ImageFloat3(9, 5);
        TextureTaskGraph graph = graph().transferToDevice(EVERY_EXECUTION, colours)
                .textureTask("mirror", Rig::mirror, colours, mirrored)
                .transferToHost(EVERY_EXECUTION, mirrored);
        try (TornadoExecutionPlan plan = launching.plan(graph)) {
            for (int run = 0; run < RUNS; run++) {
                Rig.fill(colours.getArray(), run);
                Rig.mirror(colours, expected);
                plan.execute();
                assertThat(mirrored.getArray().toHeapArray())
                        .isEqualTo(expected.getArray().toHeapArray());
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void seesWhatALaterTaskWroteInTheExecutionBefore(Launching launching) throws TornadoExecutionPlanException {
        TextureTaskGraph graph = graph().transferToDevice(FIRST_EXECUTION, in)
                .textureTask("shift", Rig::shift, in, Rig.POINT, out, 1f)
                .task("increment", Rig::increment, in)
                .transferToHost(EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = launching.plan(graph)) {
            for (int run = 0; run < RUNS; run++) {
                plan.execute();
                assertThat(Rig.pixels(out)).isEqualTo(shifted(in, 1, run));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void copiesAtMostOnceAnImageThatIsOnlyRead(Launching launching) throws TornadoExecutionPlanException {
        TextureTaskGraph graph = graph().transferToDevice(FIRST_EXECUTION, in)
                .task("twice", Rig::twice, in, between)
                .textureTask("shift", Rig::shift, in, Rig.POINT, out, 1f)
                .transferToHost(EVERY_EXECUTION, between, out);
        try (TornadoExecutionPlan plan = launching.plan(graph)) {
            for (int run = 0; run < RUNS; run++) {
                plan.execute();
            }
            assertThat(Rig.pixels(out)).isEqualTo(shifted(in, 1, 0));
            assertThat(graph.statistics().copiedBytes()).isEqualTo(Rig.isOpenCl() ? in.getNumBytes() : 0);
            assertThat(graph.statistics().compilations()).isOne();
        }
    }

    @Test
    void seesWhatAnotherGraphOfThePlanWrote() throws TornadoExecutionPlanException {
        TaskGraph producer = new TaskGraph("producer")
                .transferToDevice(EVERY_EXECUTION, in)
                .task("twice", Rig::twice, in, between)
                .persistOnDevice(between);
        TextureTaskGraph consumer = graph().consumeFromDevice("producer", between)
                .textureTask("shift", Rig::shift, between, Rig.POINT, out, 1f)
                .transferToHost(EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(producer.snapshot(), consumer.snapshot())) {
            for (int run = 0; run < RUNS; run++) {
                Rig.fill(in.getArray(), run);
                plan.withGraph(0).execute();
                plan.withGraph(1).execute();
                assertThat(Rig.pixels(out)).isEqualTo(shifted(in, 2, 0));
            }
        }
    }

    @Test
    void plansAndTheJvmKeepTheirOwnData() throws TornadoExecutionPlanException {
        TextureTaskGraph graph = graph().transferToDevice(FIRST_EXECUTION, in)
                .textureTask("shift", Rig::shift, in, Rig.POINT, out, 1f)
                .transferToHost(EVERY_EXECUTION, out);
        float[] first = shifted(in, 1, 0);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
            Rig.fill(in.getArray(), 9);
            float[] second = shifted(in, 1, 0);
            graph.runOnJvm();
            assertThat(Rig.pixels(out)).isEqualTo(second);
            plan.execute();
            assertThat(Rig.pixels(out)).isEqualTo(first);
            Rig.execute(graph);
            assertThat(Rig.pixels(out)).isEqualTo(second);
        }
    }

    @Test
    void followsTheTransferThatComesAfterDeviceMemoryIsFreed() throws TornadoExecutionPlanException {
        TextureTaskGraph graph = graph().transferToDevice(FIRST_EXECUTION, in)
                .textureTask("shift", Rig::shift, in, Rig.POINT, out, 1f)
                .transferToHost(EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
            plan.freeDeviceMemory();
            Rig.fill(in.getArray(), 9);
            plan.execute();
            assertThat(Rig.pixels(out)).isEqualTo(shifted(in, 1, 0));
        }
    }

    @Test
    void anyThreadMayExecute() throws TornadoExecutionPlanException {
        TextureTaskGraph graph = graph().transferToDevice(EVERY_EXECUTION, in)
                .textureTask("shift", Rig::shift, in, Rig.POINT, out, 1f)
                .transferToHost(EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
            Rig.fill(in.getArray(), 9);
            CompletableFuture.runAsync(plan::execute, Thread.ofPlatform()::start)
                    .join();
            assertThat(Rig.pixels(out)).isEqualTo(shifted(in, 1, 0));
        }
    }

    @Test
    void aParameterChangesBetweenExecutions() throws TornadoExecutionPlanException {
        Parameter.OfFloat dx = Parameter.of(0f);
        TextureTaskGraph graph = graph().transferToDevice(FIRST_EXECUTION, in)
                .textureTask("shift", (from, to, by) -> Rig.shift(from, Rig.POINT, to, by.get()), in, out, dx)
                .transferToHost(EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
            assertThat(Rig.pixels(out)).isEqualTo(Rig.pixels(in));
            dx.set(1);
            plan.execute();
            assertThat(Rig.pixels(out)).isEqualTo(shifted(in, 1, 0));
        }
    }
}
