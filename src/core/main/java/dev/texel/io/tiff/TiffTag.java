package dev.texel.io.tiff;

import java.util.Locale;

/** The TIFF tags that bear on pixels, in the order in which a directory lists them. */
enum TiffTag {
    SUBFILE_TYPE(254),
    WIDTH(256),
    HEIGHT(257),
    BITS_PER_SAMPLE(258),
    COMPRESSION(259),
    PHOTOMETRIC(262),
    FILL_ORDER(266),
    DESCRIPTION(270),
    STRIP_OFFSETS(273),
    ORIENTATION(274),
    SAMPLES_PER_PIXEL(277),
    ROWS_PER_STRIP(278),
    STRIP_BYTE_COUNTS(279),
    PLANAR_CONFIGURATION(284),
    PREDICTOR(317),
    COLOUR_MAP(320),
    TILE_WIDTH(322),
    TILE_HEIGHT(323),
    TILE_OFFSETS(324),
    TILE_BYTE_COUNTS(325),
    EXTRA_SAMPLES(338),
    SAMPLE_FORMAT(339),
    IMAGE_DEPTH(32997),
    METAMORPH_PLANES(33629),
    ICC_PROFILE(34675);

    final int code;

    TiffTag(int code) {
        this.code = code;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ') + " (tag " + code + ")";
    }
}
