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
import org.jspecify.annotations.Nullable;

/** Decides what becomes of an output's folder: it is made, emptied or resumed, or the job is refused. */
public final class StoreStart {
    /** What a file takes of a disk at the least. */
    private static final int BLOCK_BYTES = 4096;

    private StoreStart() {}

    /** Throws, and changes nothing, if no dataset could be written here. */
    public static void check(Path path, StoreFormat.Settings settings) throws IOException {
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
            OldStore.requireRemovable(path, inputs(settings));
        } else {
            throw new IOException(
                    Draft.holds(path)
                            ? "the output exists, but is unfinished: give --resume to complete it, or --overwrite to start again"
                            : "the output exists: name another, or give --overwrite to replace it");
        }
    }

    private static List<Path> inputs(StoreFormat.Settings settings) {
        return settings.job().map(StoreFormat.Job::inputs).orElse(List.of());
    }

    /**
     * Returns the writer of a draft that holds only files of this job. An old store is left for that writer to remove.
     *
     * @param filter as in {@link Fingerprint}
     */
    static StoreWriter begin(Path path, Header header, String filter, StoreFormat.Settings settings)
            throws IOException {
        check(path, settings);
        if (settings.resume() && settings.job().isEmpty()) {
            throw new IOException("a store can be resumed only if FileOptions.withJob says what it is computed from");
        }
        Layout layout = Layout.of(header, StoreEncoding.of(settings));
        Path absolute = path.toAbsolutePath();
        Path root = Files.exists(path)
                ? path.toRealPath()
                : Objects.requireNonNull(absolute.getParent())
                        .toRealPath()
                        .resolve(String.valueOf(absolute.getFileName()));
        Fingerprint fingerprint = Fingerprint.of(layout, settings.job(), filter, root);
        Draft draft = Draft.withNewTicket(root);
        boolean occupied = OldStore.isOccupied(root);
        if (occupied && settings.resume() && !OldStore.isBareDraft(root)) {
            Json earlier = planIn(new StoreFolder(root, ""));
            Fingerprint.of(earlier).requireSame(fingerprint, layout.encoding().changesFrom(earlier.get("encoding")));
            if (!earlier.get(Draft.CLEARING).is(true)) {
                return resume(draft, layout, fingerprint);
            }
        }
        requireRoom(layout, Files.exists(root) ? root : Objects.requireNonNull(root.getParent()));
        StoreWriter writer = new StoreWriter(draft, layout, fingerprint, () -> {
            // Time has passed since the first look.
            check(path, settings);
            if (settings.resume() && OldStore.isOccupied(root)) {
                OldStore.requireRemovable(path, inputs(settings));
            }
            clear(draft, fingerprint.planOf(layout));
        });
        if (!occupied) {
            writer.makeWay();
        }
        return writer;
    }

    private static StoreWriter resume(Draft draft, Layout layout, Fingerprint fingerprint) throws IOException {
        // A finished store is the user's. A file that it lacks is one that another program has emptied.
        if (!Draft.holds(draft.root())) {
            return new StoreWriter(new Draft(draft.root(), ""), layout, fingerprint, null);
        }
        draft.claim();
        return new StoreWriter(draft, layout, fingerprint, null);
    }

    /** Until the old files have gone, they must not pass for this job's. Even a new folder may get some from a rival. */
    private static void clear(Draft draft, Map<String, @Nullable Object> plan) throws IOException {
        Map<String, @Nullable Object> early = new LinkedHashMap<>(plan);
        early.put(Draft.CLEARING, true);
        draft.claim();
        draft.mark(early);
        OldStore.clear(draft.root());
        draft.mark(plan);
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
        StoreFolder folder = StoreFolder.of(path);
        Draft draft = new Draft(folder.root(), ticket);
        Json plan = planIn(folder);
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
        return new StoreWriter(draft, layout, fingerprint, null);
    }
}
