package dev.texel.ops;

import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.device.Device;
import dev.texel.device.DeviceException;
import dev.texel.device.Limits;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Kernel;
import dev.texel.kernel.Task;
import dev.texel.ops.chunk.Dimensionality;
import dev.texel.ops.chunk.Span;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A source that is computed from others. It is an immutable description, and reads its inputs only when it runs. Take
 * it as a task for a graph, let it run itself, or write it to a file; the last two work by chunks where they must.
 *
 * {@snippet :
 * Image photo = Image.of(Format.RGB8, 640, 480);
 * Operation turn = Warp.rotate(photo, 30);
 * Image turned = turn.newImage();
 * Graph graph = Graph.of(turn.into(turned));
 * }
 */
public abstract sealed class Operation implements Source
        permits Warp, Convolution, ImageStack, Difference, SimpleOperation, TaskOperation {
    private final String name;
    private final Header header;

    Operation(String name, Header header) {
        this.name = Objects.requireNonNull(name, "name");
        this.header = Objects.requireNonNull(header, "header");
    }

    /**
     * Returns an operation of yours. Chunks change none of its bits if its kernel computes each pixel alike, wherever
     * the chunk's corner is.
     *
     * @param kernels gives the kernel of a chunk, whose indices count from that chunk's corner. It takes every input
     *     from the chunk, reads none itself, and may be called for chunks that never run
     */
    public static Operation of(String name, Header header, Function<Chunk, Kernel.Pixel3D> kernels) {
        return new SimpleOperation(name, header, Objects.requireNonNull(kernels, "kernels"));
    }

    /**
     * Returns an operation of yours that computes many pixels together, as a work-group does. It is not fused with the
     * next step.
     *
     * @param tasks gives the task that writes every pixel of a chunk to an image of its size, whatever that held. It
     *     takes its inputs as for {@link #of}
     */
    public static Operation ofTasks(String name, Header header, BiFunction<Chunk, Image, Task> tasks) {
        return new TaskOperation(name, header, Objects.requireNonNull(tasks, "tasks"));
    }

    /**
     * Returns a region of one frame of a source, for an executor to compute or a chunk to read. It has the stored numbers,
     * as {@link Source#read} gives them, and its header only their format and size. {@link Warp#crop(Source, Region)}
     * keeps the other frames, the geometry and the meaning of the numbers.
     *
     * @throws IndexOutOfBoundsException if the source has no such frame or region
     */
    public static Operation ofPart(Source source, int frame, Region region) {
        Chunk.requirePart(source, frame, region);
        Header whole = source.header();
        return of(
                source.toString(),
                Header.of(whole.format(), region.sizeIn(whole.size())),
                chunk -> chunk.pixels(source, frame, Span.shifted(chunk.region(), region)));
    }

    @Override
    public final Header header() {
        return header;
    }

    /** Returns the format of the result. */
    public final Format format() {
        return header.format();
    }

    /** Returns the size of an image that holds the result, with all of its frames. */
    public final Size size() {
        return header.stackedSize();
    }

    /** Returns an image of zeros that can hold the result, and has its header. */
    public final Image newImage() {
        return Image.of(header);
    }

    /**
     * Returns the task that computes the result in one piece. Inputs that are files are read now.
     *
     * @throws IllegalArgumentException if the target has not the result's format and size
     */
    public final Task into(Image target) {
        ChunkGraph graph = ChunkGraph.deferred(this, fitted(target));
        IntStream.range(0, graph.stages()).forEach(graph::load);
        return Task.sequence(name, graph.tasks());
    }

    /**
     * Returns the most memory that the task of {@link #into} takes on a device, with the images among its inputs and
     * without its target.
     */
    public final long workingBytes() {
        try (Image target = newImage();
                ChunkGraph graph = ChunkGraph.deferred(this, target)) {
            return graph.deviceBytes();
        }
    }

    /** Computes the result, in chunks if the device cannot hold it all. The bits are the same either way. */
    public final Image run(Device device) {
        return ChunkExecutor.on(device).compute(this);
    }

    /**
     * Computes the result on this thread, in as many chunks as the limits demand.
     *
     * @param runner runs each chunk's graph on a device, for example through {@link Device#verify(Graph)}; a chunk's
     *     images are reused or closed once it returns
     * @throws DeviceException if even what one pixel needs is past the limits
     */
    public final void run(Image target, Limits limits, Consumer<Graph> runner) {
        ChunkExecutor.on(() -> limits, runner).withThreads(1).run(this, fitted(target));
    }

    /** Computes a region {@linkplain ChunkExecutor#onHost() on the CPU}. An executor uses its own device instead. */
    @Override
    public final void read(int frame, Region region, Image target) {
        Operation part = ofPart(this, frame, region);
        ChunkExecutor.onHost().run(part, target.withHeader(part.header()));
    }

    /** Returns the operation's name, which is also its task's. */
    @Override
    public final String toString() {
        return name;
    }

    abstract Kernel.Pixel3D kernel(Chunk chunk);

    /** Returns the task that writes a chunk to an image of its size. */
    Task task(Chunk chunk, Image target) {
        return Dimensionality.fill(target, kernel(chunk));
    }

    private Image fitted(Image target) {
        if (!target.format().equals(format()) || !target.size().equals(size())) {
            throw new IllegalArgumentException("%s gives %s of %s, but the target is %s: make it with newImage()"
                    .formatted(name, size(), format(), target));
        }
        return target.withHeader(header);
    }
}
