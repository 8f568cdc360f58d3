package dev.texel.texture.unit;

import dev.texel.data.Int4;

/**
 * One texel that a filter reads. Taps come in quads, ordered x0 y0, x1 y0, x0 y1, x1 y1.
 *
 * @param texel as it lies in memory
 * @param weight in 256ths
 * @param share the weight of its whole quad
 * @param alongX 0 only if it is the second tap along x, and the fraction of x is 0
 * @param alongY the same for y
 */
record Tap(Int4 texel, int weight, int share, int alongX, int alongY) {
    static final int QUAD = 4;

    /**
     * Tells whether a NaN or an infinity in this texel reaches the result. It can do so even if its weight rounds to 0.
     */
    boolean live() {
        return Math.min(share, Math.min(alongX, alongY)) != 0;
    }
}
