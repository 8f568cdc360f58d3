package dev.texel.io.tiff;

/**
 * Where one plane of a dataset is stored.
 *
 * @param file the name of the file, or {@link TiffFiles#OWN}
 * @param directory the position of the page's directory
 * @param shift what is added to the page's offsets, for a plane that is appended to a page and has none of its own
 * @param sample which of the page's channels it is, or {@link #ALL_SAMPLES}
 */
record TiffPlane(String file, long directory, long shift, int sample) {
    static final int ALL_SAMPLES = -1;
}
