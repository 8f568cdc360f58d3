package dev.texel.zarr;

import dev.texel.data.Header;
import dev.texel.data.Source;
import dev.texel.io.BadFileException;
import dev.texel.io.FileOptions;
import dev.texel.ops.ChunkExecutor;
import dev.texel.zarr.write.StoreWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/**
 * Writes an OME-Zarr store in numbered <em>units</em>, which any processes that see its folder may compute. A unit is
 * one file: a shard, or in version 0.4 a chunk. {@link Images#write} does the same in one process.
 *
 * <p>Within a level, units may be written in any order, at once, and any number of times. A writer that is killed
 * leaves no unit that passes for whole. Each level after the first is made from the one before it, which must be whole.
 * Threads may share a writer, and it holds nothing open.
 *
 * {@snippet :
 * import dev.texel.zarr.ZarrWriter;
 *
 * Source source = Image.of(Format.GREY16, 512, 512, 100);
 * Path store = Path.of("result.ome.zarr");
 * ZarrWriter driver = ZarrWriter.begin(store, source, FileOptions.defaults());
 * for (int level = 0; level < driver.levels(); level++) {
 *     for (long unit = 0; unit < driver.units(level); unit++) {
 *         ZarrWriter worker = ZarrWriter.join(store, driver.ticket(), source); // anywhere
 *         worker.write(level, unit, source, ChunkExecutor.onHost());
 *     }
 * }
 * driver.finish();
 * }
 */
public final class ZarrWriter {
    private final Path store;
    private final StoreWriter writer;

    private interface Step<T> {
        T run() throws IOException;
    }

    private ZarrWriter(Path store, StoreWriter writer) {
        this.store = store;
        this.writer = writer;
    }

    /**
     * Makes an unfinished store, or takes one up if the options say to resume. One process does this, before any joins.
     * All earlier writers of the store fail from then on. A finished store that is to be replaced stays until {@link
     * #finish}.
     *
     * @throws BadFileException if the folder may not be replaced or resumed. Nothing has changed then
     */
    public static ZarrWriter begin(Path store, Source source, FileOptions options) throws BadFileException {
        return begin(store, source, options, List.of());
    }

    /**
     * Does the same for a source that reads files or folders which the options' {@linkplain FileOptions#withJob job}
     * may not name. Like the job's, they must not change until the store is finished. Resuming takes no notice of them.
     */
    public static ZarrWriter begin(Path store, Source source, FileOptions options, List<Path> inputs)
            throws BadFileException {
        return new ZarrWriter(
                store,
                naming(store, () -> StoreWriter.beginShared(store, source, options.storeSettings(store), inputs)));
    }

    /**
     * Returns a writer for a store that has been begun, with the options that it was begun with.
     *
     * @param ticket that of the writer which began it
     * @throws BadFileException if the store has since been finished or begun again, or was begun for another header
     */
    public static ZarrWriter join(Path store, String ticket, Source source) throws BadFileException {
        return new ZarrWriter(store, naming(store, () -> StoreWriter.join(store, ticket, source)));
    }

    /** Returns what another process needs to join. It keeps the tasks of one job out of another's store. */
    public String ticket() {
        return writer.ticket();
    }

    /** Returns the header of the pixels that are written, which differs where a calibration is worked into them. */
    public Header header() {
        return writer.header();
    }

    /** Returns the number of levels in the pyramid. */
    public int levels() {
        return writer.levels();
    }

    /** Returns the number of units in a level. Those with neighbouring numbers lie side by side. */
    public long units(int level) {
        return writer.units(level);
    }

    /** Tells whether a unit is there, and whole. All count as such in a store that was found finished. */
    public boolean isWritten(int level, long unit) throws BadFileException {
        return naming(store, () -> writer.isWritten(level, unit));
    }

    /**
     * Computes a unit and writes it, even if it is there. An executor with several threads packs it on all cores, and
     * its listener is told nothing.
     *
     * @param source the one that the store was begun for, or one that gives the same bits. Only level 0 reads it
     * @throws BadFileException if an input fails, or the level before this one lacks a unit that is needed
     * @throws IllegalArgumentException if the executor has its {@linkplain ChunkExecutor#ownFilter() own filter}, since
     *     the result would depend on who computed which unit
     */
    public void write(int level, long unit, Source source, ChunkExecutor executor) throws BadFileException {
        naming(store, () -> {
            writer.write(level, unit, source, executor);
            return store;
        });
    }

    /**
     * Computes those units from {@code first} up to {@code end} that are not there. Neighbours are computed together, in
     * the executor's chunks, which is faster than one by one.
     *
     * @throws BadFileException as {@link #write} does
     */
    public void writeMissing(int level, long first, long end, Source source, ChunkExecutor executor)
            throws BadFileException {
        naming(store, () -> {
            writer.writeMissing(level, first, end, source, executor);
            return store;
        });
    }

    /**
     * Writes the metadata, which makes the store an image. The writer that began it does this, once.
     *
     * @throws BadFileException if a unit is missing, an input has changed, or another writer has begun the store
     */
    public void finish() throws BadFileException {
        naming(store, () -> {
            writer.finish();
            return store;
        });
    }

    private static <T> T naming(Path store, Step<T> step) throws BadFileException {
        try {
            return step.run();
        } catch (IOException e) {
            throw BadFileException.of(store, e);
        } catch (UncheckedIOException e) {
            throw BadFileException.of(store, Objects.requireNonNull(e.getCause()));
        }
    }
}
