package dev.texel.ops.filter;

import dev.texel.kernel.Kernel;
import dev.texel.ops.Border;
import dev.texel.ops.Chunk;

/**
 * Takes a texel coordinate in the whole source to one in a chunk's texture. The steps are exact for coordinates that
 * read the texture, so a chunk has the bits of the whole result.
 */
@FunctionalInterface
interface TextureCoordinate extends Kernel {
    float apply(float coordinate);

    static TextureCoordinate of(BorderedAxis axis, Chunk chunk) {
        TextureCoordinate inSource =
                axis.border() == Border.MIRROR ? mirror(2f * axis.length()) : coordinate -> coordinate;
        float origin = (float) axis.held().start();
        return chunk.isWhole() && origin == 0 ? inSource : coordinate -> inSource.apply(coordinate) - origin;
    }

    /**
     * The hardware mirrors only normalized coordinates, so this reflects the coordinate into the source. A filter there
     * reaches at most one pixel outside, where the sampler's clamping gives what mirroring would.
     */
    private static TextureCoordinate mirror(float period) {
        float frequency = 1 / period;
        return coordinate -> Math.abs(Math.fma(-period, (float) Math.rint(coordinate * frequency), coordinate));
    }
}
