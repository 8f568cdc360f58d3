package dev.texel.io;

/**
 * How the pixels of a TIFF, an NRRD file or a Zarr store are packed. No value changes.
 *
 * {@snippet :
 * FileOptions small = FileOptions.defaults().withCompression(Compression.DEFLATE);
 * }
 */
public enum Compression {
    /** They are not packed, which is the fastest. */
    NONE,
    /** With Deflate, which NRRD and Zarr call gzip. */
    DEFLATE,
    /** With Zstandard, which is for Zarr alone. */
    ZSTD
}
