package dev.texel.io.tiff;

import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.io.spi.PixelDensity;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The tags that give the pixels in a unit of length. */
final class TiffResolution {
    /** The units, by their codes less 1. */
    private static final List<String> UNITS = List.of("", "inch", "cm");

    private static final List<Double> METRES = List.of(PixelDensity.RATIO, PixelDensity.INCH, PixelDensity.CENTIMETRE);

    /** ImageJ and Java read the halves of a rational as signed. */
    private static final long MAX_TERM = Integer.MAX_VALUE;

    private TiffResolution() {}

    /** Returns a header with the tags' pixel size. They say nothing of z, so a voxel is as deep as it is wide. */
    static Header describe(Header header, TiffDirectory tags, TiffPage page) throws IOException {
        double x = 1 / tags.reciprocal(TiffTag.X_RESOLUTION);
        double y = 1 / tags.reciprocal(TiffTag.Y_RESOLUTION);
        // Writers that know no size give one pixel to the unit.
        if (!isLength(x) || !isLength(y) || (x == 1 && y == 1)) {
            return header;
        }
        return PixelDensity.of(x, y, METRES.get(UNITS.indexOf(unit(tags))))
                .map(density -> density.geometry(page.orientation))
                .map(flat -> header.size().depth() == 1 ? flat : asDeepAsWide(flat))
                .map(guess -> header.withGeometry(guess.withGuessedZ(true)))
                .orElse(header);
    }

    private static Geometry asDeepAsWide(Geometry geometry) {
        double[] spacing = geometry.spacing();
        return geometry.withSpacing(spacing[0], spacing[1], spacing[0]);
    }

    static String unit(TiffDirectory tags) throws IOException {
        long code = tags.number(TiffTag.RESOLUTION_UNIT, 2);
        return code >= 1 && code <= UNITS.size() ? UNITS.get((int) code - 1) : "";
    }

    /** Returns the width and height of an upright pixel, which are 1 if they are not given. */
    static double[] pixelSize(TiffDirectory tags, TiffPage page) throws IOException {
        double x = tags.reciprocal(TiffTag.X_RESOLUTION);
        double y = tags.has(TiffTag.Y_RESOLUTION) ? tags.reciprocal(TiffTag.Y_RESOLUTION) : x;
        if (!isLength(x) || !isLength(y)) {
            return new double[] {1, 1};
        }
        return page.orientation.transposes() ? new double[] {y, x} : new double[] {x, y};
    }

    /** Returns a grid, unless one of a file's numbers cannot be a spacing. */
    static Optional<Geometry> geometry(double x, double y, double z, String unit) {
        return isLength(x) && isLength(y) && isLength(z)
                ? Optional.of(Geometry.ofSpacing(x, y, z, unit))
                : Optional.empty();
    }

    /** The bounds leave room for any change of unit. */
    static boolean isLength(double number) {
        return number > 1e-100 && number < 1e100;
    }

    /** Tells whether a geometry is no more than the resolution of a scan or a photograph, which the tags alone say. */
    static boolean isForPrint(Geometry geometry, int depth) {
        double[] spacing = geometry.spacing();
        boolean flat = depth == 1 && spacing[2] == 1;
        return holds(inTagsUnit(geometry))
                && !(spacing[0] == 1 && spacing[1] == 1)
                && switch (geometry.unit()) {
                    case "inch" -> depth == 1 || spacing[2] == spacing[0];
                    case "cm", "mm" -> flat && inTagsUnit(geometry).spacing()[0] != 1;
                    case "" -> flat && spacing[0] == 1;
                    default -> false;
                };
    }

    /** Returns a geometry in a unit that TIFF has a code for, if it has a known length. */
    static Geometry inTagsUnit(Geometry geometry) {
        return UNITS.contains(geometry.unit()) || geometry.unitInMetres().isEmpty() ? geometry : geometry.inUnit("cm");
    }

    /** Tells whether the rationals can hold a pixel's size. */
    static boolean holds(Geometry geometry) {
        return Arrays.stream(geometry.spacing(), 0, 2).allMatch(step -> step < MAX_TERM && 1 / step < MAX_TERM);
    }

    /** Returns the tags for a pixel's size. Under a unit that TIFF has no code for, they name none. */
    static List<TiffField> fields(Geometry geometry) {
        return List.of(
                field(TiffTag.X_RESOLUTION, geometry.spacing()[0]),
                field(TiffTag.Y_RESOLUTION, geometry.spacing()[1]),
                TiffField.shorts(TiffTag.RESOLUTION_UNIT, Math.max(0, UNITS.indexOf(geometry.unit())) + 1));
    }

    private static TiffField field(TiffTag tag, double spacing) {
        return TiffField.of(tag.code, TiffField.RATIONAL, PixelDensity.fraction(1 / spacing, MAX_TERM));
    }
}
