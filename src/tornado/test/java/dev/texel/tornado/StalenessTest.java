package dev.texel.tornado;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.FIRST_EXECUTION;

import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.kernel.Task;
import dev.texel.texture.Texture2D;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import uk.ac.manchester.tornado.api.ImmutableTaskGraph;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;

/** Data that changes where a texture task might not see it: the task gives stock TornadoVM's answer, or is refused. */
class StalenessTest {
    private static final float[] TABLE = new float[4];

    private final FloatArray array = FloatArray.fromElements(1, 1, 1, 1);
    private final ImageFloat image = new ImageFloat(2, 2, array);
    private final ImageFloat result = new ImageFloat(2, 2);
    private final FloatArray out = new FloatArray(4);

    @BeforeEach
    void needsTornado() {
        Rig.assumeTornado();
    }

    static void count(float[] to) {
        for (@Parallel int i = 0; i < to.length; i++) {
            to[i] = i + 1;
        }
    }

    static void copy(float[] from, FloatArray to) {
        for (@Parallel int i = 0; i < to.getSize(); i++) {
            to.set(i, from[i]);
        }
    }

    static void eights(FloatArray to) {
        for (@Parallel int i = 0; i < to.getSize(); i++) {
            to.set(i, 8);
        }
    }

    static void twiceSampled(ImageFloat in, ImageFloat to) {
        for (@Parallel int y = 0; y < to.Y(); y++) {
            for (@Parallel int x = 0; x < to.X(); x++) {
                to.set(x, y, 2 * Tex.sample(in, Rig.POINT, x + 0.5f, y + 0.5f));
            }
        }
    }

    /** Executes two graphs in turn, three times, and returns a number from after each round. */
    private static List<Float> inTurn(ImmutableTaskGraph first, ImmutableTaskGraph second, Supplier<Float> number)
            throws TornadoExecutionPlanException {
        List<Float> seen = new ArrayList<>();
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(first, second)) {
            for (int round = 0; round < 3; round++) {
                plan.withGraph(0).execute();
                plan.withGraph(1).execute();
                seen.add(number.get());
            }
        }
        return seen;
    }

    private static void assertRefused(TextureTaskGraph graph, String... parts) {
        assertThatThrownBy(graph::snapshot)
                .isInstanceOf(KernelRefusedException.class)
                .hasMessageContainingAll(parts);
        assertThatThrownBy(graph::verify)
                .isInstanceOf(KernelRefusedException.class)
                .hasMessageContainingAll(parts);
    }

    @Test
    void anImageThatAnotherGraphTakesAndChanges() throws TornadoExecutionPlanException {
        Supplier<ImmutableTaskGraph> changer = () -> new TaskGraph("changer")
                .consumeFromDevice("s", image)
                .task("increment", Rig::increment, image)
                .persistOnDevice(image)
                .snapshot();
        TaskGraph stock = new TaskGraph("s")
                .transferToDevice(FIRST_EXECUTION, image)
                .task("t", Rig::twice, image, result)
                .transferToHost(EVERY_EXECUTION, result);
        TextureTaskGraph ours = Rig.graph()
                .transferToDevice(FIRST_EXECUTION, image)
                .textureTask("t", StalenessTest::twiceSampled, image, result)
                .transferToHost(EVERY_EXECUTION, result);
        List<Float> expected = inTurn(stock.snapshot(), changer.get(), () -> result.get(1, 1));
        assertThat(inTurn(ours.snapshot(), changer.get(), () -> result.get(1, 1)))
                .isEqualTo(expected)
                .containsExactly(2f, 4f, 6f);

        ImmutableTaskGraph ourChanger = new TextureTaskGraph("changer")
                .consumeFromDevice(image)
                .textureTask("increment", Rig::increment, image)
                .persistOnDevice(image)
                .snapshot();
        assertThat(inTurn(ours.snapshot(), ourChanger, () -> result.get(1, 1))).isEqualTo(expected);
    }

    @Test
    void anArgumentThatOnlyTheNextGraphReads() throws TornadoExecutionPlanException {
        TextureTaskGraph first = Rig.graph()
                .transferToDevice(FIRST_EXECUTION, image)
                .textureTask("t", (to, _) -> eights(to), out, image)
                .persistOnDevice(image);
        TaskGraph second = new TaskGraph("second")
                .consumeFromDevice("s", image)
                .task("t", Rig::twice, image, result)
                .transferToHost(EVERY_EXECUTION, result);
        assertThat(inTurn(first.snapshot(), second.snapshot(), () -> result.get(1, 1)))
                .containsOnly(2f);
    }

    @Test
    void aJavaArrayFromAnotherGraph() throws TornadoExecutionPlanException {
        float[] values = new float[4];
        TaskGraph producer = new TaskGraph("producer")
                .task("count", StalenessTest::count, values)
                .persistOnDevice(values);
        TaskGraph stock = new TaskGraph("s")
                .consumeFromDevice("producer", values)
                .task("t", StalenessTest::copy, values, out)
                .transferToHost(EVERY_EXECUTION, out);
        assertThat(inTurn(producer.snapshot(), stock.snapshot(), () -> out.get(3)))
                .containsOnly(4f);
        assertThat(values).as("what a texture task would read").containsOnly(0);

        assertRefused(
                Rig.graph().consumeFromDevice("producer", values).textureTask("t", StalenessTest::copy, values, out),
                "float[]",
                "on the host");
    }

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Holder(float[] values) {}

    @Test
    void aJavaArrayThatIsNotItselfAnArgument() {
        Function<float[], TextureTaskGraph> counted = values -> Rig.graph().task("count", StalenessTest::count, values);
        float[] values = new float[4];
        assertRefused(
                counted.apply(values)
                        .textureTask("t", (holder, to) -> copy(holder.values(), to), new Holder(values), out),
                "float[]");
        assertRefused(counted.apply(values).textureTask("t", to -> copy(values, to), out), "float[]");
        assertRefused(counted.apply(TABLE).textureTask("t", to -> copy(TABLE, to), out), "float[]");
        assertRefused(counted.apply(values).operation("t", data -> Task.fill(data.of(out), i -> values[i])), "float[]");
    }

    @Test
    void aJavaArrayThatAnotherGraphTakes() {
        float[] values = new float[4];
        TextureTaskGraph reader = Rig.graph()
                .transferToDevice(FIRST_EXECUTION, values)
                .textureTask("t", StalenessTest::copy, values, out);
        TaskGraph changer = new TaskGraph("changer")
                .consumeFromDevice("s", values)
                .task("count", StalenessTest::count, values)
                .persistOnDevice(values);
        assertThatThrownBy(() -> inTurn(reader.snapshot(), changer.snapshot(), () -> 0f))
                .isInstanceOf(KernelRefusedException.class)
                .hasMessageContaining("float[]");
    }

    private float afterTheHostChanges(float[] values, ImmutableTaskGraph graph) throws TornadoExecutionPlanException {
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph)) {
            values[0] = 1;
            plan.execute();
            values[0] = 2;
            plan.execute();
        }
        return out.get(0);
    }

    @Test
    void aJavaArrayThatChangesOnTheHost() throws TornadoExecutionPlanException {
        float[] values = new float[4];
        Function<Integer, ImmutableTaskGraph> stock = mode -> new TaskGraph("s")
                .transferToDevice(mode, values)
                .task("t", StalenessTest::copy, values, out)
                .transferToHost(EVERY_EXECUTION, out)
                .snapshot();
        Function<Integer, ImmutableTaskGraph> ours = mode -> Rig.graph()
                .transferToDevice(mode, values)
                .textureTask("t", StalenessTest::copy, values, out)
                .transferToHost(EVERY_EXECUTION, out)
                .snapshot();
        assertThat(afterTheHostChanges(values, ours.apply(EVERY_EXECUTION)))
                .isEqualTo(afterTheHostChanges(values, stock.apply(EVERY_EXECUTION)));
        assertThat(afterTheHostChanges(values, stock.apply(FIRST_EXECUTION))).isOne();
        assertThatThrownBy(() -> afterTheHostChanges(values, ours.apply(FIRST_EXECUTION)))
                .isInstanceOf(KernelRefusedException.class)
                .hasMessageContaining("changed since its transfer");
    }

    @Test
    void aJavaArrayThatACudaGraphWouldKeep() throws TornadoExecutionPlanException {
        assumeTrue(Rig.isCuda(), "only the cuda backend captures texture tasks");
        float[] values = new float[4];
        TextureTaskGraph graph = Rig.graph()
                .transferToDevice(EVERY_EXECUTION, values)
                .textureTask("t", StalenessTest::copy, values, out)
                .transferToHost(EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            assertThatThrownBy(plan.withCUDAGraph()::execute).hasMessageContaining("a CUDA graph would keep");
        }
    }

    @Test
    void anImageWhoseArrayIsWritten() throws TornadoExecutionPlanException {
        TaskGraph stock = new TaskGraph("s")
                .transferToDevice(FIRST_EXECUTION, image)
                .task("eights", StalenessTest::eights, array)
                .task("t", Rig::twice, image, result)
                .transferToHost(EVERY_EXECUTION, result);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(stock.snapshot())) {
            plan.execute();
        }
        assertThat(Rig.pixels(result)).as("where Java gives 16").containsOnly(2);

        TextureTaskGraph ours = Rig.graph()
                .transferToDevice(FIRST_EXECUTION, image)
                .task("eights", StalenessTest::eights, array)
                .textureTask("t", StalenessTest::twiceSampled, image, result);
        assertRefused(ours, "ImageFloat", "FloatArray", "share memory");
        assertThatThrownBy(ours::runOnJvm).hasMessageContaining("share memory");
        assertThat(array.toHeapArray()).containsOnly(1);
    }

    @Test
    void anArrayThatAnOrdinaryTasksLambdaCaptures() {
        FloatArray captured = array;
        TextureTaskGraph graph = Rig.graph().task("eights", () -> eights(captured));
        assertThat(graph.verify().toString()).isEqualTo("eights: identical (4 numbers)");
        assertRefused(graph.textureTask("t", StalenessTest::twiceSampled, image, result), "share memory");
    }

    @Test
    void twoImagesOverOneArray() {
        ImageFloat row = new ImageFloat(4, 1, array);
        TextureTaskGraph graph = Rig.graph().textureTask("t", StalenessTest::twiceSampled, image, result);
        graph.task("u", Rig::twice, row, new ImageFloat(4, 1)).transferToDevice(FIRST_EXECUTION, image, row);
        assertThat(graph.verify().isExact()).as("while both are only read").isTrue();
        assertRefused(graph.textureTask("v", Rig::increment, row), "share memory");
    }

    @Test
    void aWrapOfAnArraysSegment() throws TornadoExecutionPlanException {
        Texture2D wrapped = Texture2D.of(Image.wrap(Format.FLOAT, Size.of(2, 2), array.getSegment()), Rig.POINT);
        Rig.execute(Rig.graph()
                .task("eights", StalenessTest::eights, array)
                .operation("t", data -> Task.fill(data.of(out), i -> wrapped.sample(0.5f, 1.5f)))
                .transferToHost(EVERY_EXECUTION, out));
        assertThat(out.toHeapArray()).containsOnly(8);
    }

    @Test
    void aWrapThatTakesInTheHeader() {
        Floats wrapped = Floats.wrap(array.getSegmentWithHeader());
        assertRefused(
                Rig.graph()
                        .task("eights", StalenessTest::eights, array)
                        .operation("t", data -> Task.fill(data.of(out), i -> wrapped.get(wrapped.length() - 1))),
                "FloatArray",
                "part");
    }
}
