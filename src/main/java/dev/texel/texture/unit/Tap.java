package dev.texel.texture.unit;

import dev.texel.data.Int4;

/**
 * One texel that a filter reads. Taps come in quads, ordered x0 y0, x1 y0, x0 y1, x1 y1.
 *
 * @param texel as it lies in memory
 * @param weight in 256ths
 * @param live whether a NaN or an infinity here reaches the result, which it may do with no weight
 */
record Tap(Int4 texel, int weight, boolean live) {
    static final int QUAD = 4;
}
