package dev.texel.device.replay;

import dev.texel.data.Int4;

/**
 * One recorded fetch: the bits of its inputs, of which the unused ones are 0, and of what the hardware returned.
 *
 * @param line the number of its line in the file
 */
public record Probe(int line, int x, int y, int z, int layer, int lod, Int4 result) {}
