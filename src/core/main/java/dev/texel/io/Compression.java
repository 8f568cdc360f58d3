package dev.texel.io;

/**
 * How the pixels of a TIFF or an NRRD file are packed. No value changes.
 *
 * {@snippet :
 * FileOptions small = FileOptions.defaults().withCompression(Compression.DEFLATE);
 * }
 */
public enum Compression {
    /** They are not packed, which is the fastest. */
    NONE,
    /** With Deflate, which NRRD calls gzip. */
    DEFLATE
}
