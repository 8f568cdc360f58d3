package dev.texel.ops.warp;

import dev.texel.data.Bits4;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.kernel.Kernel;
import dev.texel.ops.filter.TextureFilters;
import dev.texel.texture.ReadMode;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;

/** Transposes a picture of one channel with the texture unit's gathers, each of which reads 2 × 2 pixels. */
final class GatherTranspose {
    private GatherTranspose() {}

    static boolean serves(Header source) {
        return source.format().channels() == 1
                && source.format().component().isScaled()
                && TextureFilters.canGather(source);
    }

    /** Each block of 2 × 2 pixels makes the same gather, so a thread that computes whole blocks makes it once. */
    static Kernel.Pixel3D kernel(Image source) {
        Texture2D texture = Texture2D.of(source, Sampler.point().withReadMode(ReadMode.ELEMENT));
        return (x, y, _) -> {
            Int4 block = texture.gatherInt((float) (y | 1), (float) (x | 1), 0);
            int upper = byParity(y, block.w(), block.z());
            int lower = byParity(y, block.x(), block.y());
            return new Bits4(byParity(x, upper, lower), 0, 0, 0);
        };
    }

    private static int byParity(int index, int ifEven, int ifOdd) {
        return (index & 1) == 0 ? ifEven : ifOdd;
    }
}
