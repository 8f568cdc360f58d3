package dev.texel.io;

import dev.texel.data.Header;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.ops.ChunkExecutor;
import java.io.Closeable;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;

/**
 * A kind of dataset that is a folder, as Zarr is. {@link Images} finds one as a service. The message of an {@link
 * IOException} that it throws is the reason alone, to which the path is added.
 *
 * {@snippet :
 * ServiceLoader.load(StoreFormat.class).forEach(format -> System.out.println(format.name()));
 * }
 */
public interface StoreFormat {
    /** Returns what messages call it. */
    String name();

    /** Returns the endings of its folders' names, in lower case and without the first dot. The usual one is first. */
    List<String> extensions();

    /** Tells whether a folder's contents are of this kind, even if they are unfinished. */
    boolean recognizes(Path folder);

    /** Reads the header, and no pixels. */
    Store open(Path folder, Settings settings) throws IOException;

    /** Throws, and changes nothing, if no dataset at all could be written here. */
    void checkWritable(Path folder, Settings settings) throws IOException;

    /** Computes a dataset and writes it. Returns the header of the pixels that were written. */
    Header write(Source source, Path folder, ChunkExecutor executor, Settings settings) throws IOException;

    /**
     * An open store. Several threads may read it at once.
     *
     * {@snippet :
     * StoreFormat format = ServiceLoader.load(StoreFormat.class).findFirst().orElseThrow();
     * Path folder = Path.of("embryo.ome.zarr");
     * try (StoreFormat.Store store = format.open(folder, FileOptions.defaults().storeSettings(folder))) {
     *     System.out.println(store.header());
     * }
     * }
     */
    interface Store extends Closeable {
        /** Returns what the dataset is. */
        Header header();

        /** Returns the size of the blocks that must be decoded whole. */
        Size blockSize();

        /** Returns what {@link ImageFile#storage()} gives. */
        Map<String, Object> storage();

        /** Stores every pixel of a region of one frame, as an image of the region's size holds them. */
        void read(int frame, Region region, MemorySegment target) throws IOException;
    }

    /**
     * What a result is computed from, as {@link FileOptions#withJob} is told.
     *
     * {@snippet :
     * StoreFormat.Job job = new StoreFormat.Job("deskew 32.45", List.of(Path.of("raw.tif")));
     * }
     *
     * @param description of the operation and of all of its settings
     * @param inputs files and folders
     */
    record Job(String description, List<Path> inputs) {
        /** Copies the list. */
        public Job {
            inputs = List.copyOf(inputs);
        }
    }

    /**
     * The user's {@link FileOptions}, as a store sees them. What is empty is left to the format.
     *
     * {@snippet :
     * StoreFormat.Settings settings = FileOptions.defaults().withLevel(2).storeSettings(Path.of("embryo.ome.zarr"));
     * }
     *
     * @param axes the letters of the input's axes
     * @param image which of its images to read
     * @param level which level of its pyramid to read
     * @param chunkSize of the output
     * @param levels the most that the output's pyramid has
     * @param version of the output's format
     * @param compression of the output
     * @param compressionLevel on the codec's own scale
     * @param overwrite whether a store that exists may be removed
     * @param resume whether the same job's store is completed instead
     * @param job what the result is computed from
     * @param warnings adds the path to each
     */
    record Settings(
            Optional<String> axes,
            OptionalInt image,
            int level,
            Optional<Size> chunkSize,
            OptionalInt levels,
            Optional<String> version,
            Optional<Compression> compression,
            OptionalInt compressionLevel,
            boolean overwrite,
            boolean resume,
            Optional<Job> job,
            Consumer<String> warnings) {}
}
