package dev.texel.tornado;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;

import dev.texel.kernel.KernelException;
import dev.texel.kernel.Parameter;
import dev.texel.tornado.GraphVerification.Outcome;
import dev.texel.tornado.GraphVerification.Result;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.WorkerGrid;
import uk.ac.manchester.tornado.api.WorkerGrid1D;
import uk.ac.manchester.tornado.api.WorkerGrid2D;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;

/** Local arrays, barriers and atomics: beside fetches on the device, and on the JVM. */
class KernelContextTest {
    private static final int COUNT = 32;
    private static final int GROUP = 8;

    private final FloatArray in = Rig.fill(new FloatArray(COUNT), 1);
    private final FloatArray out = new FloatArray(COUNT);
    private final WorkerGrid grid = new WorkerGrid1D(COUNT);
    private final GridScheduler grids = new GridScheduler("s.t", grid);

    @BeforeEach
    void setGroups() {
        grid.setLocalWork(GROUP, 1, 1);
    }

    private TextureTaskGraph graph() {
        return Rig.graph().withGridScheduler(grids).transferToDevice(EVERY_EXECUTION, in);
    }

    private TextureTaskGraph graphOf(TextureKernel.Of3<KernelContext, FloatArray, FloatArray> kernel) {
        return graph().textureTask("t", kernel, new KernelContext(), in, out).transferToHost(EVERY_EXECUTION, out);
    }

    static void sumFetched(KernelContext context, FloatArray values, FloatArray sums) {
        float[] tile = context.allocateFloatLocalArray(COUNT);
        tile[context.localIdx] = Tex.fetch(values, context.globalIdx);
        for (int stride = context.localGroupSizeX / 2; stride > 0; stride /= 2) {
            context.localBarrier();
            if (context.localIdx < stride) {
                tile[context.localIdx] += tile[context.localIdx + stride];
            }
        }
        if (context.localIdx == 0) {
            sums.set(context.groupIdx, tile[0]);
        }
    }

    static void reverseEachGroup(KernelContext context, FloatArray values, FloatArray to) {
        float[] tile = context.allocateFloatLocalArray(GROUP);
        tile[context.localIdx] = values.get(context.globalIdx);
        context.localBarrier();
        to.set(context.globalIdx, tile[GROUP - 1 - context.localIdx]);
    }

    private void assertSums(int group) {
        for (int i = 0; i < COUNT / group; i++) {
            double sum = IntStream.range(i * group, (i + 1) * group)
                    .mapToDouble(in::get)
                    .sum();
            assertThat(out.get(i)).isEqualTo((float) sum);
        }
    }

    @Test
    void theJvmRunsWorkGroups() {
        graphOf(KernelContextTest::sumFetched).runOnJvm();
        assertSums(GROUP);
    }

    @Test
    void stockTheJvmAndATextureTaskAgree() throws TornadoExecutionPlanException {
        Rig.assumeTornado();
        graphOf(KernelContextTest::sumFetched).runOnJvm(); // This must not disturb TornadoVM's compiler.
        FloatArray stock = new FloatArray(COUNT);
        GraphVerification verification = graph().task(
                        "t", KernelContextTest::reverseEachGroup, new KernelContext(), in, stock)
                .transferToHost(EVERY_EXECUTION, stock)
                .verify();
        assertThat(verification.results()).extracting(Result::outcome).containsExactly(Outcome.IDENTICAL);
        assertThat(stock.get(GROUP)).isEqualTo(in.get(2 * GROUP - 1));
        Rig.execute(graphOf(KernelContextTest::reverseEachGroup));
        assertThat(out.toHeapArray()).isEqualTo(stock.toHeapArray());
    }

    @Test
    void aTextureTaskFollowsTheSizeOfItsGroups() throws TornadoExecutionPlanException {
        Rig.assumeTornado();
        TextureTaskGraph graph = graphOf(KernelContextTest::sumFetched);
        graph.verify().requireExact();
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            for (int group : new int[] {GROUP, 2 * GROUP}) {
                grid.setLocalWork(group, 1, 1);
                plan.execute();
                assertSums(group);
            }
            grid.setLocalWork(5, 1, 1);
            assertThatThrownBy(plan::execute).hasMessageContaining("not a whole number of work-groups of 5");
        }
    }

    static void histogram(KernelContext context, ImageFloat image, IntArray bins, LongArray total) {
        int[] local = context.allocateIntLocalArray(4);
        int value = (int) Tex.sample(image, Rig.POINT, context.globalIdx + 0.5f, context.globalIdy + 0.5f);
        int item = context.localIdy * context.localGroupSizeX + context.localIdx;
        if (item < 4) {
            local[item] = 0;
        }
        context.localBarrier();
        context.atomicAdd(local, value % 4, 1);
        context.atomicAdd(total, 0, value);
        context.localBarrier();
        if (item < 4) {
            context.atomicAdd(bins, item, local[item]);
        }
    }

    @Test
    void atomicsInLocalAndGlobalMemory() {
        Rig.assumeTornado();
        ImageFloat image = Rig.image(3);
        IntArray bins = new IntArray(4);
        LongArray total = new LongArray(1);
        WorkerGrid plane = new WorkerGrid2D(image.X(), image.Y());
        plane.setLocalWork(8, 4, 1);
        Rig.graph()
                .transferToDevice(EVERY_EXECUTION, image, bins, total)
                .textureTask("t", KernelContextTest::histogram, new KernelContext(), image, bins, total)
                .withGridScheduler(new GridScheduler("s.t", plane))
                .transferToHost(EVERY_EXECUTION, bins, total)
                .verify()
                .requireExact();
        int[] expected = new int[4];
        long sum = 0;
        for (float pixel : Rig.pixels(image)) {
            expected[(int) pixel % 4]++;
            sum += (long) pixel;
        }
        assertThat(bins.toHeapArray()).isEqualTo(expected);
        assertThat(total.get(0)).isEqualTo(sum);
    }

    static void addTenths(KernelContext context, FloatArray values, FloatArray sum) {
        float[] tile = context.allocateFloatLocalArray(GROUP);
        tile[context.localIdx] = 0.1f * values.get(context.globalIdx);
        context.localBarrier();
        context.atomicAdd(sum, 0, tile[GROUP - 1 - context.localIdx]);
    }

    @Test
    void theOrderOfAnOrdinaryTasksFloatAtomicsIsNoRace() {
        Rig.assumeTornado();
        graph().task("t", KernelContextTest::addTenths, new KernelContext(), in, out)
                .runOnJvm();
        double exact =
                IntStream.range(0, COUNT).mapToDouble(i -> 0.1f * in.get(i)).sum();
        assertThat(out.get(0)).isEqualTo((float) exact);
    }

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Tile(float[] values, int size) {
        private static final Parameter.OfFloat SCALE = Parameter.of(2f);

        float exchange(KernelContext context, float value) {
            values[context.localIdx] = value;
            context.localBarrier();
            return values[size - 1 - context.localIdx];
        }
    }

    @Test
    void aKernelWithGroupsKeepsItsHelpersCapturesAndPrivateMembers() {
        float addend = in.get(0);
        TextureTaskGraph graph = graphOf((context, values, to) -> {
            Tile tile = new Tile(context.allocateFloatLocalArray(GROUP), context.localGroupSizeX > 0 ? GROUP : 0);
            DoubleUnaryOperator scaled = value -> Tile.SCALE.get() * value + addend;
            to.set(context.globalIdx, (float)
                    scaled.applyAsDouble(tile.exchange(context, values.get(context.globalIdx))));
        });
        graph.runOnJvm();
        assertThat(out.get(GROUP)).isEqualTo(2 * in.get(2 * GROUP - 1) + addend);
    }

    @Test
    void whatTheJvmCannotRunIsAnError() {
        Rig.assumeTornado();
        assertThatThrownBy(graph().task("t", KernelContextTest::sumLanes, new KernelContext(), out)::runOnJvm)
                .hasMessageContaining("KernelContext.simdSum");
    }

    static void sumLanes(KernelContext context, FloatArray to) {
        to.set(0, context.simdSum(1));
    }

    interface Waiter {
        void await(KernelContext context);
    }

    static class AtBarrier implements Waiter {
        @Override
        public void await(KernelContext context) {
            Runnable barrier = context::localBarrier;
            barrier.run();
        }
    }

    @Test
    void theJvmFindsABarrierBehindAnInterfaceAndAMethodReference() {
        Waiter waiter = new AtBarrier();
        graphOf((context, values, to) -> {
                    float[] tile = context.allocateFloatLocalArray(GROUP);
                    tile[context.localIdx] = values.get(context.globalIdx);
                    waiter.await(context);
                    to.set(context.globalIdx, tile[GROUP - 1 - context.localIdx]);
                })
                .runOnJvm();
        assertThat(out.get(GROUP)).isEqualTo(in.get(2 * GROUP - 1));
    }

    static void noBarrier(KernelContext context, FloatArray values, FloatArray to) {
        float[] tile = context.allocateFloatLocalArray(GROUP);
        tile[context.localIdx] = Tex.fetch(values, context.globalIdx);
        to.set(context.globalIdx, tile[GROUP - 1 - context.localIdx]);
    }

    static void earlyReturn(KernelContext context, FloatArray values, FloatArray to) {
        if (context.localIdx == 3) {
            return;
        }
        context.localBarrier();
        to.set(context.globalIdx, values.get(context.globalIdx));
    }

    private void assertFaultsAreReported(Consumer<TextureTaskGraph> check) {
        assertThatThrownBy(() -> check.accept(graphOf(KernelContextTest::noBarrier)))
                .isInstanceOf(KernelException.class)
                .hasMessageContainingAll("\"t\"", "has a race");
        assertThatThrownBy(() -> check.accept(graphOf(KernelContextTest::earlyReturn)))
                .isInstanceOf(KernelException.class)
                .hasMessageContainingAll("reach the same barrier", "KernelContextTest.java");
    }

    @Test
    void theJvmReportsARaceAndAMissedBarrier() {
        assertFaultsAreReported(TextureTaskGraph::runOnJvm);
    }

    @Test
    void verifyReportsThemBeforeTheDeviceRuns() {
        Rig.assumeTornado();
        assertFaultsAreReported(TextureTaskGraph::verify);
        assertThatThrownBy(graph().task("t", KernelContextTest::earlyReturn, new KernelContext(), in, out)::verify)
                .hasMessageContaining("reach the same barrier");
    }
}
