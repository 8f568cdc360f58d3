package dev.texel.zarr.write;

import dev.texel.data.Header;
import dev.texel.data.Size;
import dev.texel.io.StoreFormat;
import dev.texel.zarr.array.Json;
import dev.texel.zarr.array.Node;
import dev.texel.zarr.array.StoreFolder;
import dev.texel.zarr.ome.MeaningNote;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides what becomes of an output's folder: it is made, emptied, resumed or replaced, or the job is refused. */
public final class StoreStart {
    /** What a file takes of a disk at the least. */
    private static final int BLOCK_BYTES = 4096;

    private StoreStart() {}

    /** Throws, and changes nothing, if no dataset could be written here. */
    public static void check(Path path, StoreFormat.Settings settings) throws IOException {
        check(path, settings, inputs(settings));
    }

    private static void check(Path path, StoreFormat.Settings settings, List<Path> inputs) throws IOException {
        var _ = StoreEncoding.of(settings);
        Path parent = path.toAbsolutePath().getParent();
        boolean exists = Files.isDirectory(path);
        if (!exists && Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            throw new IOException("the output exists, and is no Zarr store, which is a folder: name another");
        } else if (!exists && (parent == null || !Files.isDirectory(parent))) {
            throw new IOException("there is no folder " + parent + ": make it first");
        } else if (!Files.isWritable(exists || parent == null ? path : parent)) {
            throw new IOException("permission to write is denied");
        } else if (!OldStore.isOccupied(path)) {
            return;
        } else if (settings.resume()) {
            if (!OldStore.isStore(path)) {
                throw new IOException("the output exists, and cannot be resumed, as it is no Zarr store: name another");
            }
        } else if (settings.overwrite()) {
            OldStore.requireRemovable(path, inputs);
        } else {
            throw new IOException(
                    Draft.holds(path) || Draft.holds(path.resolve(Draft.SUCCESSOR))
                            ? "the output exists, but is unfinished: give --resume to complete it, or --overwrite to start again"
                            : "the output exists: name another, or give --overwrite to replace it");
        }
    }

    private static List<Path> inputs(StoreFormat.Settings settings) {
        return settings.job().map(StoreFormat.Job::inputs).orElse(List.of());
    }

    /**
     * Returns the writer of a draft that holds only files of this job, once that writer has made way.
     *
     * @param filter as in {@link Fingerprint}
     * @param otherInputs what is read beside the inputs of the settings' job
     */
    static StoreWriter begin(
            Path path, Header header, String filter, StoreFormat.Settings settings, List<Path> otherInputs)
            throws IOException {
        List<Path> inputs =
                Stream.concat(inputs(settings).stream(), otherInputs.stream()).toList();
        check(path, settings, inputs);
        if (settings.resume() && settings.job().isEmpty()) {
            throw new IOException("a store can be resumed only if FileOptions.withJob says what it is computed from");
        }
        Layout layout = Layout.of(header, StoreEncoding.of(settings));
        Path root = realPlace(path);
        InputStamps stamps = InputStamps.of(inputs, root);
        Fingerprint fingerprint = Fingerprint.of(layout, settings.job(), filter, stamps);
        Draft output = Draft.withNewTicket(root);
        boolean occupied = OldStore.isOccupied(root);
        boolean replaces = settings.resume()
                ? output.successor().isMarked() && (!output.isMarked() || OldStore.hasTornMarker(root))
                : occupied && !output.isMarked();
        Draft draft = replaces ? output.successor() : output;
        if (settings.resume() && OldStore.isOccupied(draft.root()) && !OldStore.isBareDraft(draft.root())) {
            Json earlier = planIn(new StoreFolder(draft.root(), ""));
            Fingerprint.of(earlier).requireSame(fingerprint, layout.encoding().changesFrom(earlier.get("encoding")));
            // A finished store is the user's. A file that it lacks is one that another program has emptied.
            if (!draft.isMarked()) {
                return new StoreWriter(new Draft(root, ""), layout, fingerprint, stamps, null);
            }
            boolean clearing = earlier.get(Draft.CLEARING).is(true);
            if (replaces || clearing) {
                requireRemovable(root, inputs);
            }
            draft.claim();
            if (clearing) {
                clear(draft, fingerprint.planOf(layout));
            }
            draft.adoptSuccessor();
            return new StoreWriter(draft, layout, fingerprint, stamps, null);
        }
        requireRoom(layout, Files.exists(root) ? root : Objects.requireNonNull(root.getParent()));
        StoreWriter writer = new StoreWriter(draft, layout, fingerprint, stamps, () -> {
            // Time has passed since the first look.
            check(path, settings, inputs);
            if (settings.resume()) {
                requireRemovable(root, inputs);
            }
            if (replaces && output.isMarked()) {
                throw new IOException("another job has begun to write the store");
            }
            draft.claim();
            draft.dropSuccessor();
            clear(draft, fingerprint.planOf(layout));
        });
        if (!occupied) {
            writer.makeWay();
        }
        return writer;
    }

    private static Path realPlace(Path path) throws IOException {
        Path absolute = path.toAbsolutePath();
        return Files.exists(path)
                ? path.toRealPath()
                : Objects.requireNonNull(absolute.getParent())
                        .toRealPath()
                        .resolve(String.valueOf(absolute.getFileName()));
    }

    private static void requireRemovable(Path root, List<Path> inputs) throws IOException {
        if (OldStore.isOccupied(root)) {
            OldStore.requireRemovable(root, inputs);
        }
    }

    /** Puts a successor that has all of its units in the old store's place. What a kill leaves of this can be resumed. */
    static void replace(Draft successor, Map<String, @Nullable Object> plan, List<Path> inputs) throws IOException {
        Draft output = successor.output();
        // The old store has been an image all this time, so it may have got labels, or a reader.
        requireRemovable(output.root(), inputs);
        successor.requireClaimed();
        output.claim();
        clear(output, plan);
        output.adoptSuccessor();
        successor.requireClaimed(); // Otherwise some of the units may be another job's.
    }

    /** Until the old files have gone, they must not pass for this job's. Even a new folder may get some from a rival. */
    private static void clear(Draft claimed, Map<String, @Nullable Object> plan) throws IOException {
        Map<String, @Nullable Object> early = new LinkedHashMap<>(plan);
        early.put(Draft.CLEARING, true);
        claimed.mark(early);
        OldStore.clear(claimed.root());
        claimed.mark(plan);
    }

    /** Returns what a store was begun for, which is absent if it does not say. */
    private static Json planIn(StoreFolder store) throws IOException {
        Json marker = store.json(Draft.MARKER);
        return marker.isPresent()
                ? marker
                : Node.in(store)
                        .map(root -> root.attributes().get(MeaningNote.KEY).get("job"))
                        .orElse(marker);
    }

    /** A typing error in a scale must not fill the disk with empty files. */
    private static void requireRoom(Layout layout, Path folder) throws IOException {
        Level full = layout.levels().getFirst();
        Size grid = Level.count(full.size(), full.unit());
        double files = (double) grid.width() * grid.height() * grid.depth() * full.frames();
        long free = usableBytes(folder);
        if (files * BLOCK_BYTES > (free > 0 ? free : Long.MAX_VALUE)) {
            throw new IOException("a result of %s would be %,.0f files, for which the disk has no room"
                    .formatted(layout.header(), files));
        }
    }

    private static long usableBytes(Path folder) {
        try {
            return Files.getFileStore(folder).getUsableSpace();
        } catch (IOException | UnsupportedOperationException _) {
            return 0; // as some file systems give for want of knowing
        }
    }

    static StoreWriter join(Path path, String ticket, Header header) throws IOException {
        Draft output = new Draft(path.toRealPath(), ticket);
        Draft draft = output.successor().isClaimed() ? output.successor() : output;
        Json plan = planIn(new StoreFolder(draft.root(), ""));
        if (!plan.isPresent() || plan.get(Draft.CLEARING).is(true)) {
            throw new IOException(
                    "the store has not been begun, or is finished: all processes must see the same folder");
        } else if (draft.wasWhole() ? Draft.holds(draft.root()) : !draft.isClaimed()) {
            throw new IOException("the store has been finished, replaced or resumed by another writer");
        }
        Layout layout = Layout.of(header, StoreEncoding.of(plan.get("encoding")));
        Fingerprint fingerprint = Fingerprint.of(plan);
        if (!fingerprint.form().equals(Fingerprint.formOf(layout))) {
            throw new IOException("the store was begun for another dataset than " + header);
        }
        return new StoreWriter(draft, layout, fingerprint, InputStamps.of(List.of(), output.root()), null);
    }
}
