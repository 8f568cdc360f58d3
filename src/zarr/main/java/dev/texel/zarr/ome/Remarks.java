package dev.texel.zarr.ome;

import dev.texel.data.Calibration;
import dev.texel.data.Dimension;
import dev.texel.data.Header;
import dev.texel.data.Lineage;
import dev.texel.data.Metadata;
import dev.texel.zarr.array.Json;
import dev.texel.zarr.array.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a store says of an image, and a header has no field for. It travels as metadata. */
public final class Remarks {
    /** The key of a {@link MeaningNote} under which a store keeps the digest of a display that Texel chose. */
    public static final String GUESSED_DISPLAY = "guessed_display";

    /** The attributes that are read elsewhere, or that tell only of the input's own making. */
    private static final Set<String> NOT_THE_USERS = Set.of(
            "ome",
            "multiscales",
            "omero",
            "image-label",
            "labels",
            "plate",
            "well",
            "bioformats2raw.layout",
            "_ARRAY_DIMENSIONS",
            "_creator",
            MeaningNote.KEY);

    private Remarks() {}

    /** A store that is written has this again, as long as it is true of the result. */
    public interface Remark extends Metadata {
        default boolean holdsFor(Header result) {
            return true;
        }
    }

    public record Title(String text) implements Remark {
        @Override
        public String name() {
            return "the image's name";
        }
    }

    /** The time of the first of some time points, in seconds or else in the unit of the {@link TimeScale}. */
    public record Start(double time, int points) implements Remark {
        @Override
        public String name() {
            return "the time of the first frame";
        }

        @Override
        public boolean holdsFor(Header result) {
            return result.has(Dimension.TIME) && result.length(Dimension.TIME) == points;
        }
    }

    /** A time step whose unit is empty, or unknown. */
    public record TimeScale(double step, String unit) implements Remark {
        @Override
        public String name() {
            return "the time step";
        }

        @Override
        public boolean holdsFor(Header result) {
            return result.has(Dimension.TIME) && result.timeStep().isEmpty();
        }
    }

    /** OME's {@code image-label}. */
    public record LabelTable(Map<String, @Nullable Object> fields) implements Remark {
        @Override
        public String name() {
            return "the labels' colours and properties";
        }

        @Override
        public boolean holdsFor(Header result) {
            return result.holdsLabels();
        }
    }

    public record Attributes(Map<String, @Nullable Object> fields) implements Remark {
        @Override
        public String name() {
            return "the attributes " + String.join(", ", fields.keySet());
        }
    }

    /**
     * How a viewer shows each channel of the arrays, but for its name and its colour.
     *
     * @param names of the channels, which may be none
     * @param numbers as {@link #numbersOf} gives them
     */
    public record Display(List<Map<String, @Nullable Object>> channels, List<String> names, List<Object> numbers)
            implements Remark {
        @Override
        public String name() {
            return "the channels' display settings";
        }

        @Override
        public boolean holdsFor(Header result) {
            return numbers.equals(numbersOf(result)) && Lineage.keepsRange(result) && first(result) >= 0;
        }

        /** Returns the settings of one of the channels of a result's arrays. */
        public Map<String, @Nullable Object> of(Header result, int index) {
            return channels.get(first(result) * result.format().channels() + index);
        }

        /** Only their names tell which channels a crop has kept. */
        private int first(Header result) {
            if (channelsOf(result) == channels.size()) {
                return 0;
            }
            List<String> kept = result.names(Dimension.CHANNEL);
            int first = Collections.indexOfSubList(names, kept);
            return !kept.isEmpty() && first == Collections.lastIndexOfSubList(names, kept) ? first : -1;
        }

        private static List<Object> numbersOf(Header header) {
            return List.of(
                    header.format(), header.isInverted(), header.calibration().equals(Calibration.NONE));
        }
    }

    /**
     * What {@code omero} says beside its channels.
     *
     * @param rdefs how a viewer first shows the image, as far as that differs from the {@linkplain #usual usual} way
     * @param depth that of the full level, whose slices {@code defaultZ} counts
     */
    public record View(
            Map<String, @Nullable Object> rdefs,
            Map<String, @Nullable Object> others,
            int depth,
            int timePoints,
            int channels)
            implements Remark {
        /** Returns the {@code rdefs} that a store gets if nobody has chosen any. */
        public static Map<String, @Nullable Object> usual(Header header, int depth) {
            boolean coloured = channelsOf(header) > 1 || !header.palettes().isEmpty();
            return Json.object("model", coloured ? "color" : "greyscale", "defaultT", 0, "defaultZ", depth / 2);
        }

        @Override
        public String name() {
            return Stream.concat(rdefs.keySet().stream(), others.keySet().stream())
                    .collect(Collectors.joining(", ", "the viewer's settings (", ")"));
        }

        @Override
        public boolean holdsFor(Header result) {
            return (!rdefs.containsKey("defaultZ") || result.size().depth() == depth)
                    && (!rdefs.containsKey("defaultT") || result.length(Dimension.TIME) == timePoints)
                    && (!rdefs.containsKey("model") || channelsOf(result) == channels);
        }
    }

    private static int channelsOf(Header header) {
        return header.length(Dimension.CHANNEL) * header.format().channels();
    }

    /** Returns a header's remark of a kind, if it still holds. */
    public static <R extends Remark> Optional<R> holding(Header header, Class<R> kind) {
        return header.metadata(kind).filter(remark -> remark.holdsFor(header));
    }

    /**
     * Returns the remarks in an image's group, but for those on time.
     *
     * @param depth that of the image's full level
     */
    static List<Metadata> of(Node node, String name, Header header, int depth) {
        List<Metadata> remarks = new ArrayList<>();
        if (!name.matches("/?")) {
            remarks.add(new Title(name));
        }
        Json omero = node.ome("omero");
        List<Map<String, @Nullable Object>> channels = settings(omero);
        if (channels.size() == channelsOf(header)
                && !channels.stream().allMatch(Map::isEmpty)
                && !node.attributes().get(MeaningNote.KEY).get(GUESSED_DISPLAY).is(digest(omero))) {
            remarks.add(new Display(channels, header.names(Dimension.CHANNEL), Display.numbersOf(header)));
        }
        view(omero, header, depth).ifPresent(remarks::add);
        // Its source is a path from the input.
        Map<String, @Nullable Object> table = without(node.ome("image-label"), Set.of("version", "source"));
        if (!table.isEmpty()) {
            remarks.add(new LabelTable(table));
        }
        attributes(node).ifPresent(remarks::add);
        return remarks;
    }

    private static Optional<View> view(Json omero, Header header, int depth) {
        Json rdefs = omero.get("rdefs");
        Map<String, @Nullable Object> usual = View.usual(header, depth);
        Set<String> unchosen = usual.keySet().stream()
                .filter(key -> Objects.equals(usual.get(key), rdefs.get(key).value()))
                .collect(Collectors.toSet());
        return Optional.of(new View(
                        without(rdefs, unchosen),
                        without(omero, Set.of("channels", "rdefs", "version")),
                        depth,
                        header.length(Dimension.TIME),
                        channelsOf(header)))
                .filter(view -> !view.rdefs.isEmpty() || !view.others.isEmpty());
    }

    static Optional<Attributes> attributes(Node node) {
        return Optional.of(new Attributes(without(node.attributes(), NOT_THE_USERS)))
                .filter(own -> !own.fields().isEmpty());
    }

    /** Returns what tells a display that Texel chose, and whose loss is none, from one that somebody has since set. */
    public static String digest(Json omero) {
        return Integer.toHexString(settings(omero).hashCode());
    }

    private static List<Map<String, @Nullable Object>> settings(Json omero) {
        return omero.get("channels").items().stream()
                .map(channel -> without(
                        channel,
                        isSound(channel.get("window")) ? Set.of("label", "color") : Set.of("label", "color", "window")))
                .toList();
    }

    private static boolean isSound(Json window) {
        return Stream.of("start", "end").allMatch(key -> window.get(key).isPresent())
                && window.keys().stream()
                        .allMatch(key ->
                                window.get(key).value() instanceof Number it && Double.isFinite(it.doubleValue()));
    }

    private static Map<String, @Nullable Object> without(Json object, Set<String> keys) {
        Map<String, @Nullable Object> rest = Json.object();
        object.keys().stream()
                .filter(key -> !keys.contains(key))
                .forEach(key -> rest.put(key, object.get(key).value()));
        return Collections.unmodifiableMap(rest);
    }
}
