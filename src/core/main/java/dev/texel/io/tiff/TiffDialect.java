package dev.texel.io.tiff;

import dev.texel.data.Calibration;
import dev.texel.data.Dimension;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Metadata;
import dev.texel.io.spi.Exif;
import dev.texel.io.spi.HeaderPart;
import dev.texel.io.spi.RawPlanes;
import dev.texel.io.spi.Xmp;
import java.util.Arrays;
import java.util.List;

/** The ways in which a TIFF can describe a dataset. */
enum TiffDialect {
    /** By the standard tags alone: a picture, a volume or a document. */
    PLAIN,
    IMAGEJ,
    OME,
    /** As tifffile describes an array, which can have any type and axes. */
    ARRAY;

    /** The size past which a file's positions need more than 32 bits. */
    static final long CLASSIC_LIMIT = 1L << 32;

    /** More than the directory of an uncompressed page takes. */
    private static final int PAGE_BYTES = 256;

    /** Returns the first that says enough, since the plainer a file is, the more programs read it. */
    static TiffDialect of(String extension, Header header) {
        if (extension.startsWith("ome.")) {
            return OME;
        } else if (ImageJWriter.holds(header)) {
            return isPlain(header) && !gainsByImageJ(header) ? PLAIN : IMAGEJ;
        } else if (isPlain(header)) {
            return PLAIN;
        }
        boolean keepsSpacing = header.geometry().map(OmeWriter::keepsSpacing).orElse(true);
        return OmeWriter.holds(header) && keepsSpacing && header.length(Dimension.PAGE) == 1 ? OME : ARRAY;
    }

    private static boolean isPlain(Header header) {
        int depth = header.size().depth();
        return header.frames() == (depth == 1 ? header.length(Dimension.PAGE) : 1)
                && Arrays.stream(Dimension.values())
                        .allMatch(axis -> header.names(axis).isEmpty())
                && header.geometry()
                        .map(geometry -> TiffResolution.isForPrint(geometry, depth))
                        .orElse(true);
    }

    /** ImageJ does not read BigTIFF, so a large volume gets its description too. */
    private static boolean gainsByImageJ(Header header) {
        return (!header.calibration().equals(Calibration.NONE) && ImageJWriter.keepsCalibration(header))
                || (!header.palettes().isEmpty() && !ColourMaps.fitsPage(header) && ImageJWriter.keepsPalettes(header))
                || header.metadata(ImageJNotes.class).isPresent()
                || header.metadata(ImageJDisplay.class).isPresent()
                || header.geometry()
                        .filter(it -> it.world() == Geometry.World.STAGE)
                        .isPresent()
                || RawPlanes.bytes(header) + (double) PAGE_BYTES * header.size().depth() >= CLASSIC_LIMIT;
    }

    /** Returns the order of the planes, as {@link Header#withOrder} takes it. */
    String order(Header header) {
        return switch (this) {
            case IMAGEJ -> ImageJWriter.ORDER;
            case OME -> OmeWriter.order(header);
            case PLAIN, ARRAY -> header.axes();
        };
    }

    boolean keeps(HeaderPart part, Header header) {
        return switch (part) {
            case ALPHA, WHITE, PROFILE, CHANNEL_NAMES, TIME_STEP -> true;
            case AXES -> this != OME || header.length(Dimension.PAGE) == 1;
            case FRAME_NAMES ->
                this == ARRAY
                        || (this == OME
                                && List.of(Dimension.TIME, Dimension.PAGE, Dimension.POSITION).stream()
                                        .filter(axis -> axis != OmeWriter.namedDimension(header))
                                        .allMatch(axis -> header.names(axis).isEmpty()));
            case SPACING ->
                this != OME || header.geometry().filter(OmeWriter::keepsSpacing).isPresent();
            case PLACEMENT ->
                this == IMAGEJ
                        && header.geometry()
                                .filter(ImageJWriter::keepsPlacement)
                                .isPresent();
            case CALIBRATION -> this == IMAGEJ && ImageJWriter.keepsCalibration(header);
            case PALETTE ->
                ColourMaps.fitsPage(header)
                        || (this == IMAGEJ && ImageJWriter.keepsPalettes(header))
                        || (this == OME && OmeWriter.keepsPalettes(header));
            case LABELS -> false;
            case INVERSION -> header.format().channels() < 3 && !ColourMaps.fitsPage(header);
        };
    }

    boolean keeps(Metadata entry) {
        return switch (entry) {
            case Exif _, Xmp _ -> true;
            case ImageJNotes _ -> this == IMAGEJ;
            case OmeNotes notes -> this == OME && notes.isCurrent();
            default -> false;
        };
    }
}
