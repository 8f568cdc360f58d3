package dev.texel.io.tiff;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.texel.data.Calibration;
import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Palette;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;

/** The lines of keys and values with which ImageJ describes a stack. */
record ImageJDescription(Map<String, String> values) {
    /** ImageJ has no signed type. It adds this to such values, and a calibration takes it away again. */
    static final int SIGNED_OFFSET = 32_768;

    /** A key of Texel's, which says that the origin is only that of a crop. */
    static final String UNMEASURED_ORIGIN = "cropped";

    private static final int STRAIGHT_LINE = 0;

    /** SCIFIO is the library with which ImageJ2 saves. */
    static boolean isIn(String text) {
        return text.startsWith("ImageJ=") || text.startsWith("SCIFIO=");
    }

    static Optional<ImageJDescription> of(TiffDirectory tags) throws IOException {
        String text = new String(tags.layout(), UTF_8);
        if (!isIn(text)) {
            return Optional.empty();
        }
        Properties lines = new Properties();
        // A backslash that starts no escape is a user's own. A byte that is not UTF-8 is Latin-1's micro sign.
        lines.load(new StringReader(
                text.replace("\ufffdm", "µm").replaceAll("(\\\\[\\\\nrt ]|\\\\u\\p{XDigit}{4})|(\\\\)", "$1$2$2")));
        Map<String, String> values = new TreeMap<>();
        lines.stringPropertyNames().forEach(key -> values.put(key, lines.getProperty(key)));
        return Optional.of(new ImageJDescription(values));
    }

    private double number(String key, double otherwise) {
        return TiffUnits.number(values.get(key), otherwise);
    }

    private long count(String key) {
        return Math.max(1, (long) number(key, 1));
    }

    /** Returns the axes of the pages. As in ImageJ, lengths that do not multiply to their number make a volume. */
    List<TiffAxis> axes(TiffPage first, int pages) {
        long images = count("images") > 1 ? count("images") : pages;
        boolean channelsAreSamples =
                count("channels") == first.colours.samples() && (double) count("slices") * count("frames") == images;
        String order = values.getOrDefault("order", "").toUpperCase(Locale.ROOT);
        List<TiffAxis> axes = new ArrayList<>();
        for (char letter : (order.matches("CZT|CTZ|ZCT|ZTC|TCZ|TZC") ? order : "CZT").toCharArray()) {
            long length = count(letter == 'C' ? "channels" : letter == 'Z' ? "slices" : "frames");
            axes.addFirst(new TiffAxis(letter, letter == 'C' && channelsAreSamples ? 1 : length));
        }
        double planes = TiffAxis.planes(axes);
        boolean fits = planes == images || planes == pages || (!values.containsKey("images") && planes > 1);
        return fits && (planes > 1 || images == 1) ? axes : List.of(new TiffAxis('Z', images));
    }

    Header describe(Header plain, TiffDirectory tags, TiffPage first) throws IOException {
        Header header = geometry(tags, first).map(plain::withGeometry).orElse(plain.withoutGeometry());
        header = TiffUnits.withTimeStep(header, number("finterval", 0), values.getOrDefault("tunit", "sec"));
        if (header.format().channels() > 1) {
            return header;
        }
        if (header.palettes().isEmpty() && tags.count(TiffTag.COLOUR_MAP) == 3 * ColourMaps.LUT_SIZE) {
            header = header.withPalettes(List.of(new Palette(ColourMaps.read(tags, ColourMaps.LUT_SIZE), true)));
        }
        return calibrate(header);
    }

    private Optional<Geometry> geometry(TiffDirectory tags, TiffPage first) throws IOException {
        String unit = TiffUnits.length(values.getOrDefault("unit", TiffResolution.unit(tags)));
        double[] size = TiffResolution.pixelSize(tags, first);
        if (TiffResolution.unit(tags).equals("cm")
                && values.getOrDefault("unit", "").equals("um")) {
            size = new double[] {size[0] * 1e4, size[1] * 1e4};
        }
        double x = size[0];
        double y = TiffUnits.convert(size[1], values.getOrDefault("yunit", unit), unit);
        double depth = Math.abs(number("spacing", 1));
        double z = TiffUnits.convert(depth == 0 ? 1 : depth, values.getOrDefault("zunit", unit), unit);
        double[] origin = {-number("xorigin", 0) * x, -number("yorigin", 0) * y, -number("zorigin", 0) * z};
        boolean moved = TiffResolution.isLength(Math.abs(origin[0]) + Math.abs(origin[1]) + Math.abs(origin[2]));
        if (x == 1 && y == 1 && z == 1 && !moved && (unit.isEmpty() || !values.containsKey("unit"))) {
            return Optional.empty();
        }
        Geometry.World world = values.containsKey(UNMEASURED_ORIGIN) ? Geometry.World.IMAGE : Geometry.World.STAGE;
        return TiffResolution.geometry(x, y, z, unit)
                .map(grid -> moved
                        ? Geometry.of(world, unit, x, 0, 0, origin[0], 0, y, 0, origin[1], 0, 0, z, origin[2])
                        : grid)
                .map(grid -> grid.withGuessedZ(!values.containsKey("spacing")));
    }

    private Header calibrate(Header header) {
        Component type = header.format().component();
        double offset = number("c0", 0);
        double scale = number("c1", 0);
        if (!type.isScaled() || number("cf", -1) != STRAIGHT_LINE || !TiffResolution.isLength(Math.abs(scale))) {
            return header;
        } else if (type == Component.UINT16 && offset == -SIGNED_OFFSET && scale == 1) {
            return header.withFormat(new Format(Component.INT16, 1)).withoutWhite();
        }
        return header.withCalibration(
                new Calibration(scale, type == Component.INT16 ? offset + scale * SIGNED_OFFSET : offset));
    }

    /** Returns the values of the keys that match a pattern. */
    Map<String, String> select(String keys) {
        Map<String, String> chosen = new TreeMap<>(values);
        chosen.keySet().removeIf(key -> !key.matches(keys));
        return chosen;
    }

    /** Returns the unit of the values, and a calibration that is no straight line, for which a header has no place. */
    Map<String, String> otherCalibration() {
        Map<String, String> lines =
                select(number("cf", STRAIGHT_LINE) == STRAIGHT_LINE ? "vunit" : "vunit|cf|c\\d|zeroclip");
        if (lines.size() == 1) {
            lines.remove("vunit", ImageJWriter.NO_VALUE_UNIT);
        }
        return lines;
    }
}
