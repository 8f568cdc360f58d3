package dev.texel.cli;

import dev.texel.data.Calibration;
import dev.texel.data.Dimension;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Metadata;
import dev.texel.data.Palette;
import dev.texel.data.Size;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A header as names and plain values: strings, numbers, lists and maps. What a file does not say is null. */
final class HeaderFacts {
    private static final double METRES_IN_AN_INCH = 0.0254;

    private final Map<String, @Nullable Object> facts = new LinkedHashMap<>();
    private final Header header;

    private HeaderFacts(Header header) {
        this.header = header;
    }

    static Map<String, @Nullable Object> of(Path file, String kind, Header header) {
        HeaderFacts all = new HeaderFacts(header);
        all.facts.put("file", file.toString());
        all.facts.put("kind", kind);
        all.addLayout();
        all.addGeometry();
        all.addMeaning();
        all.facts.put(
                "metadata",
                header.metadata().stream()
                        .filter(entry -> entry.role() != Metadata.Role.HINT && entry.role() != Metadata.Role.GUARD)
                        .map(Metadata::name)
                        .distinct()
                        .toList());
        return all.facts;
    }

    private void addLayout() {
        Size size = header.size();
        int samples = header.format().channels();
        facts.put("axes", header.axes());
        facts.put("shape", header.axes().chars().mapToObj(this::length).toList());
        facts.put("size", List.of(size.width(), size.height(), size.depth()).subList(0, size.dimensions()));
        facts.put("type", lowerCase(header.format().component()));
        facts.put("channels", header.has(Dimension.CHANNEL) ? header.length(Dimension.CHANNEL) : samples);
        facts.put("channel_names", header.names(Dimension.CHANNEL));
        facts.put(
                "image_names",
                Stream.of(Dimension.POSITION, Dimension.PAGE)
                        .flatMap(it -> header.names(it).stream())
                        .toList());
        facts.put("time_step", boxed(header.timeStep()));
    }

    private int length(int letter) {
        return switch (letter) {
            case 'X' -> header.size().width();
            case 'Y' -> header.size().height();
            case 'Z' -> header.size().depth();
            case 'S' -> header.format().channels();
            default ->
                header.length(Stream.of(Dimension.values())
                        .filter(it -> it.letter() == letter)
                        .findFirst()
                        .orElseThrow());
        };
    }

    private void addGeometry() {
        int axes = Math.max(header.size().dimensions(), 2);
        addOfGeometry("voxel_size", it -> list(it.spacing()).subList(0, axes));
        addOfGeometry("unit", it -> it.unit().isEmpty() ? null : it.unit());
        addOfGeometry("dpi", this::dotsPerInch);
        addOfGeometry("world", it -> it.world().isAnatomical() ? it.world().name() : lowerCase(it.world()));
        addOfGeometry("origin", it -> list(it.origin()));
        addOfGeometry("direction", it -> rows(it.direction(), 3));
        addOfGeometry("affine", HeaderFacts::affine);
        addOfGeometry("orientation", it -> it.world().isAnatomical() ? orientation(it) : null);
    }

    private void addOfGeometry(String name, Function<Geometry, @Nullable Object> fact) {
        facts.put(
                name,
                header.geometry().isPresent() ? fact.apply(header.geometry().get()) : null);
    }

    /** A microscope's pixels and a patient's voxels are not thought of in inches. */
    private @Nullable List<Double> dotsPerInch(Geometry geometry) {
        double metres = geometry.unitInMetres().orElse(0);
        if (metres < 1e-3 || geometry.world() != Geometry.World.IMAGE) {
            return null;
        }
        return Arrays.stream(geometry.spacing(), 0, 2)
                .mapToObj(step -> Double.valueOf(OptionValues.brief(METRES_IN_AN_INCH / metres / step)))
                .toList();
    }

    private static List<List<Double>> affine(Geometry geometry) {
        double[] matrix = Arrays.copyOf(geometry.inWorld(Geometry.World.RAS).matrix(), 16);
        matrix[15] = 1;
        return rows(matrix, 4);
    }

    /** Returns the side of the patient towards which each of x, y and z runs most nearly. No two share an axis. */
    private static String orientation(Geometry geometry) {
        double[] direction = geometry.inWorld(Geometry.World.RAS).direction();
        char[] letters = new char[3];
        boolean[] taken = new boolean[3];
        IntStream.range(0, 9)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -Math.abs(direction[i])))
                .forEachOrdered(i -> {
                    if (!taken[i / 3] && letters[i % 3] == 0) {
                        taken[i / 3] = true;
                        letters[i % 3] = (direction[i] < 0 ? "LPI" : "RAS").charAt(i / 3);
                    }
                });
        return new String(letters);
    }

    private void addMeaning() {
        Calibration line = header.calibration();
        Map<String, Double> calibration = new LinkedHashMap<>();
        calibration.put("scale", line.scale());
        calibration.put("offset", line.offset());
        facts.put("alpha", lowerCase(header.alpha()));
        facts.put("white", boxed(header.white()));
        facts.put("calibration", line.equals(Calibration.NONE) ? null : calibration);
        facts.put("palette", header.palettes().stream().map(Palette::toString).toList());
        facts.put("label_image", header.holdsLabels());
        facts.put("inverted", header.isInverted());
        facts.put(
                "profile",
                header.profile()
                        .map(icc -> "ICC, %d bytes".formatted(icc.length))
                        .orElse(null));
    }

    private static @Nullable Double boxed(OptionalDouble number) {
        return number.isPresent() ? number.getAsDouble() : null;
    }

    private static List<Double> list(double[] numbers) {
        return Arrays.stream(numbers).boxed().toList();
    }

    private static List<List<Double>> rows(double[] matrix, int side) {
        return IntStream.range(0, side)
                .mapToObj(row -> list(matrix).subList(row * side, (row + 1) * side))
                .toList();
    }

    private static String lowerCase(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
