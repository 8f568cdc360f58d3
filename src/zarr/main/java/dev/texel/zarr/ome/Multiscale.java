package dev.texel.zarr.ome;

import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Metadata;
import dev.texel.zarr.array.Json;
import dev.texel.zarr.array.Node;
import dev.texel.zarr.array.ZarrArray;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * One image of a store: OME's pyramid of arrays, or a plain array, which is a pyramid of one level.
 *
 * @param entry of the group's multiscales, which a plain array lacks
 */
record Multiscale(Node node, Json entry) {
    /** One level, as a dataset, and what else is said of it. */
    record Level(ZarrArray array, ArrayAxes axes, Header header, List<Metadata> remarks) {}

    /** Returns the images that a node is by itself. */
    static List<Multiscale> of(Node node) {
        return node.array().isPresent()
                ? List.of(new Multiscale(node, Json.of(node.array().file(), null)))
                : node.ome("multiscales").items().stream()
                        .map(entry -> new Multiscale(node, entry))
                        .toList();
    }

    String name() {
        return entry.get("name").stringOr("");
    }

    int levels() {
        return entry.isPresent() ? datasets().size() : 1;
    }

    private List<Json> datasets() {
        if (entry.get("datasets").items().isEmpty()) {
            throw entry.get("datasets").mustBe("a list of levels");
        }
        return entry.get("datasets").items();
    }

    String path(int level) {
        return datasets().get(level).get("path").string();
    }

    ZarrArray array(int level) throws IOException {
        Node array = entry.isPresent() ? node.child(path(level)) : node;
        if (!array.array().isPresent()) {
            throw new IOException(
                    "the level %s is no array".formatted(node.folder().name(path(level))));
        }
        return new ZarrArray(array.folder(), array.array());
    }

    /** @param asked the letters that the user gave to the axes */
    Level open(int level, Optional<String> asked, Consumer<String> warnings) throws IOException {
        if (level >= levels()) {
            throw new IOException("there is no level %d: it has %,d, counted from 0".formatted(level, levels()));
        }
        ZarrArray array = array(level);
        String letters = asked.isPresent() ? asked.get() : letters(array, warnings);
        Json note = node.attributes().get(MeaningNote.KEY);
        boolean colours = letters.length() == array.shape().length && !letters.contains("S");
        int channels = colours ? new ArrayAxes(letters, 1).length(array.shape(), 'C') : 1;
        ArrayAxes axes = new ArrayAxes(letters, MeaningNote.samples(note, channels));
        Header header = axes.header(array);
        header = ChannelColours.describe(
                header, node.ome("omero").get("channels").items(), axes.samples());
        try {
            header = MeaningNote.describe(header, note);
        } catch (IllegalArgumentException e) {
            warnings.accept("the meaning of the values is ignored: " + e.getMessage());
        }
        header = header.withLabels(holdsLabels());
        List<Metadata> remarks = new ArrayList<>(
                Remarks.of(node, name(), header, level == 0 ? header.size().depth() : fullDepth(axes)));
        // An operation may swap axes, after which their names would be wrong.
        List<String> unusual = asked.isPresent() ? List.of() : axes.unusualNames(axisNames());
        if (!unusual.isEmpty()) {
            remarks.add(new LeftBehind("the axes' names " + String.join(", ", unusual)));
        }
        return new Level(
                array, axes, entry.isPresent() ? placed(header, level, letters, remarks, warnings) : header, remarks);
    }

    /** Returns 0 if the full level is damaged, which harms only those who read it. */
    private int fullDepth(ArrayAxes axes) {
        try {
            int[] shape = array(0).shape();
            return shape.length == axes.letters().length() ? axes.length(shape, 'Z') : 0;
        } catch (IOException | UncheckedIOException _) {
            return 0;
        }
    }

    private List<Json> axisNames() {
        return entry.get("axes")
                .or(node.array().get("dimension_names"))
                .or(node.attributes().get("_ARRAY_DIMENSIONS"))
                .items();
    }

    boolean holdsLabels() {
        Path parent = node.folder().root().resolve(node.folder().prefix()).getParent();
        return node.ome("image-label").isPresent() || (parent != null && parent.endsWith("labels"));
    }

    private String letters(ZarrArray array, Consumer<String> warnings) throws IOException {
        if (entry.get("coordinateSystems").isPresent()) {
            throw new IOException("OME-Zarr can be read up to version 0.5, and this is "
                    + node.ome("version").stringOr("later"));
        }
        Optional<String> named = ArrayAxes.lettersOf(axisNames());
        if (named.isPresent()) {
            return named.get();
        } else if (entry.isPresent() && array.shape().length == 5) {
            return "TCZYX"; // as in all versions before 0.3
        }
        String guess = ArrayAxes.guess(array.shape());
        if (guess.contains("T")) {
            warnings.accept(
                    "the array does not say what its axes are, so they are taken for TCZYX: --axes names others");
        }
        return guess;
    }

    private Header placed(Header header, int level, String letters, List<Metadata> remarks, Consumer<String> warnings) {
        try {
            remarks.addAll(placement(level, letters).remarksOnTime(header, letters));
            boolean moved = placement(0, letters).isMoved(letters);
            return placement(level, letters)
                    .describe(header, letters, moved ? Geometry.World.STAGE : Geometry.World.IMAGE);
        } catch (IllegalArgumentException e) {
            warnings.accept("the scale is ignored: " + e.getMessage());
        } catch (UncheckedIOException e) {
            warnings.accept("the scale is ignored: "
                    + Objects.requireNonNull(e.getCause()).getMessage());
        }
        return header;
    }

    private Placement placement(int level, String letters) {
        List<Json> axes = entry.get("axes").items();
        List<String> units = IntStream.range(0, letters.length())
                .mapToObj(
                        axis -> axis < axes.size() ? axes.get(axis).get("unit").stringOr("") : "")
                .toList();
        String key = "coordinateTransformations";
        return new Placement(units, datasets().get(level).get(key), entry.get(key));
    }
}
