package dev.texel.examples.tornado;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.FIRST_EXECUTION;

import dev.texel.data.Component;
import dev.texel.data.Data;
import dev.texel.data.Doubles;
import dev.texel.data.Floats;
import dev.texel.data.Image;
import dev.texel.examples.tornado.StockGraph.Shape;
import dev.texel.tornado.GraphVerification;
import dev.texel.tornado.Rig;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.api.math.TornadoMath;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.matrix.Matrix4x4Float;
import uk.ac.manchester.tornado.api.types.vectors.Float3;

class JobsTest {
    /**
     * The inputs span at most 1, and the texture unit's weights have 8 bits, so each of up to three axes, or two and the
     * rounding to a byte, adds at most 2⁻⁸. A sum of 40 products is off by far less.
     */
    private static final double FILTER_ERROR = 3 * 0x1p-8;

    @ParameterizedTest
    @EnumSource
    void verifiesAndDoesTheWorkOfTheStockKernel(JobName name) throws TornadoExecutionPlanException {
        Rig.assumeTornado();
        Job job = name.on(Pictures.rings(48, 40, 5));
        GraphVerification verification = job.graph().verify();
        assertThat(Rig.isHopper() ? verification.isExact() : verification.isWithinBound())
                .as("%s", verification)
                .isTrue();
        double[] sampled = numbers(job.result());

        Job again = name.on(Pictures.rings(48, 40, 5));
        runStock(again);
        assertThat(numbers(again.result())).containsExactly(sampled, within(FILTER_ERROR));
        assertThat(Arrays.stream(sampled).max().orElseThrow()).isGreaterThan(0.5);
    }

    private static void runStock(Job job) throws TornadoExecutionPlanException {
        TaskGraph graph = new TaskGraph(Job.GRAPH).transferToDevice(FIRST_EXECUTION, StockGraph.inputs(job));
        var shapes = new StockGraph(graph, job).shapes;
        graph.transferToHost(EVERY_EXECUTION, job.output());
        if (!(job instanceof ConvolveJob)) {
            shapes.replaceAll((_, candidates) -> List.of(fewThreads(candidates.getFirst())));
        }
        try (TornadoExecutionPlan plan = new StockPlan(graph, shapes).plan) {
            plan.execute();
        }
    }

    /** The benchmark tries grids that are smaller than the work, all of which a kernel must still do. */
    private static Shape fewThreads(Shape shape) {
        return new Shape(4, Math.min(shape.height(), 2), Math.min(shape.depth(), 2), 4, 1);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, MultiplyJob.RUN - 1, MultiplyJob.RUN, 2 * MultiplyJob.RUN + 3})
    void aProductTakesEachColumnOnce(int columns) {
        ImageFloat column = new ImageFloat(1, columns);
        IntStream.range(0, columns).forEach(i -> column.set(i, i + 1));
        FloatArray single = new FloatArray(1);
        DoubleArray doubles = Pictures.doubles(column);
        DoubleArray twice = new DoubleArray(1);

        new MultiplyJob(column.getArray(), column.getArray(), single).graph().runOnJvm();
        new CodecJob<>(CodecJob.ofDoubles(column).numbers(), doubles, doubles, twice)
                .graph()
                .runOnJvm();

        assertThat(new double[] {single.get(0), twice.get(0)})
                .containsOnly(IntStream.rangeClosed(1, columns).map(n -> n * n).sum());
    }

    /** A sphere's normal points to its centre, so the sine of the angle at which a ray meets it follows from the eye. */
    @Test
    void fusionFindsTheBareWallOfItsRoundRoom() {
        FusionJob job = FusionJob.of(new ImageFloat(9, 1));
        job.graph().runOnJvm();
        int side = job.rayCast().volume().X();
        Matrix4x4Float view = job.rayCast().view();
        Float3 offCentre = Float3.sub(view.column(3).asFloat3(), new Float3(side / 2f, side / 2f, 0));
        for (int x = 0; x < 9; x++) {
            Float3 ray = Float3.normalise(TornadoMath.rotate(view, new Float3(x + 0.5f, 0.5f, 1)));
            double sine = Float3.length(Float3.cross(offCentre, ray)) / (DepthFrame.RADIUS * side);
            assertThat((double) job.output().get(x, 0)).isCloseTo(Math.sqrt(1 - sine * sine), within(0x1p-9));
        }
    }

    private static double[] numbers(Data result) {
        return switch (result) {
            case Floats it ->
                LongStream.range(0, it.length()).mapToDouble(it::get).toArray();
            case Doubles it ->
                LongStream.range(0, it.length()).mapToDouble(it::get).toArray();
            default -> numbers((Image) result);
        };
    }

    private static double[] numbers(Image image) {
        return IntStream.range(0, image.width() * image.height())
                .boxed()
                .flatMapToDouble(i -> numbers(image, i % image.width(), i / image.width()))
                .toArray();
    }

    /** A long is given as its two halves, which doubles hold exactly. */
    private static DoubleStream numbers(Image image, int x, int y) {
        if (image.format().component() != Component.INT64) {
            return DoubleStream.of(image.get(x, y));
        }
        long bits = image.getBits4(x, y).x();
        return DoubleStream.of((int) bits, (int) (bits >> 32));
    }
}
