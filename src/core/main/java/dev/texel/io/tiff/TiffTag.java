package dev.texel.io.tiff;

import java.util.Locale;

/** The TIFF tags that are read or written here. */
enum TiffTag {
    SUBFILE_TYPE(254),
    WIDTH(256),
    HEIGHT(257),
    BITS_PER_SAMPLE(258),
    COMPRESSION(259),
    PHOTOMETRIC(262),
    FILL_ORDER(266),
    DESCRIPTION(270),
    MAKE(271),
    STRIP_OFFSETS(273),
    ORIENTATION(274),
    SAMPLES_PER_PIXEL(277),
    ROWS_PER_STRIP(278),
    STRIP_BYTE_COUNTS(279),
    X_RESOLUTION(282),
    Y_RESOLUTION(283),
    PLANAR_CONFIGURATION(284),
    T4_OPTIONS(292),
    T6_OPTIONS(293),
    RESOLUTION_UNIT(296),
    PAGE_NUMBER(297),
    SOFTWARE(305),
    PREDICTOR(317),
    COLOUR_MAP(320),
    TILE_WIDTH(322),
    TILE_HEIGHT(323),
    TILE_OFFSETS(324),
    TILE_BYTE_COUNTS(325),
    SUB_DIRECTORIES(330),
    EXTRA_SAMPLES(338),
    SAMPLE_FORMAT(339),
    JPEG_TABLES(347),
    YCBCR_COEFFICIENTS(529),
    YCBCR_SUBSAMPLING(530),
    YCBCR_POSITIONING(531),
    REFERENCE_BLACK_WHITE(532),
    XMP(700),
    IMAGE_DEPTH(32997),
    METAMORPH_SETTINGS(33628),
    METAMORPH_PLANES(33629),
    IPTC(33723),
    ZEISS_LSM(34412),
    ICC_PROFILE(34675),
    GEO_KEYS(34735),
    IMAGEJ_BYTE_COUNTS(50838),
    IMAGEJ_METADATA(50839),
    /** In the range that TIFF leaves to anyone, so another program may mean something else by it. */
    TEXEL_NOTE(65281);

    final int code;

    TiffTag(int code) {
        this.code = code;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ') + " (tag " + code + ")";
    }
}
