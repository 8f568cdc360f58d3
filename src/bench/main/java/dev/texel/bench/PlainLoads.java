package dev.texel.bench;

import dev.texel.data.Float4;
import dev.texel.data.Image;

/**
 * Interpolation with plain loads and a border of zeros, as a kernel would do it with no texture. Pixel centres are on
 * integers.
 */
final class PlainLoads {
    private PlainLoads() {}

    static Float4 bilinear(Image image, float x, float y) {
        return bilinear(image, x, y, 0);
    }

    static Float4 trilinear(Image image, float x, float y, float z) {
        int k = (int) Math.floor(z);
        return mix(bilinear(image, x, y, k), bilinear(image, x, y, k + 1), z - k);
    }

    /** Interpolates along one row. */
    static Float4 linear(Image image, float x, int y, int z) {
        int i = (int) Math.floor(x);
        return mix(at(image, i, y, z), at(image, i + 1, y, z), x - i);
    }

    static float bicubic(Image image, float x, float y) {
        int i = (int) Math.floor(x);
        int j = (int) Math.floor(y);
        float[] across = catmullRom(x - i);
        float[] down = catmullRom(y - j);
        float sum = 0;
        for (int row = 0; row < 4; row++) {
            float line = 0;
            for (int column = 0; column < 4; column++) {
                line = Math.fma(
                        across[column],
                        at(image, i + column - 1, j + row - 1, 0).x(),
                        line);
            }
            sum = Math.fma(down[row], line, sum);
        }
        return sum;
    }

    private static Float4 bilinear(Image image, float x, float y, int z) {
        int j = (int) Math.floor(y);
        return mix(linear(image, x, j, z), linear(image, x, j + 1, z), y - j);
    }

    private static float[] catmullRom(float t) {
        float s = 1 - t;
        return new float[] {
            -0.5f * t * s * s, 1 + t * t * (1.5f * t - 2.5f), 1 + s * s * (1.5f * s - 2.5f), -0.5f * s * t * t
        };
    }

    /**
     * Returns a pixel, or zeros outside the image. The load is clamped, so that it needs neither a branch nor a check.
     */
    private static Float4 at(Image image, int x, int y, int z) {
        int i = clamp(x, image.width());
        int j = clamp(y, image.height());
        int k = clamp(z, image.depth());
        var stored = image.getInt4(i, j, k);
        Float4 pixel = image.format().component().isFloat()
                ? image.get4(i, j, k)
                : new Float4(stored.x(), stored.y(), stored.z(), stored.w())
                        .times(1f / image.format().component().scale());
        return i == x && j == y && k == z ? pixel : Float4.ZERO;
    }

    private static int clamp(int index, int size) {
        return Math.max(Math.min(index, size - 1), 0);
    }

    private static Float4 mix(Float4 a, Float4 b, float t) {
        return new Float4(mix(a.x(), b.x(), t), mix(a.y(), b.y(), t), mix(a.z(), b.z(), t), mix(a.w(), b.w(), t));
    }

    private static float mix(float a, float b, float t) {
        return Math.fma(t, b - a, a);
    }
}
