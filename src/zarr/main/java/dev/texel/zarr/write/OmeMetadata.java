package dev.texel.zarr.write;

import dev.texel.data.Alpha;
import dev.texel.data.Dimension;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Metadata;
import dev.texel.data.Palette;
import dev.texel.data.Size;
import dev.texel.zarr.array.Json;
import dev.texel.zarr.ome.ChannelColours;
import dev.texel.zarr.ome.Remarks;
import dev.texel.zarr.ome.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** OME's description of a store's images. */
record OmeMetadata(Layout layout) {
    private static final List<String> GREY = List.of("grey", "second");
    private static final List<String> COLOURS = List.of("red", "green", "blue", "fourth");
    private static final List<String> PRIMARIES = List.of("FF0000", "00FF00", "0000FF", ChannelColours.WHITE);

    /** Returns what a header says, and the store does not. */
    List<String> leftOut() {
        Header header = layout.header();
        List<String> lost = new ArrayList<>();
        header.geometry().ifPresent(geometry -> {
            if (geometry.world().isAnatomical()) {
                lost.add(geometry.isAlongAxes() ? "that the axes are a patient's" : "the origin and direction");
            } else if (geometry.world() != Geometry.World.IMAGE && !geometry.isAlongAxes()) {
                lost.add("the origin and direction");
            }
            if (!geometry.unit().isEmpty() && Units.name(geometry.unit()).isEmpty()) {
                lost.add("the unit " + geometry.unit());
            }
        });
        if (Stream.of(Dimension.TIME, Dimension.PAGE, Dimension.POSITION)
                .anyMatch(axis -> axis != namedAxis() && !header.names(axis).isEmpty())) {
            lost.add("the names of the images");
        }
        header.profile().ifPresent(_ -> lost.add("the colour profile"));
        header.metadata().stream()
                .filter(entry ->
                        entry.role() == Metadata.Role.DESCRIPTION || entry.role() == Metadata.Role.COLOUR_SPACE)
                .filter(entry -> !(entry instanceof Remarks.Remark remark && remark.holdsFor(header)))
                .forEach(entry -> lost.add(entry.name()));
        return lost.stream().distinct().toList();
    }

    private Dimension namedAxis() {
        return layout.header().length(Dimension.POSITION) == 1
                        && layout.header().has(Dimension.PAGE)
                ? Dimension.PAGE
                : Dimension.POSITION;
    }

    String name(int image) {
        List<String> names = layout.header().names(namedAxis());
        return names.isEmpty()
                ? remark(Remarks.Title.class).map(Remarks.Title::text).orElse("")
                : names.get(image / (layout.images() / names.size()));
    }

    /** @param windows the range in which each channel of the arrays is shown */
    Map<String, @Nullable Object> image(int image, IntFunction<Object> windows) {
        Map<String, @Nullable Object> pyramid = versioned(
                "name", name(image),
                "axes", axes(),
                "datasets",
                        IntStream.range(0, layout.levels().size())
                                .mapToObj(this::dataset)
                                .toList(),
                "type", Pyramid.blends(layout.header()) ? "mean" : "nearest");
        int count = layout.header().length(Dimension.CHANNEL) * layout.samples();
        Map<String, @Nullable Object> rdefs =
                Remarks.View.usual(layout.header(), layout.header().size().depth());
        Map<String, @Nullable Object> omero = versioned(
                "channels",
                IntStream.range(0, count)
                        .mapToObj(i -> channel(i, windows.apply(i)))
                        .toList(),
                "rdefs",
                rdefs);
        remark(Remarks.View.class).ifPresent(view -> {
            rdefs.putAll(view.rdefs());
            omero.putAll(view.others());
        });
        Map<String, @Nullable Object> all = Json.object("multiscales", List.of(pyramid), "omero", omero);
        if (layout.header().holdsLabels()) {
            Map<String, @Nullable Object> labels = versioned();
            remark(Remarks.LabelTable.class).ifPresent(table -> labels.putAll(table.fields()));
            all.put("image-label", labels);
        }
        return all;
    }

    private <R extends Remarks.Remark> Optional<R> remark(Class<R> kind) {
        return Remarks.holding(layout.header(), kind);
    }

    /** In 0.4 each part gives its version. */
    private Map<String, @Nullable Object> versioned(Object... pairs) {
        Map<String, @Nullable Object> part =
                layout.encoding().sharded() ? Json.object() : Json.object("version", "0.4");
        part.putAll(Json.object(pairs));
        return part;
    }

    private List<Object> axes() {
        Optional<Geometry> geometry = layout.header().geometry();
        Optional<String> unit = geometry.flatMap(it -> Units.name(it.unit()));
        return layout.alongAxes(List.of(
                axis(
                        "t",
                        "time",
                        Optional.of("second")
                                .filter(_ -> layout.header().timeStep().isPresent())
                                .or(() -> remark(Remarks.TimeScale.class)
                                        .map(Remarks.TimeScale::unit)
                                        .filter(it -> !it.isEmpty()))),
                axis("c", "channel", Optional.empty()),
                axis("z", "space", unit.filter(_ -> !geometry.orElseThrow().guessesZ())),
                axis("y", "space", unit),
                axis("x", "space", unit)));
    }

    private static Object axis(String name, String type, Optional<String> unit) {
        Map<String, @Nullable Object> axis = Json.object("name", name, "type", type);
        unit.ifPresent(it -> axis.put("unit", it));
        return axis;
    }

    private Object dataset(int level) {
        Header header = layout.header();
        Geometry geometry = header.geometry().orElse(Geometry.ofSpacing(1, 1, 1, ""));
        Size shrinkage = layout.levels().get(level).shrinkage();
        int[] factors = {shrinkage.width(), shrinkage.height(), shrinkage.depth()};
        double[] scale = geometry.spacing();
        double[] corner = geometry.isAlongAxes() ? geometry.origin() : new double[3];
        for (int axis = 0; axis < 3; axis++) {
            // A mean lies at the centre of its pixels, and a nearest one where the first of them does.
            corner[axis] += Pyramid.blends(header) ? scale[axis] * (factors[axis] - 1) / 2 : 0;
            scale[axis] *= factors[axis];
        }
        double step = header.timeStep()
                .orElse(remark(Remarks.TimeScale.class)
                        .map(Remarks.TimeScale::step)
                        .orElse(1.0));
        double start = remark(Remarks.Start.class).map(Remarks.Start::time).orElse(0.0);
        List<Double> scales = layout.alongAxes(List.of(step, 1.0, scale[2], scale[1], scale[0]));
        List<Double> shifts = layout.alongAxes(List.of(start, 0.0, corner[2], corner[1], corner[0]));
        return Json.object(
                "path",
                Integer.toString(level),
                "coordinateTransformations",
                List.of(
                        Json.object("type", "scale", "scale", scales),
                        Json.object("type", "translation", "translation", shifts)));
    }

    /** Returns the name of a channel of the arrays, which may be empty. */
    String label(int index) {
        Header header = layout.header();
        int samples = layout.samples();
        List<String> names = header.names(Dimension.CHANNEL);
        String name = names.isEmpty() ? "" : names.get(index / samples);
        String sample = isAlpha(index) ? "alpha" : (samples > 2 ? COLOURS : GREY).get(index % samples);
        return samples == 1 ? name : name.isEmpty() ? sample : name + ", " + sample;
    }

    private boolean isAlpha(int index) {
        return layout.header().alpha() != Alpha.NONE && index % layout.samples() == layout.samples() - 1;
    }

    private Object channel(int index, Object window) {
        List<Palette> palettes = layout.header().palettes();
        String colour = layout.samples() > 2
                ? PRIMARIES.get(index % layout.samples())
                : palettes.isEmpty()
                        ? ChannelColours.WHITE
                        : ChannelColours.of(palettes.get(index / layout.samples() % palettes.size()))
                                .orElse(ChannelColours.WHITE);
        Map<String, @Nullable Object> channel = Json.object(
                "label",
                label(index),
                "color",
                colour,
                "active",
                !isAlpha(index),
                "inverted",
                layout.header().isInverted(),
                "window",
                window);
        remark(Remarks.Display.class).ifPresent(display -> channel.putAll(display.of(layout.header(), index)));
        return channel;
    }
}
