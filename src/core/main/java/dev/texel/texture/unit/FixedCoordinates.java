package dev.texel.texture.unit;

/**
 * Where a fetch reads, in the fixed point that serves every mipmap level.
 *
 * @param x as {@link AxisAddressing#fix} gives it, like y and z
 * @param layer a layer that the texture has; for a cubemap, the number of its first face
 * @param face a cubemap's face, from 0 to 5
 */
record FixedCoordinates(int x, int y, int z, int layer, int face) {}
