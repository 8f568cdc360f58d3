/** Reads and writes TIFF and BigTIFF. Not exported. */
package dev.texel.io.tiff;
