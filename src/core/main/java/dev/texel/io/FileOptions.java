package dev.texel.io;

import dev.texel.data.Size;
import dev.texel.io.spi.FileSettings;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;

/**
 * Immutable settings for reading and writing.
 *
 * {@snippet :
 * FileOptions options = FileOptions.defaults().withJpegQuality(80).withWarnings(System.err::println);
 * }
 */
public final class FileOptions {
    private static final FileOptions DEFAULTS = new FileOptions(
            new FileSettings(
                    16L << 30,
                    Optional.empty(),
                    OptionalInt.empty(),
                    92,
                    Optional.empty(),
                    /* overwrite= */ true,
                    FileOptions::log),
            new ForStores());

    private final FileSettings settings;
    private final ForStores store;

    /** What only stores know. It is changed only while it is a fresh copy. */
    private static final class ForStores {
        int level;
        Optional<Size> chunkSize = Optional.empty();
        OptionalInt levels = OptionalInt.empty();
        Optional<String> version = Optional.empty();
        OptionalInt compressionLevel = OptionalInt.empty();
        boolean resume;
        Optional<StoreFormat.Job> job = Optional.empty();
    }

    private FileOptions(FileSettings settings, ForStores store) {
        this.settings = settings;
        this.store = store;
    }

    private static void log(String warning) {
        System.getLogger("dev.texel.io").log(Level.WARNING, warning);
    }

    /** Returns a limit of 16 GiB, a JPEG quality of 92, and warnings to the system logger {@code dev.texel.io}. */
    public static FileOptions defaults() {
        return DEFAULTS;
    }

    /** Returns the most memory that a file's contents may take when they are held whole. */
    public long maxBytes() {
        return settings.maxBytes();
    }

    /** Returns the quality of the JPEG files that are written. */
    public int jpegQuality() {
        return settings.jpegQuality();
    }

    /** Returns options that refuse to hold more than this of one file. What is streamed by parts has no limit. */
    public FileOptions withMaxBytes(long bytes) {
        if (bytes < 1) {
            throw new IllegalArgumentException("the size limit must be at least 1 byte, not " + bytes);
        }
        return new FileOptions(settings.withMaxBytes(bytes), store);
    }

    /** Returns options with this JPEG quality, on libjpeg's scale of 1 to 100. */
    public FileOptions withJpegQuality(int quality) {
        if (quality < 1 || quality > 100) {
            throw new IllegalArgumentException("JPEG quality runs from 1 to 100, not " + quality);
        }
        return new FileOptions(settings.withJpegQuality(quality), store);
    }

    /** Returns options that pack outputs so. By default TIFF and NRRD are packed if their input was, and Zarr with zstd. */
    public FileOptions withCompression(Compression compression) {
        return new FileOptions(settings.withCompression(compression), store);
    }

    /**
     * Returns options under which an output may replace a file, as by default, or only an empty one. A file is then
     * safe even if it appears while the output is being computed.
     */
    public FileOptions withOverwrite(boolean overwrite) {
        return new FileOptions(settings.withOverwrite(overwrite), store);
    }

    /**
     * Returns options that take an input's axes to be these, slowest first, whatever the file says.
     *
     * @param letters X and any of Y, Z, C (channels), T (time), P (positions), I (pages) and S (channels within a
     *     pixel), as in {@code TZYX}
     */
    public FileOptions withAxes(String letters) {
        String axes = letters.toUpperCase(Locale.ROOT);
        if (!axes.matches("[XYZCTPIS]*X[XYZCTPIS]*") || axes.chars().distinct().count() < axes.length()) {
            throw new IllegalArgumentException(
                    "axes are X and any of Y, Z, C, T, P, I and S, each once and the slowest first, not " + letters);
        }
        return new FileOptions(settings.withAxes(axes), store);
    }

    /** Returns options that read one of a file's several images, counted from 0. */
    public FileOptions withImage(int index) {
        if (index < 0) {
            throw new IllegalArgumentException("images are counted from 0, so there is no image " + index);
        }
        return new FileOptions(settings.withImage(index), store);
    }

    /** Returns options that send each warning here, perhaps from several threads. One starts with the file's path. */
    public FileOptions withWarnings(Consumer<String> sink) {
        return new FileOptions(settings.withWarnings(Objects.requireNonNull(sink, "sink")), store);
    }

    /** Returns options that read one level of a store's pyramid. Level 0, the default, has the full size. */
    public FileOptions withLevel(int level) {
        if (level < 0) {
            throw new IllegalArgumentException("levels are counted from 0, so there is no level " + level);
        }
        return with(copy -> copy.level = level);
    }

    /** Returns options that write a store in chunks of this size. */
    public FileOptions withChunkSize(Size size) {
        return with(copy -> copy.chunkSize = Optional.of(size));
    }

    /** Returns options that give a store's pyramid at most this many levels. With 1 it has the full size alone. */
    public FileOptions withLevels(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("a store has at least 1 level, not " + count);
        }
        return with(copy -> copy.levels = OptionalInt.of(count));
    }

    /** Returns options that write a store in this version of its format: for OME-Zarr, "0.5" or "0.4". */
    public FileOptions withStoreVersion(String version) {
        return with(copy -> copy.version = Optional.of(version));
    }

    /** Returns options that pack a store at this level: 1 to 22 for zstd, and 1 to 9 for Deflate. */
    public FileOptions withCompressionLevel(int level) {
        return with(copy -> copy.compressionLevel = OptionalInt.of(level));
    }

    /**
     * Returns options that say what a store is computed from, so that it can be {@linkplain #withResume resumed}.
     *
     * @param description must change whenever the operation or one of its settings does. The store keeps it
     * @param inputs every file and folder that is read. Their places, sizes and times of change are noted, and writing
     *     fails if those have changed by its end
     */
    public FileOptions withJob(String description, List<Path> inputs) {
        return with(copy -> copy.job = Optional.of(new StoreFormat.Job(description, inputs)));
    }

    /**
     * Returns options that compute only what a store lacks. Writing then starts no store anew: it throws unless that was
     * begun for the same {@linkplain #withJob job}, with the same inputs, header, options and {@linkplain
     * dev.texel.ops.ChunkExecutor#ownFilter() filter}.
     */
    public FileOptions withResume(boolean resume) {
        return with(copy -> copy.resume = resume);
    }

    private FileOptions with(Consumer<ForStores> change) {
        ForStores copy = new ForStores();
        copy.level = store.level;
        copy.chunkSize = store.chunkSize;
        copy.levels = store.levels;
        copy.version = store.version;
        copy.compressionLevel = store.compressionLevel;
        copy.resume = store.resume;
        copy.job = store.job;
        change.accept(copy);
        return new FileOptions(settings, copy);
    }

    /** Returns these options as a {@link StoreFormat} takes them. */
    public StoreFormat.Settings storeSettings(Path folder) {
        return storeSettings(settingsFor(folder));
    }

    StoreFormat.Settings storeSettings(FileSettings adapted) {
        return new StoreFormat.Settings(
                adapted.axes(),
                adapted.image(),
                store.level,
                store.chunkSize,
                store.levels,
                store.version,
                adapted.compression(),
                store.compressionLevel,
                adapted.overwrite(),
                store.resume,
                store.job,
                adapted.warnings());
    }

    FileSettings settingsFor(Path file) {
        return settings.withWarnings(warning -> settings.warnings().accept(file + ": " + warning));
    }
}
