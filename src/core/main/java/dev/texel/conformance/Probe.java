package dev.texel.conformance;

import dev.texel.data.Int4;

/**
 * One recorded fetch: the bits of its inputs, 0 where it has none, and of what the hardware returned.
 *
 * @param line in its file
 */
record Probe(int line, int x, int y, int z, int layer, int lod, Int4 result) {}
