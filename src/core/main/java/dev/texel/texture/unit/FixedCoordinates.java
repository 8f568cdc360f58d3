package dev.texel.texture.unit;

/**
 * Where a fetch reads, in any mipmap level.
 *
 * @param x as {@link AxisAddressing#fix} gives it, like y and z
 * @param layer in range; of a cubemap, the number of its first face
 * @param face of a cubemap, from 0 to 5
 */
record FixedCoordinates(int x, int y, int z, int layer, int face) {}
