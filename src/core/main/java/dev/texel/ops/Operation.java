package dev.texel.ops;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.device.DeviceException;
import dev.texel.device.Limits;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import dev.texel.ops.chunk.Chunk;
import dev.texel.ops.chunk.ChunkExecutor;
import java.util.function.Consumer;

/**
 * A way to make an image from others. It is an immutable description, and reads its inputs only when it runs. Take it
 * as a task for a graph, or let it run itself, which also works on images that are too large for the device.
 *
 * {@snippet :
 * Image photo = Image.of(Format.RGB8, 640, 480);
 * Operation turn = Warp.rotate(photo, 30);
 * Image turned = turn.newImage();
 * Graph graph = Graph.of(turn.into(turned));
 * }
 */
public abstract sealed class Operation permits Warp, ImageStack, Difference, SimpleOperation {
    private final String name;
    private final Format format;
    private final Size size;

    Operation(String name, Format format, Size size) {
        this.name = name;
        this.format = format;
        this.size = size;
    }

    /** Returns the format of the result. */
    public final Format format() {
        return format;
    }

    /** Returns the size of the result. */
    public final Size size() {
        return size;
    }

    /** Returns an image of zeros that can hold the result. */
    public final Image newImage() {
        return Image.of(format, size);
    }

    /**
     * Returns the task that computes the result in one piece.
     *
     * @throws IllegalArgumentException if the target has not the result's format and size
     */
    public final Task into(Image target) {
        requireTarget(target);
        return namedTask(Chunk.whole(size), target);
    }

    /** Computes the result, in chunks if the device cannot hold it all. The bits are the same either way. */
    public final Image run(Device device) {
        Image result = newImage();
        try {
            run(result, device.limits(), device::run);
            return result;
        } catch (RuntimeException e) {
            result.close();
            throw e;
        }
    }

    /**
     * Computes the result in as many chunks as the limits demand.
     *
     * @param runner runs each chunk's graph on a device, for example through {@link Device#verify(Graph)}; a chunk's
     *     images are closed once it returns
     * @throws DeviceException if even what one pixel needs is past the limits
     */
    public final void run(Image target, Limits limits, Consumer<Graph> runner) {
        requireTarget(target);
        new ChunkExecutor(name, this::namedTask, target, limits, runner).run();
    }

    /** Returns the operation's name, which is also its task's. */
    @Override
    public final String toString() {
        return name;
    }

    /**
     * Returns the task that fills an image with one chunk of the result. It takes every image it uses from the chunk.
     */
    abstract Task task(Chunk chunk, Image target);

    private Task namedTask(Chunk chunk, Image target) {
        return task(chunk, target).named(name);
    }

    void requireTarget(Image target) {
        if (!target.format().equals(format) || !target.size().equals(size)) {
            throw new IllegalArgumentException("%s gives %s of %s, but the target is %s: make it with newImage()"
                    .formatted(name, size, format, target));
        }
    }
}
