package dev.texel.tornado;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.FIRST_EXECUTION;

import dev.texel.device.Filtering;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.tornado.GraphVerification.Outcome;
import dev.texel.tornado.GraphVerification.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import uk.ac.manchester.tornado.api.AccessorParameters;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.TornadoProfilerResult;
import uk.ac.manchester.tornado.api.WorkerGrid1D;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.common.Access;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.enums.ProfilerMode;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;

/** A {@link TextureTaskGraph} has what a {@link TaskGraph} has, and its plan what a stock one has. */
class TaskGraphMethodsTest {
    private final ImageFloat in = Rig.image(1);
    private final ImageFloat out = Rig.image(2);

    private static Set<String> methodsOf(Class<?> type) {
        return Stream.of(type.getMethods())
                .map(method -> method.getName() + Arrays.toString(method.getParameterTypes()))
                .collect(Collectors.toSet());
    }

    @Test
    void hasEveryMethodOfTornadosGraph() {
        assertThat(methodsOf(TextureTaskGraph.class)).containsAll(methodsOf(TaskGraph.class));
    }

    static void weigh(
            int a,
            int b,
            int c,
            int d,
            int e,
            int f,
            int g,
            int h,
            int i,
            int j,
            int k,
            int l,
            int m,
            int n,
            int o,
            int p,
            int q,
            int r,
            int s,
            IntArray to) {
        for (@Parallel int x = 0; x < to.getSize(); x++) {
            int bits = a | b << 1 | c << 2 | d << 3 | e << 4 | f << 5 | g << 6 | h << 7 | i << 8 | j << 9 | k << 10
                    | l << 11 | m << 12 | n << 13 | o << 14 | p << 15 | q << 16 | r << 17 | s << 18;
            to.set(x, to.get(x) + bits);
        }
    }

    @Test
    void twentyArguments() {
        Rig.assumeTornado();
        IntArray sums = new IntArray(2);
        GraphVerification verification = Rig.graph()
                .transferToDevice(EVERY_EXECUTION, sums)
                .task(
                        "stock",
                        TaskGraphMethodsTest::weigh,
                        1,
                        1,
                        0,
                        1,
                        0,
                        0,
                        1,
                        0,
                        0,
                        0,
                        1,
                        0,
                        1,
                        1,
                        1,
                        0,
                        1,
                        1,
                        1,
                        sums)
                .textureTask(
                        "ours",
                        TaskGraphMethodsTest::weigh,
                        1,
                        1,
                        0,
                        1,
                        0,
                        0,
                        1,
                        0,
                        0,
                        0,
                        1,
                        0,
                        1,
                        1,
                        1,
                        0,
                        1,
                        1,
                        1,
                        sums)
                .transferToHost(EVERY_EXECUTION, sums)
                .verify();
        assertThat(verification.results()).extracting(Result::outcome).containsOnly(Outcome.IDENTICAL);
        assertThat(sums.toHeapArray()).containsOnly(2 * 0b111_0111_0100_0100_1011);
    }

    @Test
    void addTaskTakesAPackage() {
        float before = in.get(3, 4);
        Rig.graph()
                .addTask(TaskPackage.createPackage("twice", Rig::twice, in, out))
                .runOnJvm();
        assertThat(out.get(3, 4)).isEqualTo(2 * before);
    }

    @Test
    void aLibraryTaskGoesToItsLibrary() throws TornadoExecutionPlanException {
        Rig.assumeTornado();
        // Texel's is the only library that every backend has.
        TexelLibrary library =
                new TexelLibrary(new GraphEngine("other", new GridScheduler()), Filtering.NATIVE, _ -> {});
        AtomicInteger calls = new AtomicInteger();
        TextureTaskGraph graph = shift().libraryTask(
                        "call",
                        image -> library.describe("f", Set.of(image), Set.of(), _ -> calls.incrementAndGet()),
                        out);
        assertThatThrownBy(graph::runOnJvm).hasMessageContaining("native code");
        Rig.execute(graph);
        assertThat(calls).hasValue(1);
        assertThat(graph.verify().results())
                .extracting(Result::outcome)
                .containsExactly(Outcome.IDENTICAL, Outcome.UNCHECKED);
    }

    @Test
    void aTextureTaskSeesWhatAPrebuiltTaskWrites(@TempDir Path folder)
            throws IOException, TornadoExecutionPlanException {
        Rig.assumeTornado();
        assumeTrue(Rig.isOpenCl(), "the prebuilt kernel is in OpenCL C");
        Path file = Files.writeString(folder.resolve("add.cl"), """
                __kernel void add(__global long *context, __constant uchar *constants, __local uchar *locals,
                        __global int *atomics, __global uchar *array) {
                    ((__global float *) (array + %d))[get_global_id(0)] += get_global_id(0);
                }
                """.formatted(TornadoNativeArray.ARRAY_HEADER));
        FloatArray numbers = new FloatArray(3);
        FloatArray reversed = new FloatArray(3);
        AccessorParameters parameters = new AccessorParameters(1);
        parameters.set(0, numbers, Access.READ_WRITE);
        TextureTaskGraph graph = Rig.graph()
                .transferToDevice(FIRST_EXECUTION, numbers)
                .prebuiltTask("add", "add", file.toString(), parameters)
                .textureTask("reverse", Rig::reverse, numbers, reversed)
                .withGridScheduler(new GridScheduler("s.add", new WorkerGrid1D(3)))
                .transferToHost(EVERY_EXECUTION, reversed);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
            plan.execute();
        }
        assertThat(reversed.toHeapArray()).containsExactly(4, 2, 0);
        assertThatThrownBy(() -> graph.prebuiltTask("late", "add", file.toString(), parameters))
                .hasMessageContaining("put it first");
    }

    private TextureTaskGraph shift() {
        return Rig.graph()
                .transferToDevice(EVERY_EXECUTION, in)
                .textureTask("shift", Rig::shift, in, Rig.LINEAR, out, 0.25f)
                .transferToHost(EVERY_EXECUTION, out);
    }

    @Test
    void batchesAreRefused() throws TornadoExecutionPlanException {
        Rig.assumeTornado();
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(shift().snapshot())) {
            assertThatThrownBy(() -> plan.withBatch("1MB"))
                    .isInstanceOf(KernelRefusedException.class)
                    .hasMessageContaining("leave out withBatch");
        }
    }

    @Test
    void theProfilerCountsCompilationOnce() throws TornadoExecutionPlanException {
        Rig.assumeTornado();
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(shift().snapshot())) {
            plan.withProfiler(ProfilerMode.SILENT);
            TornadoProfilerResult first = plan.execute().getProfilerResult();
            assertThat(first.getCompileTime()).isPositive();
            assertThat(first.getDeviceKernelTime()).isPositive();
            assertThat(first.getCompileTime() + first.getDeviceKernelTime()).isLessThan(first.getTotalTime());
            assertThat(first.getProfileLog())
                    .contains("\"TASK_KERNEL_TIME\": \"%d\"".formatted(first.getDeviceKernelTime()));
            assertThat(plan.execute().getProfilerResult().getCompileTime()).isZero();
            plan.withoutProfiler().execute();
        }
    }

    @Test
    void aPlanCompilesAhead() throws TornadoExecutionPlanException {
        Rig.assumeTornado();
        TextureTaskGraph graph = shift();
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.withPreCompilation();
            assertThat(graph.statistics().compilations()).isOne();
            assertThat(graph.statistics().launches()).isZero();
            plan.execute();
            assertThat(graph.statistics().compilations()).isOne();
        }
    }
}
