package dev.texel.tornado;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;

import dev.texel.kernel.KernelException;
import dev.texel.kernel.KernelRefusedException;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.WorkerGrid1D;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.annotations.Reduce;
import uk.ac.manchester.tornado.api.exceptions.TornadoBailoutRuntimeException;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.api.exceptions.TornadoInliningException;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.images.ImageFloat3;

class RefusalsTest {
    private final FloatArray out = new FloatArray(4);

    @BeforeEach
    void needsTornado() {
        Rig.assumeTornado();
    }

    private static void assertRefused(TextureTaskGraph graph, String... parts) {
        assertThatThrownBy(graph::snapshot)
                .isInstanceOf(KernelRefusedException.class)
                .hasMessageContainingAll(parts);
    }

    private void assertRefusedInAGrid(TextureKernel.Of2<KernelContext, FloatArray> kernel, String... parts) {
        TextureTaskGraph graph = Rig.graph().textureTask("t", kernel, new KernelContext(), out);
        assertRefused(graph.withGridScheduler(new GridScheduler("s.t", new WorkerGrid1D(4))), parts);
    }

    @Test
    void whatAContextCannotDoInATextureTask() {
        assertRefusedInAGrid((context, _) -> context.localBarrier(), "barriers or local arrays", "setLocalWork");
        assertRefusedInAGrid(
                (context, to) -> to.set(0, context.simdSum(1)),
                "simdSum",
                "RefusalsTest.java",
                "methods, so keep that step in an ordinary task");
        assertRefusedInAGrid((context, to) -> context.atomicAdd(to, 0, 1), "depends on its order", "add integers");
    }

    static void throughAHelper(FloatArray in, FloatArray to) {
        Rig.reverse(in, to);
    }

    @Test
    void aFetchInAnOrdinaryTask() {
        FloatArray in = new FloatArray(4);
        assertRefused(Rig.graph().task("t", Rig::reverse, in, out), "Tex.fetch", "Rig.java", "textureTask");
        assertRefused(Rig.graph().task("t", RefusalsTest::throughAHelper, in, out), "Tex.fetch", "Rig.java");
    }

    @Test
    void aFetchInAStockGraphFailsAsTheManualSays() {
        boolean isPtx = !Rig.isCuda() && !Rig.isOpenCl();
        assertThatThrownBy(() -> new TaskGraph("s").task("t", Rig::reverse, new FloatArray(4), out))
                .isInstanceOf(isPtx ? TornadoBailoutRuntimeException.class : TornadoInliningException.class)
                .hasMessageContaining(isPtx ? "Unable to build sketch" : "cannot be inlined");
    }

    @Test
    void aResultThatNoTransferNamesIsWarnedOf() {
        List<String> warnings = new ArrayList<>();
        Logger logger = Logger.getLogger("dev.texel.tornado");
        logger.setFilter(record -> !warnings.add(record.getMessage()));
        try {
            TextureTaskGraph graph = Rig.graph().textureTask("t", Rig::reverse, new FloatArray(4), out);
            graph.snapshot();
            graph.transferToHost(EVERY_EXECUTION, out).snapshot();
        } finally {
            logger.setFilter(null);
        }
        assertThat(warnings)
                .singleElement()
                .asString()
                .contains("the FloatArray that task \"t\" writes", "transferToHost");
    }

    static void unmarked(FloatArray to) {
        for (int i = 0; i < to.getSize(); i++) {
            to.set(i, i);
        }
    }

    @Test
    void aTextureTaskWithNoParallelLoop() {
        assertRefused(Rig.graph().textureTask("t", RefusalsTest::unmarked, out), "no @Parallel loop");
    }

    @Test
    void writingWhatIsSampled() {
        ImageFloat3 colours = new ImageFloat3(2, 2);
        assertRefused(Rig.graph().textureTask("t", Rig::reverse, out, out), "also samples");
        assertRefused(Rig.graph().textureTask("t", Rig::mirror, colours, colours), "also samples");
    }

    @Test
    @SuppressWarnings("NullAway") // Callers that nothing checks can pass it.
    void aNullArgument() {
        assertThatThrownBy(() -> Rig.graph().textureTask("t", Rig::reverse, out, null))
                .isInstanceOf(NullPointerException.class)
                .hasMessage("argument 2 of task \"t\" is null");
    }

    record Hidden(FloatArray array) {}

    static void unwrap(Hidden from, FloatArray to) {
        for (@Parallel int i = 0; i < to.getSize(); i++) {
            to.set(i, from.array().get(i));
        }
    }

    @Test
    void anArrayThatTheGraphDoesNotName() {
        assertRefused(
                Rig.graph().textureTask("t", RefusalsTest::unwrap, new Hidden(new FloatArray(4)), out),
                "in a field of another object",
                "name it in a transfer");
    }

    static void count(float[] to) {
        for (@Parallel int i = 0; i < to.length; i++) {
            to[i] = i;
        }
    }

    static void copy(float[] from, FloatArray to) {
        for (@Parallel int i = 0; i < to.getSize(); i++) {
            to.set(i, from[i]);
        }
    }

    @Test
    void aJavaArrayThatTornadoWrites() {
        float[] values = new float[4];
        assertRefused(
                Rig.graph()
                        .task("count", RefusalsTest::count, values)
                        .textureTask("t", RefusalsTest::copy, values, out),
                "float[]",
                "writes on the device");
    }

    static void total(FloatArray in, @Reduce FloatArray sum) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            sum.set(0, sum.get(0) + in.get(i));
        }
    }

    @Test
    void aReductionOfTornados() {
        assertRefused(
                Rig.graph()
                        .textureTask("t", Rig::reverse, new FloatArray(4), out)
                        .task("total", RefusalsTest::total, out, new FloatArray(1)),
                "@Reduce",
                "another graph");
        assertThatThrownBy(Rig.graph().task("total", RefusalsTest::total, out, new FloatArray(1))::verify)
                .isInstanceOf(KernelRefusedException.class)
                .hasMessageContainingAll("@Reduce", "runOnJvm");
    }

    static void scatter(IntArray where, FloatArray to) {
        for (@Parallel int i = 0; i < where.getSize(); i++) {
            to.set(where.get(i), 1);
        }
    }

    static void pastTheRow(ImageFloat to) {
        for (@Parallel int x = 0; x < to.X(); x++) {
            to.set(x + 1, 0, 1);
        }
    }

    @Test
    void aFailureInAnImageGivesTheKernelsOwnLine() throws TornadoExecutionPlanException {
        ImageFloat image = new ImageFloat(4, 1);
        TextureTaskGraph graph =
                Rig.graph().textureTask("t", RefusalsTest::pastTheRow, image).transferToHost(EVERY_EXECUTION, image);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            assertThatThrownBy(plan::execute).hasMessageContaining("failed at RefusalsTest.java");
        }
    }

    @Test
    void anIndexOutOfRangeFailsItsExecutionAlone() throws TornadoExecutionPlanException {
        IntArray where = IntArray.fromElements(4);
        TextureTaskGraph graph = Rig.graph()
                .transferToDevice(EVERY_EXECUTION, where)
                .textureTask("scatter", RefusalsTest::scatter, where, out)
                .transferToHost(EVERY_EXECUTION, out);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            assertThatThrownBy(plan::execute)
                    .isInstanceOf(KernelException.class)
                    .hasMessageContainingAll("scatter", "failed at RefusalsTest.java", "index 4");
            where.set(0, 3);
            plan.execute();
            assertThat(out.get(3)).isOne();
        }
    }
}
