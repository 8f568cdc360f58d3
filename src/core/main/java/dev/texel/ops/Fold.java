package dev.texel.ops;

import dev.texel.kernel.Kernel;

/** Takes a texel coordinate in the whole source to one in a tile's texture. No step rounds where the texture is read. */
@FunctionalInterface
interface Fold extends Kernel {
    float apply(float coordinate);

    static Fold of(Line line, Tile tile) {
        Fold folded = line.border() == Border.MIRROR ? mirror(2f * line.length()) : coordinate -> coordinate;
        float origin = (float) line.held().start();
        return tile.isWhole() ? folded : coordinate -> folded.apply(coordinate) - origin;
    }

    /** The hardware mirrors only normalized coordinates. But next to the image, mirroring is clamping. */
    private static Fold mirror(float period) {
        float frequency = 1 / period;
        return coordinate -> Math.abs(Math.fma(-period, (float) Math.rint(coordinate * frequency), coordinate));
    }
}
