package dev.texel.examples.tornado;

import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.FIRST_EXECUTION;

import dev.texel.texture.Address;
import dev.texel.texture.Sampler;
import dev.texel.tornado.TextureTaskGraph;
import java.util.List;
import java.util.Locale;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.WorkerGrid2D;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.volumes.VolumeShort2;

/** A kernel, and how its data is made from a grey picture. */
enum Job {
    COPY,
    SUM,
    ROTATE,
    TRANSPOSE,
    SLICE,
    MULTIPLY,
    MULTIPLY_DOUBLES;

    static final String GRAPH = "job";
    static final float SHIFT = 0.25f;
    static final float COS = (float) StrictMath.cos(Math.PI / 6);
    static final float SIN = 0.5f;

    private static final Sampler POINT = Sampler.point();
    private static final Sampler LINEAR = Sampler.linear();
    private static final Sampler BORDERED = LINEAR.withAddress(Address.BORDER);

    /** A job's data. */
    record Work(List<Object> inputs, Object output) {
        <T> T input(int place, Class<T> type) {
            return type.cast(inputs.get(place));
        }

        ImageFloat image(int place) {
            return input(place, ImageFloat.class);
        }

        ImageFloat picture() {
            return (ImageFloat) output;
        }
    }

    String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    Work work(ImageFloat picture) {
        int width = picture.X();
        int height = picture.Y();
        return switch (this) {
            case COPY, ROTATE -> new Work(List.of(picture), new ImageFloat(width, height));
            case SUM ->
                new Work(
                        List.of(picture, Pictures.rings(width, height, 2), Pictures.rings(width, height, 3)),
                        new ImageFloat(width, height));
            case TRANSPOSE -> new Work(List.of(picture), new ImageFloat(height, width));
            case SLICE -> new Work(List.of(Pictures.volume(picture)), new ImageFloat(width, height));
            case MULTIPLY ->
                new Work(
                        List.of(picture.getArray(), Pictures.rings(height, 1, 2).getArray()), new FloatArray(width));
            case MULTIPLY_DOUBLES ->
                new Work(
                        List.of(Pictures.doubles(picture), Pictures.doubles(Pictures.rings(height, 1, 2))),
                        new DoubleArray(width));
        };
    }

    /** Adds this job's task to a graph named {@link #GRAPH}. */
    TextureTaskGraph addTo(TextureTaskGraph graph, Work work) {
        return switch (this) {
            case COPY -> graph.textureTask(id(), Kernels::copy, work.image(0), LINEAR, work.picture(), SHIFT);
            case SUM ->
                graph.textureTask(
                        id(), Kernels::sum, work.image(0), work.image(1), work.image(2), POINT, work.picture());
            case ROTATE -> graph.textureTask(id(), Kernels::rotate, work.image(0), BORDERED, work.picture(), COS, SIN);
            case TRANSPOSE ->
                graph.textureTask(id(), Kernels::transpose, new KernelContext(), work.image(0), POINT, work.picture())
                        .withGridScheduler(new GridScheduler(
                                GRAPH + "." + id(),
                                new WorkerGrid2D(
                                        work.picture().X(), work.picture().Y())));
            case SLICE ->
                graph.textureTask(id(), Kernels::slice, work.input(0, VolumeShort2.class), LINEAR, work.picture());
            case MULTIPLY ->
                graph.textureTask(
                        id(),
                        Kernels::multiply,
                        work.input(0, FloatArray.class),
                        work.input(1, FloatArray.class),
                        (FloatArray) work.output());
            case MULTIPLY_DOUBLES ->
                graph.textureTask(
                        id(),
                        Kernels::multiplyDoubles,
                        work.input(0, DoubleArray.class),
                        work.input(1, DoubleArray.class),
                        (DoubleArray) work.output());
        };
    }

    /** Returns the graph that sends the inputs once, runs this job and brings back its result. */
    TextureTaskGraph graph(Work work) {
        return addTo(
                        new TextureTaskGraph(GRAPH)
                                .transferToDevice(FIRST_EXECUTION, work.inputs().toArray()),
                        work)
                .transferToHost(EVERY_EXECUTION, work.output());
    }
}
