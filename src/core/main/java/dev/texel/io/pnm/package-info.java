/** Reads PBM, PGM and PPM, and writes the last two. Not exported. */
package dev.texel.io.pnm;
