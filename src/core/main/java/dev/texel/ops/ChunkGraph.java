package dev.texel.ops;

import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Sink;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.device.Limits;
import dev.texel.kernel.Kernel;
import dev.texel.kernel.Task;
import dev.texel.ops.chunk.ChunkImages;
import dev.texel.ops.chunk.Dimensionality;
import dev.texel.ops.chunk.ImagePool;
import dev.texel.ops.chunk.Interrupts;
import dev.texel.ops.chunk.TransferCost;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * All that one chunk of a result takes: the reads, the images and the tasks of every step of a chain. An image takes
 * no memory before it is first used, so a graph can be built just to learn its cost.
 */
final class ChunkGraph implements AutoCloseable {
    /** Computing a byte takes a fraction of the time of reading one from a file. */
    private static final double WORK_OF_A_BYTE = 0.25;

    private final Run run;
    private final ChunkImages images;
    private final boolean whole;

    /** Whether the tasks will run later, so that images, whose contents may still change, must be read by tasks. */
    private final boolean deferred;

    private final Map<Part, Image> parts = new HashMap<>();
    private final Set<Image> borrowed = new HashSet<>();
    private final Set<Image> textures = new HashSet<>();
    private final Set<Image> layered = new HashSet<>();
    private final List<Stage> stages = new ArrayList<>(List.of(new Stage()));
    private Runnable download = () -> {};
    private Runnable delivery = () -> {};
    private boolean loaded;
    private boolean delivered;
    private double work;

    /**
     * What the chunks of one result share.
     *
     * @param memory that of {@link Chunk#memory}
     * @param values those of {@link Chunk#once}
     */
    record Run(Source source, Sink sink, LongSupplier memory, Map<Object, Object> values) {
        Run(Source source, Sink sink, LongSupplier memory) {
            this(source, sink, memory, new HashMap<>());
        }
    }

    /** Reads, and the tasks that follow them. Each {@linkplain Chunk#batch batch} ends one. */
    private record Stage(List<Runnable> reads, List<Task> tasks) {
        Stage() {
            this(new ArrayList<>(), new ArrayList<>());
        }
    }

    private record Part(Source source, int frame, Region region) {}

    private ChunkGraph(Run run, ImagePool pool, boolean whole, boolean deferred) {
        this.run = run;
        this.images = new ChunkImages(pool);
        this.whole = whole;
        this.deferred = deferred;
    }

    /** Returns the graph of one chunk, whose images come from the pool and go back to it. */
    static ChunkGraph of(Run run, int frame, Region region, ImagePool pool) {
        Interrupts.check();
        Header header = run.source().header();
        ChunkGraph graph = new ChunkGraph(run, pool, region.equals(Region.of(header.size())), false);
        if (graph.whole && header.frames() == 1 && run.sink() instanceof Image target) {
            graph.borrowed.add(target);
            graph.fill(target, run.source(), frame, region, /* inPlace= */ true);
            graph.download = () -> target.read(_ -> {});
        } else {
            Image result = graph.images.any(header.format(), region.sizeIn(header.size()));
            graph.fill(result, run.source(), frame, region, /* inPlace= */ true);
            graph.work += TransferCost.of(header, region, run.sink().storedBlockSize());
            graph.download = () -> result.read(_ -> {});
            graph.delivery = () -> run.sink().write(frame, region, result);
        }
        return graph;
    }

    /** Returns the graph of all frames, for the user to run. Its images are freed when its tasks are unreachable. */
    static ChunkGraph deferred(Operation operation, Image target) {
        Header header = operation.header();
        Region all = Region.of(header.size());
        ChunkGraph graph =
                new ChunkGraph(new Run(operation, target, () -> Long.MAX_VALUE), new ImagePool(), true, true);
        if (header.frames() == 1) {
            graph.fill(target, operation, 0, all, /* inPlace= */ true);
            return graph;
        }
        for (int frame = 0; frame < header.frames(); frame++) {
            Kernel.Pixel3D kernel = operation.kernel(new Chunk(graph, frame, all, 0, /* aligned= */ true));
            int front = (int) header.plane(frame, 0);
            int step = (int) header.plane(frame, 1) - front;
            graph.add(Task.forEach(
                    all.width(),
                    all.height(),
                    all.depth(),
                    (x, y, z) -> target.set(x, y, front + z * step, kernel.at(x, y, z))));
        }
        return graph;
    }

    Image image(Source source, int frame, Region region, boolean inPlace) {
        Header header = source.header();
        requireNotOverwritten(source, inPlace);
        if (source instanceof Image image && header.frames() == 1 && region.equals(Region.of(header.size()))) {
            borrowed.add(image);
            return image;
        }
        Part part = new Part(source, frame, region);
        Image image = parts.get(part);
        if (image == null) {
            // A deferred graph reads once, for all its runs.
            boolean readOnce = deferred && !(source instanceof Operation || source instanceof Image);
            Size size = region.sizeIn(header.size());
            image = readOnce ? images.zeros(header.format(), size) : images.any(header.format(), size);
            fill(image, source, frame, region, inPlace);
            parts.put(part, image);
        }
        return image;
    }

    /** Returns a kernel that reads a part of a source from memory. */
    Kernel.Pixel3D loads(Source source, int frame, Region region, boolean inPlace) {
        Header header = source.header();
        if (deferred
                && source instanceof Image whole
                && !(header.frames() == 1 && region.equals(Region.of(header.size())))) {
            requireNotOverwritten(source, inPlace);
            return loadsInPlace(whole, frame, region);
        }
        Image image = image(source, frame, region, inPlace);
        return (x, y, z) -> image.getBits4(x, y, z);
    }

    private Kernel.Pixel3D loadsInPlace(Image image, int frame, Region region) {
        borrowed.add(image);
        int left = region.x();
        int top = region.y();
        int front = (int) image.header().plane(frame, region.z());
        int step = (int) image.header().plane(frame, region.z() + 1) - front;
        return (x, y, z) -> image.getBits4(left + x, top + y, front + z * step);
    }

    private void requireNotOverwritten(Source source, boolean inPlace) {
        if (!inPlace
                && source instanceof Image image
                && run.sink() instanceof Image target
                && target.sharesPixelsWith(image)) {
            throw new IllegalArgumentException(
                    "%s cannot write to its own source: use newImage()".formatted(run.source()));
        }
    }

    private void fill(Image target, Source source, int frame, Region region, boolean inPlace) {
        Header header = source.header();
        if (source instanceof Operation operation) {
            add(operation
                    .task(new Chunk(this, frame, region, 0, inPlace), target)
                    .named(operation.toString()));
            addWork(header.format(), region);
        } else if (deferred && source instanceof Image image) {
            add(Dimensionality.fill(target, loadsInPlace(image, frame, region)));
        } else {
            stages.getLast().reads().add(() -> source.read(frame, region, target));
            work += TransferCost.of(header, region, source.blockSize());
        }
    }

    Image scratch(Format format, Size size) {
        return images.zeros(format, size);
    }

    Image sampled(Image image, boolean asLayers) {
        (asLayers ? layered : textures).add(image);
        return image;
    }

    void add(Task task) {
        stages.getLast().tasks().add(task);
    }

    void batch(Runnable requests) {
        Set<Part> outer = Set.copyOf(parts.keySet());
        images.batch(requests);
        parts.keySet().retainAll(outer);
        stages.add(new Stage());
    }

    long memory() {
        return run.memory().getAsLong();
    }

    void addWork(Format format, Region region) {
        work += WORK_OF_A_BYTE * format.pixelBytes() * (double) region.count();
    }

    Object once(Object key, Supplier<?> value) {
        synchronized (run.values()) {
            return run.values().computeIfAbsent(key, _ -> value.get());
        }
    }

    boolean isWhole() {
        return whole;
    }

    boolean isDeferred() {
        return deferred;
    }

    List<Task> tasks() {
        return stages.stream().flatMap(stage -> stage.tasks().stream()).toList();
    }

    int stages() {
        return stages.size();
    }

    List<Task> tasks(int stage) {
        return stages.get(stage).tasks();
    }

    /** Returns the time that this chunk takes, as the number of bytes that could be read in it. */
    double work() {
        return work;
    }

    /** Returns the memory that counts towards the budget, which the user's own images do not. */
    long ownBytes() {
        return images.peak(Image::byteSize);
    }

    /** Returns the device's memory needed. It may keep a second copy of a texture, in the texture unit's layout. */
    long deviceBytes() {
        return (deferred ? images.total(this::bytesOnDevice) : images.peak(this::bytesOnDevice))
                + borrowed.stream().mapToLong(this::bytesOnDevice).sum();
    }

    private long bytesOnDevice(Image image) {
        return image.byteSize() * (textures.contains(image) || layered.contains(image) ? 2 : 1);
    }

    /** Returns the factor by which the textures are too large for the device, which is 1 if they fit. */
    double textureExcess(Limits limits) {
        double excess = 1;
        for (Image texture : textures) {
            boolean plane = Dimensionality.of(texture.size()) == Dimensionality.PLANE;
            excess *= Math.max(1, (double) texture.width() / (plane ? limits.width2D() : limits.side3D()))
                    * Math.max(1, (double) texture.height() / (plane ? limits.height2D() : limits.side3D()))
                    * Math.max(1, (double) texture.depth() / limits.side3D());
        }
        // The batches of a chunk have many that are alike, so only the worst counts.
        return excess
                * layered.stream()
                        .mapToDouble(layers -> Math.max(1, (double) layers.width() / limits.layeredSide())
                                * Math.max(1, (double) layers.height() / limits.layeredSide())
                                * Math.max(1, (double) layers.depth() / limits.layers()))
                        .max()
                        .orElse(1);
    }

    /** Tells whether the device can take this chunk. One that is only copied needs no device, and does not ask. */
    boolean fits(Supplier<Limits> limits) {
        return tasks().isEmpty() || (deviceBytes() <= limits.get().memoryBytes() && textureExcess(limits.get()) == 1);
    }

    /** Reads a stage's inputs. The tasks of the one before must have been started, unless the graph is deferred. */
    void load(int stage) {
        loaded = true;
        if (!deferred) {
            images.enter(stage);
        }
        for (Runnable read : stages.get(stage).reads()) {
            Interrupts.check();
            read.run();
        }
    }

    /** Waits for the tasks, and brings the result to the host. */
    void download() {
        download.run();
    }

    /** Hands the result to the sink, once the tasks have been started. */
    void deliver() {
        delivery.run();
        delivered = true;
    }

    @Override
    public void close() {
        images.release(loaded, delivered);
    }
}
