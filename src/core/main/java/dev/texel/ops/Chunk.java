package dev.texel.ops;

import dev.texel.data.Bits4;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.kernel.Kernel;
import dev.texel.kernel.Task;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * A region of one frame of an operation's result. The operation asks it for the parts of the inputs that this region
 * needs. Those are filled only just before the kernel runs, so an executor can try a chunk to learn whether it fits.
 *
 * {@snippet :
 * Source input = Image.of(Format.GREY16, 512, 512, 100);
 * Operation lessDark = Operation.of("subtract", input.header(), chunk -> {
 *     Chunk.Reader pixels = chunk.pixels(input);
 *     return (x, y, z) -> pixels.getDouble4(x, y, z).minus(Double4.all(100));
 * });
 * }
 */
public final class Chunk {
    /** The compiler inlines a method within itself at most 12 deep, and each fused step is one level. */
    private static final int MOST_FUSED_STEPS = 8;

    private final ChunkGraph graph;
    private final int frame;
    private final Region region;
    private final int fusedSteps;

    /** Whether each pixel here is used for the same pixel of the final result alone, which may then replace it. */
    private final boolean aligned;

    /**
     * Gives a kernel the pixels of an input, exactly as an image would hold them. Indices count from the corner of the
     * region that was asked for, and must lie within it.
     */
    public static final class Reader implements Kernel.Pixel3D {
        private static final long serialVersionUID = 1;

        private final transient Format format;
        private final Kernel.Pixel3D kernel;

        private Reader(Format format, Kernel.Pixel3D kernel) {
            this.format = format;
            this.kernel = kernel;
        }

        /** Returns a pixel's stored bits. */
        @Override
        public Bits4 at(int x, int y, int z) {
            return format.encode(kernel.at(x, y, z));
        }

        /** Returns a pixel's stored numbers. */
        public Double4 getDouble4(int x, int y, int z) {
            return format.decode(at(x, y, z));
        }
    }

    Chunk(ChunkGraph graph, int frame, Region region, int fusedSteps, boolean aligned) {
        this.graph = graph;
        this.frame = frame;
        this.region = region;
        this.fusedSteps = fusedSteps;
        this.aligned = aligned;
    }

    /** Returns the number of the result's frame. */
    public int frame() {
        return frame;
    }

    /** Returns the part of that frame which is to be computed. */
    public Region region() {
        return region;
    }

    /** Tells whether frames are being done in one piece. Finding what a region needs may then not be worth its cost. */
    public boolean isWhole() {
        return graph.isWhole();
    }

    /** Tells whether the tasks go into a graph of the user's, which is likely to be run many times. */
    boolean isDeferred() {
        return graph.isDeferred();
    }

    /** Returns the pixels of an input that lie under this chunk. */
    public Reader pixels(Source input) {
        return pixels(input, frame, region);
    }

    /**
     * Returns part of an input, for a kernel that reads each of its pixels about once. If the input is an operation,
     * its kernel is fused into this one, and its result takes no memory.
     */
    public Reader pixels(Source input, int inputFrame, Region part) {
        requirePart(input, inputFrame, part);
        boolean inPlace = aligned && inputFrame == frame && part.equals(region);
        Format format = input.header().format();
        if (input instanceof Operation operation && fusedSteps < MOST_FUSED_STEPS) {
            graph.addWork(format, part);
            return new Reader(format, operation.kernel(new Chunk(graph, inputFrame, part, fusedSteps + 1, inPlace)));
        }
        return new Reader(format, graph.loads(input, inputFrame, part, inPlace));
    }

    /** Returns this chunk with readers that fuse nothing, for a kernel that would otherwise hold many copies of another. */
    public Chunk withoutFusion() {
        return new Chunk(graph, frame, region, MOST_FUSED_STEPS, aligned);
    }

    /** Returns an image of part of an input, which must not be written. That of an operation stays on the device. */
    public Image image(Source input, int inputFrame, Region part) {
        requirePart(input, inputFrame, part);
        return graph.image(input, inputFrame, part, /* inPlace= */ false);
    }

    /** Notes that one of this chunk's images is read as a texture, which must fit the device's limits; returns it. */
    public Image sampled(Image image) {
        return graph.sampled(image, /* asLayers= */ false);
    }

    /** Does as {@link #sampled} for a volume whose slices are the layers of a texture. */
    public Image layered(Image image) {
        return graph.sampled(image, /* asLayers= */ true);
    }

    /**
     * Works through an input that is too large to hold, a part at a time. The images and readers that {@code requests}
     * asks this chunk for serve only the tasks that it gives to {@link #runFirst}. Their memory then serves the next
     * batch, so those tasks keep their results in a scratch image that was asked for before.
     */
    public void batch(Runnable requests) {
        graph.batch(requests);
    }

    /**
     * Returns the bytes that a chunk may take however many others are in work, or {@link Long#MAX_VALUE} if there is no
     * budget. It is for sizing batches, and must not change a bit of the result.
     */
    public long memory() {
        return graph.memory();
    }

    /** Returns an image of zeros that lives as long as this chunk. */
    public Image scratch(Format format, Size size) {
        return graph.scratch(format, size);
    }

    /** Has a task run before the kernel, and after all that has been asked for so far. It writes scratch images. */
    public void runFirst(Task task) {
        graph.add(task);
    }

    /** Returns a value that is computed once for all chunks of a run, and for all keys that are equal. */
    public <T> T once(Object key, Class<T> type, Supplier<T> value) {
        return type.cast(graph.once(key, value));
    }

    static void requirePart(Source input, int frame, Region part) {
        Objects.checkIndex(frame, input.header().frames());
        if (!part.isWithin(input.header().size())) {
            throw new IndexOutOfBoundsException("a part of %s does not fit in %s"
                    .formatted(part, input.header().size()));
        }
    }
}
