package dev.texel.zarr.write;

import dev.texel.data.Calibration;
import dev.texel.data.Header;
import dev.texel.data.Region;
import dev.texel.data.Source;
import dev.texel.io.ImageFile;
import dev.texel.io.StoreFormat;
import dev.texel.ops.ChunkExecutor;
import dev.texel.ops.Colours;
import dev.texel.zarr.array.ParallelChunks;
import dev.texel.zarr.array.StoreFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Computes the units of a draft, and makes it an image. Threads may share one. */
public final class StoreWriter {
    private final Draft draft;
    private final Layout layout;
    private final Fingerprint fingerprint;
    private final InputStamps inputs;
    private final List<UnitEncoder> encoders;

    /** Where the units lie. Those of a successor move as it is finished. */
    private volatile StoreFolder folder;

    /** Until this has run, the draft's folder may hold an earlier job's files, and has none of this one's units. */
    private volatile @Nullable Clearance clearance;

    /** Makes the folder an empty draft. */
    interface Clearance {
        void run() throws IOException;
    }

    StoreWriter(
            Draft draft, Layout layout, Fingerprint fingerprint, InputStamps inputs, @Nullable Clearance clearance) {
        this.inputs = inputs;
        this.clearance = clearance;
        this.draft = draft;
        this.folder = new StoreFolder(draft.root(), "");
        this.layout = layout;
        this.fingerprint = fingerprint;
        this.encoders = IntStream.range(0, levels())
                .mapToObj(level -> new UnitEncoder(layout, level))
                .toList();
    }

    /** Begins a store that any processes may join. It has the model's bits. */
    public static StoreWriter beginShared(
            Path path, Source source, StoreFormat.Settings settings, List<Path> otherInputs) throws IOException {
        StoreWriter writer = begin(path, source, "", settings, otherInputs);
        writer.makeWay();
        return writer;
    }

    /** Writes a whole store. A folder that holds another is not touched until a unit has been computed. */
    public static Header writeAll(Path path, Source source, ChunkExecutor executor, StoreFormat.Settings settings)
            throws IOException {
        StoreWriter writer = begin(path, source, filter(source, executor), settings, List.of());
        writer.writeMissing(source, executor);
        writer.finish();
        return writer.header();
    }

    /** A file's pixels owe nothing to the device, which may still be opening. An image may have been computed on it. */
    private static String filter(Source source, ChunkExecutor executor) {
        return source instanceof ImageFile ? "" : executor.ownFilter().orElse("");
    }

    private static StoreWriter begin(
            Path path, Source source, String filter, StoreFormat.Settings settings, List<Path> otherInputs)
            throws IOException {
        StoreWriter writer = StoreStart.begin(path, values(source).header(), filter, settings, otherInputs);
        List<String> lost = new OmeMetadata(writer.layout).leftOut();
        if (writer.draft.wasWhole()) {
            settings.warnings().accept("the store was already whole, so it is left as it is");
        } else if (!lost.isEmpty()) {
            settings.warnings().accept("the result leaves out " + String.join("; ", lost));
        }
        return writer;
    }

    public static StoreWriter join(Path path, String ticket, Source source) throws IOException {
        return StoreStart.join(path, ticket, values(source).header());
    }

    /** Makes the draft, unless that has been done. */
    synchronized void makeWay() throws IOException {
        Clearance pending = clearance;
        if (pending != null) {
            pending.run();
            clearance = null;
        }
    }

    public String ticket() {
        return draft.ticket();
    }

    /** Other programs would take calibrated numbers for the values. */
    private static Source values(Source source) {
        return source.header().calibration().equals(Calibration.NONE) ? source : Colours.applyCalibration(source);
    }

    public Header header() {
        return layout.header();
    }

    public int levels() {
        return layout.levels().size();
    }

    public long units(int level) {
        return layout.levels().get(level).units();
    }

    public boolean isWritten(int level, long unit) throws IOException {
        Objects.checkIndex(unit, units(level));
        if (clearance != null || draft.wasWhole()) {
            return draft.wasWhole();
        }
        boolean[] whole = {false};
        folder.read(
                layout.key(level, unit), file -> whole[0] = encoders.get(level).isWhole(file));
        return whole[0];
    }

    /** Computes one unit, whether or not it is there. */
    public void write(int level, long unit, Source source, ChunkExecutor executor) throws IOException {
        Level cut = layout.levels().get(level);
        int own = cut.frame(Objects.checkIndex(unit, units(level)));
        Region region = cut.region(unit);
        if (level > 0) {
            requireUnder(level, own, region);
        }
        ChunkExecutor once = executor.withChunkSize(cut.size()).withThreads(1).withProgress(_ -> {});
        run(level, source, once, executor.threads(), (frame, _) -> frame == own ? List.of(region) : List.of());
    }

    /** A missing file would be read as zeros. */
    private void requireUnder(int level, int frame, Region region) throws IOException {
        Level larger = layout.levels().get(level - 1);
        for (long unit : larger.unitsIn(
                frame,
                Pyramid.under(region, larger.size(), layout.levels().get(level).size()))) {
            requireWritten(level - 1, unit);
        }
    }

    private void requireWritten(int level, long unit) throws IOException {
        if (!isWritten(level, unit)) {
            throw new IOException(absence(level, unit));
        }
    }

    /** Computes all units that are not there, level by level. */
    private void writeMissing(Source source, ChunkExecutor executor) {
        // A level's work is mostly the reading of the one before it, which is quicker than computing that was.
        double[] work = IntStream.range(0, levels())
                .mapToDouble(level -> (double) layout.levels()
                                .get(Math.max(level - 1, 0))
                                .size()
                                .count()
                        / (level == 0 ? 1 : 2))
                .toArray();
        double total = Arrays.stream(work, 0, levels()).sum();
        for (int i = 0; i < levels(); i++) {
            int level = i;
            double before = Arrays.stream(work, 0, level).sum();
            DoubleConsumer progress =
                    done -> executor.progress().accept(Math.min((before + done * work[level]) / total, 1));
            run(
                    level,
                    source,
                    executor.withProgress(progress),
                    executor.threads(),
                    (frame, chunk) -> missing(level, frame, chunk, 0, units(level)));
        }
    }

    /** Computes those units of a range that are not there. */
    public void writeMissing(int level, long first, long end, Source source, ChunkExecutor executor) {
        Objects.checkFromToIndex(first, end, units(level));
        Level cut = layout.levels().get(level);
        run(level, source, executor, executor.threads(), (frame, chunk) -> {
            if (frame < cut.frame(first) || frame > cut.frame(end - 1)) {
                return List.of();
            }
            List<Region> parts = missing(level, frame, chunk, first, end);
            if (level > 0) {
                for (Region part : parts) {
                    requireUnder(level, frame, part);
                }
            }
            return parts;
        });
    }

    /** Joins neighbouring units, which often read much of the same input. */
    private List<Region> missing(int level, int frame, Region chunk, long first, long end) throws IOException {
        Level cut = layout.levels().get(level);
        List<Region> missing = new ArrayList<>();
        for (long unit : cut.unitsIn(frame, chunk)) {
            if (unit >= first && unit < end && !isWritten(level, unit)) {
                Region part = cut.region(unit);
                while (!missing.isEmpty()
                        && missing.getLast().union(part).count()
                                == missing.getLast().count() + part.count()) {
                    part = missing.removeLast().union(part);
                }
                missing.add(part);
            }
        }
        return missing;
    }

    private void run(int level, Source source, ChunkExecutor executor, int threads, UnitSink.Wanted wanted) {
        Level cut = layout.levels().get(level);
        if (level == 0) {
            fingerprint.requireFilter(filter(source, executor));
        }
        Source pixels = level == 0
                ? checked(values(source))
                : Pyramid.halve(layout.frames(folder, level - 1, threads > 1), cut.size());
        UnitSink.Destination files = (unit, memory) -> {
            makeWay();
            draft.put(
                    layout.key(level, unit),
                    file -> encoders.get(level).write(cut.region(unit), memory, threads, file),
                    _ -> isWritten(level, unit));
        };
        try (UnitSink sink = new UnitSink(cut, header().format(), wanted, files)) {
            executor.run(pixels, sink);
        }
    }

    private Source checked(Source source) {
        Header given = source.header();
        if (!given.format().equals(header().format())
                || !given.size().equals(header().size())
                || given.frames() != header().frames()) {
            throw new IllegalArgumentException("the store is for %s, not for %s".formatted(header(), given));
        }
        return source;
    }

    /** Describes a unit that is not there, if any is not. */
    private Optional<String> firstMissing() throws IOException {
        for (int i = 0; i < levels(); i++) {
            int level = i;
            AtomicLong first = new AtomicLong(Long.MAX_VALUE);
            ParallelChunks.forEach(
                    units(level),
                    /* shared= */ true,
                    unit -> {
                        if (unit < first.get() && !isWritten(level, unit)) {
                            first.accumulateAndGet(unit, Math::min);
                        }
                    });
            if (first.get() < Long.MAX_VALUE) {
                return Optional.of(absence(level, first.get()));
            }
        }
        return Optional.empty();
    }

    private String absence(int level, long unit) {
        return "unit %d of level %d (%s) has not been written".formatted(unit, level, layout.key(level, unit));
    }

    /** Writes the metadata, the root's last, or throws if a unit is missing, an input has changed or the store is another's. */
    public void finish() throws IOException {
        Optional<String> missing = firstMissing();
        if (missing.isPresent()) {
            throw new IOException(missing.get());
        }
        if (draft.wasWhole()) {
            return;
        }
        inputs.requireUnchanged();
        Draft output = draft.output();
        if (!output.equals(draft)) {
            StoreStart.replace(draft, fingerprint.planOf(layout), inputs.paths());
        }
        new MetadataFiles(output, layout, fingerprint).write();
        output.publish();
        folder = new StoreFolder(output.root(), "");
    }
}
