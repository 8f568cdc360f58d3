package dev.texel.bench;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.kernel.Task;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;

/** The least time in which a GPU could do a work: the larger of a copy of its bytes, and its fetches. */
record Floor(double bytesPerMs, double fetchesPerMs) {
    private static final int FETCHES = 64;

    /**
     * What a work cannot avoid.
     *
     * @param bytes read and written
     * @param fetches counted as bilinear ones of 32-bit texels
     */
    record Cost(double bytes, double fetches) {}

    /** Measures both rates, on pictures of this side. */
    static Floor measure(Device device, GpuTimer timer, int side) {
        try (Image in = Noise.image(device, Format.FLOAT, Size.of(side, side));
                Image out = Image.like(in);
                Image part = Image.of(Format.FLOAT, side / 4, side / 4)) {
            Task copy = Task.fill(out, (x, y) -> in.get(x, y));
            // Neighbours fetch the same few texels, so that the cache always has them.
            Texture2D texture = Texture2D.of(Noise.image(device, Format.FLOAT, Size.of(64, 64)), Sampler.linear());
            Task fetch = Task.fill(part, (x, y) -> {
                float sum = 0;
                for (int k = 0; k < FETCHES; k++) {
                    sum += texture.sample(x / 64f, y / 64f + k / 4f);
                }
                return sum;
            });
            return new Floor(
                    2.0 * in.byteSize() / timer.time(Trial.of(device, copy)).tuned(),
                    (double) FETCHES
                            * part.width()
                            * part.height()
                            / timer.time(Trial.of(device, fetch)).tuned());
        }
    }

    Figure of(String work, Cost cost) {
        double copy = cost.bytes() / bytesPerMs;
        double fetches = cost.fetches() / fetchesPerMs;
        return new Figure(work, copy >= fetches ? "floor-copy" : "floor-fetches", Math.max(copy, fetches));
    }
}
