package dev.texel.zarr.ome;

import dev.texel.data.Header;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.io.StoreFormat;
import dev.texel.zarr.array.Json;
import dev.texel.zarr.array.Node;
import dev.texel.zarr.array.StoreFolder;
import dev.texel.zarr.array.ZarrArray;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javax.xml.stream.XMLStreamException;

/** An open store, of which one level is read. Images that are alike are the positions of one dataset. */
public final class ZarrStore implements StoreFormat.Store {
    private final Multiscale first;
    private final Frames frames;
    private final int images;
    private final List<String> labels;
    private volatile boolean closed;

    private ZarrStore(Multiscale first, Frames frames, int images, List<String> labels) {
        this.first = first;
        this.frames = frames;
        this.images = images;
        this.labels = labels;
    }

    public static ZarrStore open(Path path, StoreFormat.Settings settings) throws IOException {
        StoreFolder folder = StoreFolder.of(path);
        Node root = Node.in(folder)
                .orElseThrow(
                        () -> new IOException("the folder is no Zarr store: it has no zarr.json, .zarray or .zgroup"));
        ZarrStore store = open(root, settings);
        OpenStores.add(store, folder.root());
        return store;
    }

    private static ZarrStore open(Node root, StoreFormat.Settings settings) throws IOException {
        List<Multiscale> all = Series.of(root);
        int picked = settings.image().orElse(0);
        if (picked >= all.size()) {
            throw new IOException("there is no image %d: it has %,d, counted from 0".formatted(picked, all.size()));
        }
        Multiscale first = all.get(picked);
        Multiscale.Level level = first.open(settings.level(), settings.axes(), settings.warnings());
        Header header = completed(level.header().withMetadata(level.remarks()), root, picked, settings.warnings());
        Frames frames = new Frames(header, level.axes(), List.of(level.array()), /* shared= */ true);
        if (settings.image().isEmpty() && all.size() > 1) {
            frames = AlikeImages.gather(frames, root, all, level, settings);
        }
        List<String> labels = Node.in(first.node().folder().child("labels")).stream()
                .flatMap(group -> group.ome("labels").items().stream())
                .map(name -> first.node().folder().name("labels/" + name.string()))
                .toList();
        Header noted = frames.header();
        if (!labels.isEmpty()) {
            noted = noted.plus(new LeftBehind("the labels in " + String.join(", ", labels)));
        }
        if (root.ome("plate").isPresent()) {
            noted = noted.plus(new LeftBehind("the plate's layout"));
        }
        Optional<Remarks.Attributes> outer = Remarks.attributes(root).filter(_ -> !root.equals(first.node()));
        if (outer.isPresent()) {
            noted = noted.plus(new LeftBehind(outer.get().name() + " of the collection"));
        }
        Optional<Multiscale> whole = Series.imageAbove(root);
        if (whole.isPresent()) {
            settings.warnings()
                    .accept(
                            "this is one level of an image, without its voxel size and its channels' names: name %s instead, and pick a level with --level"
                                    .formatted(whole.get().node().folder().root()));
            noted = noted.withLabels(whole.get().holdsLabels());
        }
        frames = new Frames(noted, frames.axes(), frames.arrays(), frames.shared());
        return new ZarrStore(first, frames, all.size(), labels);
    }

    private static Header completed(Header header, Node root, int image, Consumer<String> warnings) {
        try {
            Optional<byte[]> text = root.folder().metadata(SeriesXml.FILE);
            List<SeriesXml> images = text.isPresent() ? SeriesXml.parse(text.get()) : List.of();
            Header noted = text.filter(SeriesXml::saysMore).isPresent()
                    ? header.plus(new LeftBehind("the rest of the OME-XML"))
                    : header;
            return image < images.size() ? images.get(image).complete(noted) : noted;
        } catch (IOException | XMLStreamException | IllegalArgumentException e) {
            warnings.accept("%s is ignored: %s"
                    .formatted(SeriesXml.FILE, String.valueOf(e.getMessage()).replace('\n', ' ')));
            return header;
        }
    }

    @Override
    public Header header() {
        return frames.header();
    }

    @Override
    public Size blockSize() {
        return frames.blockSize();
    }

    @Override
    public Map<String, Object> storage() {
        ZarrArray array = frames.arrays().getFirst();
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("zarr_version", array.version());
        Json version = first.node().ome("version").or(first.entry().get("version"));
        if (first.entry().isPresent() && version.isPresent()) {
            facts.put("ome_version", version.stringOr(""));
        }
        facts.put("images", images);
        facts.put(
                "levels",
                IntStream.range(0, first.levels()).mapToObj(this::sizeOfLevel).toList());
        facts.put("chunk", lengths(array.blockShape()));
        if (!Arrays.equals(array.blockShape(), array.fileShape())) {
            facts.put("shard", lengths(array.fileShape()));
        }
        facts.put("codecs", array.packing());
        facts.put("labels", labels);
        return Collections.unmodifiableMap(facts);
    }

    /** A level that is damaged harms only those who read it. */
    private List<?> sizeOfLevel(int level) {
        try {
            int[] shape = first.array(level).shape();
            return shape.length == frames.axes().letters().length() ? lengths(shape) : List.of("of other axes");
        } catch (IOException | UncheckedIOException _) {
            return List.of("cannot be read");
        }
    }

    private List<Integer> lengths(int[] shape) {
        Size size = frames.axes().size(shape);
        return List.of(size.width(), size.height(), size.depth()).subList(0, size.dimensions());
    }

    @Override
    public void read(int frame, Region region, MemorySegment target) throws IOException {
        if (closed) {
            throw new IOException("the store has been closed");
        }
        frames.read(frame, region, target);
    }

    @Override
    public void close() {
        closed = true;
        OpenStores.remove(this);
    }
}
