package dev.texel.texture.unit;

import dev.texel.data.memory.Memory;
import dev.texel.texture.unit.AxisAddressing.Extent;

/** One mipmap level, or the whole of a texture that has none. */
record MipLevel(Memory memory, Extent x, Extent y, Extent z) {
    /** A volume that is deeper than this gets 22 fraction bits. */
    private static final int DEEP = 2300;

    /** Returns a level. The hardware keeps 21 fraction bits of a normalized coordinate, and more in a large texture. */
    static MipLevel of(Memory memory, Shape shape, Backing backing) {
        int width = (int) Math.min(memory.width(), Integer.MAX_VALUE);
        int height = shape == Shape.LAYERED_1D ? 1 : memory.height();
        int longest = Math.max(width, height);
        boolean plain = (shape == Shape.PLAIN_1D || shape == Shape.PLAIN_2D) && backing != Backing.MIPMAPPED_ARRAY;
        boolean deep = shape == Shape.PLAIN_3D && memory.depth() > DEEP;
        int unlessHuge = longest > 8192 || deep ? 22 : 21;
        int bits = longest > (plain ? 65_536 : 16_384) ? 23 : unlessHuge;
        return new MipLevel(
                memory, Extent.of(width, bits), Extent.of(height, bits), Extent.of(memory.depth(), deep ? 22 : 21));
    }
}
