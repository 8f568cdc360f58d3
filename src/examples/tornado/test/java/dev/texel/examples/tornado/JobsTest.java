package dev.texel.examples.tornado;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.FIRST_EXECUTION;

import dev.texel.tornado.GraphVerification;
import dev.texel.tornado.Rig;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;

class JobsTest {
    /**
     * The inputs span at most 1, and the texture unit's weights have 8 bits, so each of up to three axes adds at most 2⁻⁸.
     * A sum of 32 products is off by far less.
     */
    private static final double FILTER_ERROR = 3 * 0x1p-8;

    @ParameterizedTest
    @EnumSource
    void verifiesAndDoesTheWorkOfTheStockKernel(Job job) throws TornadoExecutionPlanException {
        Rig.assumeTornado();
        Job.Work work = job.work(Pictures.rings(48, 40, 5));
        GraphVerification verification = job.graph(work).verify();
        assertThat(Rig.isHopper() ? verification.isExact() : verification.isWithinBound())
                .as("%s", verification)
                .isTrue();
        double[] sampled = numbers(work.output());

        Job.Work again = job.work(Pictures.rings(48, 40, 5));
        TaskGraph graph = new TaskGraph(Job.GRAPH)
                .transferToDevice(FIRST_EXECUTION, again.inputs().toArray());
        StockKernels.addTo(graph, job, again).transferToHost(EVERY_EXECUTION, again.output());
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
        }
        assertThat(numbers(again.output())).containsExactly(sampled, within(FILTER_ERROR));
        assertThat(Arrays.stream(sampled).max().orElseThrow()).isGreaterThan(0.5);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, Kernels.RUN - 1, Kernels.RUN, 2 * Kernels.RUN + 3})
    void aProductTakesEachColumnOnce(int columns) {
        int[] counting = IntStream.rangeClosed(1, columns).toArray();
        DoubleArray doubles =
                DoubleArray.fromArray(IntStream.of(counting).asDoubleStream().toArray());
        FloatArray floats = new FloatArray(columns);
        IntStream.of(counting).forEach(number -> floats.set(number - 1, number));
        FloatArray single = new FloatArray(1);
        DoubleArray twice = new DoubleArray(1);

        Kernels.multiply(floats, floats, single);
        Kernels.multiplyDoubles(doubles, doubles, twice);

        assertThat(new double[] {single.get(0), twice.get(0)})
                .containsOnly(
                        IntStream.of(counting).map(number -> number * number).sum());
    }

    private static double[] numbers(Object output) {
        return switch (output) {
            case ImageFloat image -> numbers(image.getArray());
            case FloatArray floats ->
                IntStream.range(0, floats.getSize()).mapToDouble(floats::get).toArray();
            default -> ((DoubleArray) output).toHeapArray();
        };
    }
}
